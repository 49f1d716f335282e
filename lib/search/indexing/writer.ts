import { setTimeout as sleep } from 'node:timers/promises';
import type { EnqueuedTask, IndexSwap, Meilisearch, Settings } from 'meilisearch';
import { RANGE_FIELDS } from '../analysis/condition.ts';
import { LISTED_FACET_NAMES } from '../analysis/facets.ts';
import { type EngineAddress, INDEX_PREFIX, LIVE_INDEX, ORDERS, SEARCH_TIMEOUT_MS } from '../engine.ts';
import { connect, readLiveIndex, STAMP_ID } from './state.ts';

export const SPARE_INDEX = `${INDEX_PREFIX}spare`;

const REQUEST_TIMEOUT_MS = 120_000;
const POLL_MS = { first: 10, longest: 200 };
const STALLED_AFTER_MS = 10_000;
const LOOKS_AT_A_STALL = 10;

/** Meilisearch makes one batch of all that is queued, and a batch's memory and temporary files grow with it. */
const MOST_QUEUED = 300;

const FILTERED_NUMBERS = ['payStep', 'payMiddle', ...RANGE_FIELDS];
const SORTED_FIELDS = [
  ...new Set(Object.values(ORDERS).flatMap((keys) => keys.map((key) => key.replace(/:.*/, '')))),
];

const SETTINGS: Settings = {
  // Meilisearch's own text search is not used; an empty list would mean every attribute.
  searchableAttributes: ['stamp'],
  displayedAttributes: ['id', 'title', 'company', 'employer', 'notice', 'tags'],
  filterableAttributes: ['terms', 'notice', ...FILTERED_NUMBERS, ...LISTED_FACET_NAMES],
  sortableAttributes: SORTED_FIELDS,
  rankingRules: ['sort'],
  pagination: { maxTotalHits: 1_000_000_000 },
  faceting: { maxValuesPerFacet: 1000, sortFacetValuesBy: { '*': 'count' } },
};

/**
 * Meilisearch numbers fields as it first meets them, and keeps every number of every posting in one B-tree, by field.
 * Only entries that are added at the very end of that tree fill their pages, so with `terms` last it is half the size.
 */
const NUMBER_FIELDS = Object.fromEntries(
  [...SORTED_FIELDS, ...FILTERED_NUMBERS, 'terms'].map((field) => [field, null]),
);

/**
 * From this version on, Meilisearch stops sorting after 1.5 s and answers as if it had not. With a cutoff past our own
 * timeout, a slow search fails instead. Earlier versions refuse the setting.
 */
const CUTOFF = { since: '1.8.0', settings: { searchCutoffMs: 2 * SEARCH_TIMEOUT_MS } };

/** With a full disk or damaged files, Meilisearch leaves its tasks in the queue instead of failing them. */
export class StallError extends Error {}

/** Changes to indexes. Meilisearch queues each and does them in order; `settle` waits for all that were sent. */
export class IndexWriter {
  private readonly client: Meilisearch;
  private unsettled: number[] = [];

  constructor(
    engine: EngineAddress,
    private readonly signal: AbortSignal,
  ) {
    this.client = connect(engine, REQUEST_TIMEOUT_MS);
  }

  readLive(): ReturnType<typeof readLiveIndex> {
    return readLiveIndex(this.client);
  }

  /** @param documents in JSON Lines */
  async put(index: string, documents: string): Promise<void> {
    const target = this.client.index(index);
    await this.send(target.addDocumentsFromString(documents, 'application/x-ndjson', { primaryKey: 'id' }));
  }

  async remove(index: string, ids: string[]): Promise<void> {
    if (ids.length > 0) await this.send(this.client.index(index).deleteDocuments(ids));
  }

  async isBusy(): Promise<boolean> {
    this.signal.throwIfAborted();
    const last = this.unsettled.at(-1);
    if (last === undefined || (await this.client.tasks.getTask(last)).finishedAt) return false;
    await this.requireProgress(last);
    return true;
  }

  /** Throws unless every change so far has succeeded. */
  async settle(): Promise<void> {
    for (const uid of this.unsettled.splice(0)) await this.finish(uid);
  }

  /** Starts an empty spare index, in place of whatever an interrupted rebuild left. */
  async startSpare(stamp: string): Promise<void> {
    // A deletion is sure to be queued behind the old tasks, and to succeed, only if the index is made first.
    await this.send(this.client.index(SPARE_INDEX).updateSettings({}));
    await this.send(this.client.deleteIndex(SPARE_INDEX));
    await this.settle();

    const { pkgVersion } = await this.client.getVersion();
    const hasCutoff = pkgVersion.localeCompare(CUTOFF.since, 'en', { numeric: true }) >= 0;
    const settings = hasCutoff ? { ...SETTINGS, ...CUTOFF.settings } : SETTINGS;
    await this.send(this.client.index(SPARE_INDEX).updateSettings(settings));
    await this.put(SPARE_INDEX, JSON.stringify({ id: STAMP_ID, stamp, ...NUMBER_FIELDS }));
    await this.settle();
  }

  /** Frees the disk of an index, if there is one of that name. */
  async drop(index: string): Promise<void> {
    if ((await this.ourIndexes()).includes(index)) await this.send(this.client.deleteIndex(index));
  }

  /** Makes the spare index the live one, and deletes the old one, the doubts about it, and any of another term format. */
  async swapInSpare(): Promise<void> {
    await this.settle();
    // Had the spare index been deleted half-way, the next request would have made it anew, without its stamp.
    await this.client.index(SPARE_INDEX).getDocument(STAMP_ID);

    const ours = await this.ourIndexes();
    if (!ours.includes(LIVE_INDEX)) await this.send(this.client.createIndex(LIVE_INDEX));
    // The client's type asks for `rename`, which Meilisearch 1.5 refuses.
    await this.send(this.client.swapIndexes([{ indexes: [LIVE_INDEX, SPARE_INDEX] } as IndexSwap]));
    await this.settle();

    for (const uid of ours) if (uid !== LIVE_INDEX) await this.send(this.client.deleteIndex(uid));
    await this.settle();
  }

  private async ourIndexes(): Promise<string[]> {
    const { results } = await this.client.getRawIndexes({ limit: 1000 });
    return results.map(({ uid }) => uid).filter((uid) => uid.startsWith(INDEX_PREFIX));
  }

  private async finish(uid: number): Promise<void> {
    let movedAt = Date.now();
    for (let waitMs = POLL_MS.first; ; waitMs = Math.min(waitMs * 1.5, POLL_MS.longest)) {
      const { status, type, error } = await this.client.tasks.getTask(uid);
      if (status === 'succeeded') return;
      if (status === 'failed' || status === 'canceled') {
        throw new Error(`Meilisearch's ${type} task ${status}: ${error?.message ?? 'no reason given'}`, {
          cause: error,
        });
      }
      if (Date.now() - movedAt > STALLED_AFTER_MS) {
        await this.requireProgress(uid);
        movedAt = Date.now();
      }
      await sleep(waitMs, undefined, { signal: this.signal });
    }
  }

  private async requireProgress(uid: number): Promise<void> {
    const { tasks } = this.client;
    for (let look = 0; look < LOOKS_AT_A_STALL; look++) {
      const { results } = await tasks.getTasks({ statuses: ['processing'], limit: 1 });
      if (results.length > 0 || (await tasks.getTask(uid)).finishedAt) return;
      await sleep(POLL_MS.longest, undefined, { signal: this.signal });
    }
    throw new StallError('Meilisearch takes tasks, but does not carry them out');
  }

  private async send(request: Promise<EnqueuedTask>): Promise<void> {
    this.unsettled.push((await request).taskUid);
    this.signal.throwIfAborted();
    for (const uid of this.unsettled.splice(0, this.unsettled.length - MOST_QUEUED)) await this.finish(uid);
  }
}
