// The peer: Meilisearch as it comes, given the raw records.
import { existsSync } from 'node:fs';
import { totalmem } from 'node:os';
import { join } from 'node:path';
import { type EnqueuedTaskPromise, Meilisearch } from 'meilisearch';
import { type RunningEngine, startEngine } from '../../cli/engine/start.ts';
import { readConfig } from '../../lib/config.ts';
import { createLog } from '../../lib/log.ts';
import { taxonomyOf } from '../../lib/occupations/taxonomy.ts';
import { monthlyPay } from '../../lib/posting/fields/monthly-pay.ts';
import type { Posting } from '../../lib/posting/posting.ts';
import { readDraft } from '../../lib/posting/read-draft.ts';
import { withTags } from '../../lib/search/analysis/document.ts';
import { LISTED_FACET_NAMES, LISTED_FACETS } from '../../lib/search/analysis/facets.ts';
import { inChunks } from '../../lib/store/bulk.ts';
import type { RawRecord } from '../corpus.ts';

export const STOCK_INDEX = 'jobs';
export const STOCK_FACETS = [...LISTED_FACET_NAMES, 'pay', 'month'].map((facet) => `by_${facet}`);

const RECORDS_PER_REQUEST = 20_000;
const DEFAULT_INDEXING_BYTES = Math.round((totalmem() * 2) / 3);

export function startStock(DATA_DIR: string): Promise<RunningEngine> {
  return startEngine(readConfig({ DATA_DIR }), createLog('stock', 'error'), {
    indexingBytes: DEFAULT_INDEXING_BYTES,
  });
}

async function finish(task: EnqueuedTaskPromise): Promise<void> {
  const { error } = await task.waitTask({ timeout: 0 });
  if (error) throw new Error(error.message);
}

/** A record's id is its place in the list. All requests are sent at once, for Meilisearch to batch as it likes. */
export async function indexRecords({ url, key }: RunningEngine, records: object[]): Promise<void> {
  const index = new Meilisearch({ host: url, apiKey: key }).index(STOCK_INDEX);
  const documents = records.map((record, id) => ({ id, ...record }));
  const tasks = inChunks(documents, RECORDS_PER_REQUEST).map((chunk) => index.addDocuments(chunk));
  await Promise.all(tasks.map(finish));
}

/** The facets that Zhisou counts, as columns beside the raw ones. */
function withFacets(record: RawRecord, now: Date): object {
  const stated = Object.entries(record).filter(([, value]) => value !== null);
  const fields = readDraft({ ...Object.fromEntries(stated), title: record.title }, now);
  const posting = withTags({ ...fields, sites: [fields.site ?? []].flat() } as Posting, taxonomyOf());
  const pay = monthlyPay(fields.salary)?.max;
  return {
    ...record,
    ...Object.fromEntries(LISTED_FACET_NAMES.map((facet) => [`by_${facet}`, LISTED_FACETS[facet](posting)])),
    by_pay: pay && Math.round(pay / 1000),
    by_month: fields.postedAt?.slice(0, 'yyyy-mm'.length),
  };
}

/** It searches the raw columns with the default settings; the facet columns are only there to be counted. */
export async function openStock(work: string, records: RawRecord[]): Promise<RunningEngine> {
  const folder = join(work, 'stock');
  const isBuilt = existsSync(folder);
  const engine = await startStock(folder);
  if (isBuilt) return engine;

  const index = new Meilisearch({ host: engine.url, apiKey: engine.key }).index(STOCK_INDEX);
  const searchableAttributes = Object.keys(records[0] ?? {});
  await finish(index.updateSettings({ searchableAttributes, filterableAttributes: STOCK_FACETS }));
  const now = new Date();
  await indexRecords(
    engine,
    records.map((record) => withFacets(record, now)),
  );
  return engine;
}
