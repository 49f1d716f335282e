import { hasOcr } from '../../../lib/images/ocr/models.ts';
import { locateChromium } from '../../../lib/machine/chromium.ts';
import { diskShortage, type Shortage } from '../../../lib/machine/disk.ts';
import {
  type IndexCondition,
  indexCondition,
  isSound,
  readIndexDefinition,
} from '../../../lib/search/indexing/state.ts';
import { readDailyRecord } from '../../../lib/store/backup/daily-record.ts';
import { readCrawlSchedule } from '../../../lib/store/crawls/crawls.ts';
import { backlog } from '../../../lib/store/outbox.ts';
import { countKnownPages } from '../../../lib/store/pages/pages.ts';
import { countPostings } from '../../../lib/store/postings/postings.ts';
import { readIndexFault } from '../../../lib/store/search/index-fault.ts';
import { readUnlistedProxy } from '../../../lib/store/settings/unlisted-proxy.ts';
import type { Store } from '../../../lib/store/store.ts';
import { type SegmenterName, segmenterName } from '../../../lib/text/segmenter.ts';
import { keptIfSlow } from '../../_server/kept-if-slow.ts';
import { config, engine, searcher } from '../../_server/services.ts';

export type IndexState = 'current' | 'behind' | 'rebuilding' | 'down';

export type Health = {
  index: IndexState;
  /** The index is down because it is damaged or missing, and is being built anew. */
  isRepairing: boolean;
  postings: number;
  knownPages: number;
  /** Changed postings that searches do not show yet, and how long the oldest has waited. */
  unindexed: number;
  lagSeconds: number;
  everyHours: number;
  segmenter: SegmenterName;
  hasBrowser: boolean;
  hasOcr: boolean;
  /** Null unless the disk is too full to crawl. */
  diskShortage: Shortage | null;
  /** Null unless indexing keeps failing. */
  indexFault: string | null;
  /** Null unless the daily backup keeps failing. */
  backupFault: string | null;
  /** The address of a proxy that `TRUSTED_PROXIES` lacks. */
  unlistedProxy: string | null;
};

const WORRYING_LAG_SECONDS = 60;

export const sizes = keptIfSlow(async (store: Store) => ({
  postings: await countPostings(store),
  knownPages: await countKnownPages(store.db),
}));

async function stateOf(condition: IndexCondition): Promise<IndexState> {
  if (!isSound(condition) || !(await (await searcher()).ready())) return 'down';
  return condition === 'current' ? 'current' : 'rebuilding';
}

export async function indexState(store: Store): Promise<IndexState> {
  return stateOf(await indexCondition(engine(), await readIndexDefinition(store)));
}

export async function readHealth(store: Store): Promise<Health> {
  const { size, since } = await backlog(store, 'index');
  const lagSeconds = since ? (Date.now() - since.getTime()) / 1000 : 0;
  const condition = await indexCondition(engine(), await readIndexDefinition(store));
  const index = await stateOf(condition);
  const fault = await readIndexFault(store);
  return {
    index: index === 'current' && lagSeconds > WORRYING_LAG_SECONDS ? 'behind' : index,
    isRepairing: condition === 'damaged' || condition === 'missing',
    ...(await sizes(store)),
    unindexed: size,
    lagSeconds,
    everyHours: await readCrawlSchedule(store),
    segmenter: segmenterName(),
    hasBrowser: locateChromium(config().CHROMIUM_PATH) !== null,
    hasOcr: hasOcr(),
    diskShortage: await diskShortage(config()),
    indexFault: fault && fault.at - fault.since > WORRYING_LAG_SECONDS * 1000 ? fault.message : null,
    backupFault: (config().DAILY_BACKUPS > 0 && (await readDailyRecord(store.db)).fault) || null,
    unlistedProxy: await readUnlistedProxy(store, config()),
  };
}
