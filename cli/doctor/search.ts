import type { Config } from '../../lib/config.ts';
import { type IndexCondition, indexCondition, readIndexDefinition } from '../../lib/search/indexing/state.ts';
import { compareCounts, signOfDamage } from '../../lib/search/indexing/upkeep.ts';
import { openStore } from '../../lib/store/open.ts';
import { backlog } from '../../lib/store/outbox.ts';
import { readIndexFault } from '../../lib/store/search/index-fault.ts';
import type { Store } from '../../lib/store/store.ts';
import { jiebaObstacle } from '../../lib/text/jieba.ts';
import { DOWNLOADED, installedMeilisearch, minorVersionOf } from '../engine/binary.ts';
import { checkFiles } from '../engine/checksums.ts';
import { describeUnverified, sha256Of } from '../engine/download.ts';
import { versionFolders } from '../engine/folder.ts';
import { isAnswering } from '../engine/health.ts';
import { type Engine, namedEngine, requireEngine } from '../engine/start.ts';
import { locationInUse, readOwnerInfo } from '../owner/owner-info.ts';
import { isDatabaseReady } from './database.ts';
import { type Finding, fail, ok, warn } from './finding.ts';

const WORRYING_LAG_MS = 60_000;

const BY_ITSELF = 'A running Zhisou does that by itself.';

const TROUBLES: Record<Exclude<IndexCondition, 'current'>, Finding> = {
  stale: warn(`Due to be rebuilt. ${BY_ITSELF}`),
  missing: fail(`There is none, so searches fail until it is built. ${BY_ITSELF}`),
  damaged: fail(`Damaged, so searches may fail until it is rebuilt. ${BY_ITSELF}`),
  silent: fail('Meilisearch does not say what it holds. See the line above, and its log.'),
};

function runningEngine(config: Config): Engine | null {
  return readOwnerInfo(config.DATA_DIR)?.engine ?? namedEngine(config);
}

async function withProvenance(text: string, config: Config): Promise<Finding> {
  if (config.MEILI_URL || config.MEILI_SHA256 || (await installedMeilisearch(config)) !== DOWNLOADED)
    return ok(text);
  return warn(`${text}. Zhisou downloaded it. ${describeUnverified(await sha256Of(DOWNLOADED))}`);
}

export async function checkMeilisearch(config: Config): Promise<Finding> {
  const engine = runningEngine(config);
  if (engine) {
    if (!config.MEILI_URL && !(await isAnswering(engine)))
      return fail('It does not answer. Look at the log of the running Zhisou, and restart that.');
    await requireEngine(engine);
    return withProvenance(`Answers at ${new URL(engine.url).origin}`, config);
  }

  const binary = await installedMeilisearch(config);
  if (!binary) {
    return warn(
      'Not installed; the first start fetches it. Without a network, put meilisearch on PATH or set MEILI_URL.',
    );
  }
  return minorVersionOf(binary).then(
    (version) => withProvenance(`${version} at ${binary}`, config),
    () => fail(`${binary} does not run. Install it again, or delete it so that the next start fetches one.`),
  );
}

async function checkIndexContents(store: Store, engine: Engine): Promise<Finding> {
  const condition = await indexCondition(engine, await readIndexDefinition(store));
  if (condition === 'damaged') return TROUBLES.damaged;

  const trouble = (await signOfDamage(engine)) ?? (await readIndexFault(store))?.message;
  if (trouble) return fail(`Indexing fails (${trouble}). Put that right, then run zhisou reindex.`);
  if (condition !== 'current') return TROUBLES[condition];

  // The second look rules out a change that was indexed during the first.
  const first = await compareCounts(store, engine);
  const counts = first?.indexed === first?.stored ? first : await compareCounts(store, engine);
  if (counts) {
    return counts.indexed === counts.stored
      ? ok(`Holds all ${counts.stored} postings`)
      : fail(`Holds ${counts.indexed} postings, and the database ${counts.stored}. Run zhisou reindex.`);
  }

  const { size, since } = await backlog(store, 'index');
  return since && Date.now() - since.getTime() > WORRYING_LAG_MS
    ? warn(`${size} changes have waited since ${since.toISOString()}. Start Zhisou, or look at its log.`)
    : ok('Taking in changes');
}

async function checkIndexFiles(dataDir: string): Promise<Finding> {
  const [folder] = versionFolders(dataDir);
  if (!folder) return ok('Built at the next start');

  const check = await checkFiles(folder);
  if (check.verdict === 'damaged')
    return fail(`Damaged (${check.file} does not match its checksum). Start Zhisou, which rebuilds it.`);
  if (check.verdict === 'unchecked')
    return warn(
      'It has no checksums from the last stop, so it cannot be checked. Start Zhisou, which rebuilds it.',
    );

  const isSummed = Object.values(check.checksums).every(({ crc }) => crc !== undefined);
  const found = isSummed ? 'Its files are intact' : 'Too large for checksums, but nothing has written to it';
  return ok(`${found}. Not compared with the database, since Zhisou is not running`);
}

export async function checkIndex(config: Config): Promise<Finding> {
  const [engine, location] = [runningEngine(config), locationInUse(config)];
  if (!engine) return checkIndexFiles(config.DATA_DIR);
  if (!(await isAnswering(engine)) || !(await isDatabaseReady(location))) {
    return warn('Not compared with the database. See the lines above.');
  }

  const store = await openStore(location);
  return checkIndexContents(store, engine).finally(() => store.close());
}

export function checkSegmenter(): Finding {
  const obstacle = jiebaObstacle();
  return obstacle ? warn(`Maximum matching, which cuts new words less well. ${obstacle}`) : ok('jieba');
}
