import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { checkIndex } from '../../cli/doctor/search.ts';
import { startEngine } from '../../cli/engine/start.ts';
import { Watchdog } from '../../cli/engine/watchdog.ts';
import { readConfig } from '../../lib/config.ts';
import { LIVE_INDEX } from '../../lib/search/engine.ts';
import { runIndexer } from '../../lib/search/indexing/indexer.ts';
import { connect, indexCondition } from '../../lib/search/indexing/state.ts';
import { forgetOldTasks } from '../../lib/search/indexing/upkeep.ts';
import { DEFAULT_REQUEST } from '../../lib/search/request.ts';
import { createSearcher } from '../../lib/search/searcher.ts';
import { readIndexFault, writeIndexFault } from '../../lib/store/search/index-fault.ts';
import { makeFolder, removeFolder } from '../support/folders.ts';
import { quietLog } from '../support/meili.ts';
import { indexed, NOW, saveDrafts, startIndexer } from '../support/search.ts';
import { openTestStore } from '../support/store.ts';
import { PATIENTLY } from './outcome.ts';

/** A store with one indexed posting, and a Meilisearch in its data folder. */
async function installation(onFinished) {
  const store = await openTestStore();
  const config = readConfig(store.settings);
  const log = Object.create(quietLog, { warn: { value: (text: string) => site.warnings.push(text) } });
  const site = {
    store,
    folder: join(config.DATA_DIR, 'index'),
    engine: undefined,
    warnings: [] as string[],
    async start() {
      const engine = await startEngine(config, log, { readFault: () => readIndexFault(store) });
      const ending = new AbortController();
      const indexing = runIndexer({ store, engine, log, signal: ending.signal });
      site.engine = engine;
      site.stopIndexer = () => {
        ending.abort();
        return indexing;
      };
      site.stop = () => site.stopIndexer().then(engine.stop);
    },
    stopIndexer: async () => {},
    stop: async () => {},
    total: async () => (await createSearcher(site.engine, store).search(DEFAULT_REQUEST)).total,
    /** Meilisearch's database file for the index, or for its tasks. */
    fileOf(part: 'indexes' | 'tasks') {
      const names = readdirSync(site.folder, { recursive: true });
      const files = names.filter((name) => name.includes(part) && name.endsWith('data.mdb'));
      return join(site.folder, files[0]);
    },
  };
  onFinished(() => site.stop().then(store.close));
  await site.start();
  await saveDrafts(store, [{ title: '护士' }]);
  await indexed(store, site.engine);
  await vi.waitUntil(() => readdirSync(join(site.fileOf('indexes'), '..', '..')).length === 1, PATIENTLY);
  return site;
}

const titles = async (site): Promise<string[]> =>
  (await connect(site.engine).index(LIVE_INDEX).search('')).hits.flatMap(({ title }) => title ?? []);

const garble = (file) => writeFileSync(file, randomBytes(statSync(file).size), { flag: 'r+' });

const HARMS = {
  'is deleted': (site) => rmSync(site.folder, { recursive: true }),
  'is garbled': (site) => garble(site.fileOf('indexes')),
  'is cut short': (site) => truncateSync(site.fileOf('indexes'), 9000),
  'has its tasks garbled': (site) => garble(site.fileOf('tasks')),
};

describe.concurrent.each(['running', 'stopped'])('while %s, an index', (state) => {
  test.for(Object.keys(HARMS))('that %s is rebuilt', async (harm, { expect, onTestFinished }) => {
    const site = await installation(onTestFinished);
    if (state === 'stopped') await site.stop();
    HARMS[harm](site);
    if (state === 'stopped') await site.start();

    await saveDrafts(site.store, [{ title: '药师' }]);
    await expect.poll(site.total, PATIENTLY).toBe(2);
  });
});

/** Overwrites each copy of the posting's title in the index, from `offset` bytes into it. */
function garbleTitle(site, offset: number, bytes: Buffer): void {
  const file = site.fileOf('indexes');
  const [content, title] = [readFileSync(file), Buffer.from('"护士"')];
  expect(content.includes(title)).toBe(true);
  for (let at = content.indexOf(title); at >= 0; at = content.indexOf(title, at + 1))
    bytes.copy(content, at + offset);
  writeFileSync(file, content, { flag: 'r+' });
}

test('damage that gives no error is found by its checksum, by doctor and at the next start', async ({
  onTestFinished,
}) => {
  const site = await installation(onTestFinished);
  const doctor = () => checkIndex(readConfig(site.store.settings));
  await site.stop();
  expect(await doctor()).toMatchObject({ state: 'ok' });
  await site.start();
  await indexed(site.store, site.engine);
  await site.stop();
  expect(site.warnings, 'a sound index is kept').toEqual([]);

  garbleTitle(site, 1, Buffer.from('互市'));
  expect(await doctor()).toMatchObject({ state: 'fail', text: expect.stringMatching(/^Damaged/) });
  await site.start();
  await indexed(site.store, site.engine);
  expect(site.warnings).toEqual([expect.stringMatching(/is damaged .*checksum.* rebuilt/)]);
  expect(await titles(site)).toEqual(['护士']);
});

test('an index that has no checksums, as after a power cut, is rebuilt', async ({ onTestFinished }) => {
  const site = await installation(onTestFinished);
  await site.stop();
  rmSync(join(site.folder, readdirSync(site.folder)[0], 'checksums.json'));
  garbleTitle(site, 1, Buffer.from('互市'));

  await site.start();
  await expect.poll(() => titles(site), PATIENTLY).toEqual(['护士']);
  expect(site.warnings).toEqual([expect.stringMatching(/is unchecked .* rebuilt/)]);
});

test('damage that one search meets is known to every process until the index is rebuilt', async ({
  onTestFinished,
}) => {
  const site = await installation(onTestFinished);
  await saveDrafts(site.store, [{ title: '药师', postedAt: '2027-03-01' }]);
  await indexed(site.store, site.engine);
  await site.stopIndexer();
  garbleTitle(site, 0, Buffer.from('}'));

  const search = (q: string) =>
    createSearcher(site.engine, site.store, () => NOW).search({ ...DEFAULT_REQUEST, q });
  expect((await search('药师')).total).toBe(1);
  expect(await indexCondition(site.engine)).not.toBe('damaged');
  await expect(search('护士')).rejects.toThrow('The search index is damaged');
  await expect.poll(() => indexCondition(site.engine), PATIENTLY).toBe('damaged');

  onTestFinished(startIndexer(site.store, site.engine));
  await indexed(site.store, site.engine);
  expect((await search('护士')).total).toBe(1);
});

test('Meilisearch starts afresh when the indexer meets damage again and again', async ({
  onTestFinished,
}) => {
  const site = await installation(onTestFinished);
  await site.stopIndexer();
  const at = Date.now();
  await writeIndexFault(site.store, { message: 'MDB_BAD_TXN', since: at, at, damageInARow: 3 });

  await expect.poll(() => indexCondition(site.engine), PATIENTLY).toBe('missing');
  expect(site.warnings).toEqual([expect.stringContaining('is damaged (MDB_BAD_TXN)')]);
});

test('a Meilisearch that panics and lives on without answering is ended', async ({ onTestFinished }) => {
  const folder = makeFolder();
  mkdirSync(join(folder, 'data.ms'));
  writeFileSync(join(folder, 'data.ms', 'VERSION'), '1.5.1');
  const config = readConfig({ DATA_DIR: folder });
  const watchdog = new Watchdog({ config, engine: { url: 'http://127.0.0.1:0' }, folder, log: quietLog });
  const standIn = `console.error("thread 'actix-rt' panicked at src/lib.rs"); setInterval(() => {}, 1000)`;
  const child = watchdog.launch(() => spawn(process.execPath, ['-e', standIn]));
  const stopping = new AbortController();
  onTestFinished(() => {
    stopping.abort();
    child.kill();
    removeFolder(folder);
  });

  void watchdog.watch(stopping.signal);
  expect(await once(child, 'exit')).toEqual([null, 'SIGKILL']);
  expect(watchdog.hasSeenDamage).toBe(true);
});

test('an index that has lost a posting is rebuilt, and another version’s folder is deleted', async ({
  onTestFinished,
}) => {
  const site = await installation(onTestFinished);
  const { postingId } = await site.store.db.sourcePosting.findFirst();
  await connect(site.engine).index(LIVE_INDEX).deleteDocument(postingId).waitTask();
  await site.stop();
  mkdirSync(join(site.folder, '0.9'));

  await site.start();
  await expect.poll(site.total, PATIENTLY).toBe(1);
  expect(readdirSync(site.folder)).not.toContain('0.9');
});

test('Meilisearch forgets our old tasks, and no other program’s', async ({ onTestFinished }) => {
  const site = await installation(onTestFinished);
  const client = connect(site.engine);
  await client.createIndex('theirs').waitTask();
  const countOf = async (uid) =>
    (await client.tasks.getTasks({ indexUids: [uid], types: ['indexCreation', 'documentAdditionOrUpdate'] }))
      .results.length;
  expect(await countOf(LIVE_INDEX)).toBeGreaterThan(0);

  await forgetOldTasks(site.engine, new Date(Date.now() + 48 * 3_600_000));
  await expect.poll(() => countOf(LIVE_INDEX), PATIENTLY).toBe(0);
  expect([await countOf('theirs'), await site.total()]).toEqual([1, 1]);
});
