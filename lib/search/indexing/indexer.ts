import { Tinypool } from 'tinypool';
import { messageOf } from '../../errors/input-error.ts';
import type { Log } from '../../log.ts';
import { entryFile } from '../../machine/package-files.ts';
import type { Posting } from '../../posting/posting.ts';
import { inChunks } from '../../store/bulk.ts';
import { unfinishedCrawl } from '../../store/crawls/crawls.ts';
import { clearPending, type Pending, readPending } from '../../store/outbox.ts';
import { allPostingIds, postingsById } from '../../store/postings/postings.ts';
import { clearIndexFault, writeIndexFault } from '../../store/search/index-fault.ts';
import { nextLargeEntry } from '../../store/search/indexing.ts';
import type { Store } from '../../store/store.ts';
import { pause, repeat, waitFor } from '../../wait.ts';
import { type EngineAddress, LIVE_INDEX, raiseDoubt } from '../engine.ts';
import type { AnalysisTask } from './analysis-thread.entry.ts';
import { type IndexDefinition, isDamage, readIndexDefinition, requestReindex } from './state.ts';
import { compareCounts, forgetOldTasks } from './upkeep.ts';
import { IndexWriter, SPARE_INDEX, StallError } from './writer.ts';

const POSTINGS_PER_ROUND = 40_000;
const POSTINGS_PER_REQUEST = 1000;
/** The entries of a round are named in one SQL statement. */
const MOST_ENTRIES_PER_ROUND = 500;

const IDLE_REST_MS = 100;
const CHECK_INTERVAL_MS = 1000;
const AUDIT_INTERVAL_MS = 600_000;
const RETRY_MS = { first: 250, longest: 5000 };
/** A small round costs Meilisearch nearly as much as a large one, so changes are left to gather between rounds. */
const LONGEST_REST_MS = { usually: 700, inCrawl: 15_000 };
const REST_PER_WORK = 5;
const REST_PER_PAGE_MS = 4;
const LOOK_AT_CRAWL_MS = 250;

/** The thread holds a dictionary, so it ends when it has no work. */
const ANALYSIS_THREAD = {
  minThreads: 0,
  maxThreads: 1,
  idleTimeout: 20_000,
  resourceLimits: { maxYoungGenerationSizeMb: 12 },
};

type IndexerTools = {
  store: Store;
  writer: IndexWriter;
  signal: AbortSignal;
  analyse(postings: Posting[]): Promise<string[]>;
};

async function send(
  { store, writer, analyse }: IndexerTools,
  postingIds: string[],
  indexes: string[],
): Promise<void> {
  const removed = new Set(postingIds);
  for (const ids of inChunks(postingIds, POSTINGS_PER_REQUEST)) {
    const postings = await postingsById(store, ids);
    for (const { id } of postings) removed.delete(id);
    for (const documents of postings.length > 0 ? await analyse(postings) : [])
      for (const index of indexes) await writer.put(index, documents);
  }
  for (const index of indexes) await writer.remove(index, [...removed]);
}

/** Brings the pending postings up to date in these indexes, and only then clears them from the outbox. */
async function applyPending(tools: IndexerTools, pending: Pending, indexes: string[]): Promise<void> {
  await send(tools, pending.postingIds, indexes);
  await tools.writer.settle();
  await clearPending(tools.store, pending);
}

/**
 * Each batch costs Meilisearch seconds in a large index, whatever its size, and it makes one batch of all that
 * is queued. So during an import, large entries keep being sent for as long as it is busy. Small ones wait
 * for the next round: a trickle would keep it busy for ever.
 */
async function applyFlood(tools: IndexerTools, first: Pending): Promise<void> {
  const { store, writer, signal } = tools;
  const entryIds = [...first.entryIds];
  await send(tools, first.postingIds, [LIVE_INDEX]);

  while (entryIds.length < MOST_ENTRIES_PER_ROUND && (await writer.isBusy())) {
    const next = await nextLargeEntry(store, entryIds);
    if (next) await send(tools, next.postingIds, [LIVE_INDEX]);
    else await pause(IDLE_REST_MS, signal);
    entryIds.push(...(next?.entryIds ?? []));
  }
  await writer.settle();
  await clearPending(store, { ...first, entryIds });
}

/** Builds a new index from the database while the live one, if it is ours, goes on serving and taking changes. */
async function rebuild(tools: IndexerTools, stamp: string, hasLiveIndex: boolean): Promise<void> {
  const { store, writer } = tools;
  // What is pending now will be read below in any case.
  const covered = hasLiveIndex ? undefined : await readPending(store, 'index', Number.POSITIVE_INFINITY);

  await writer.startSpare(stamp);
  for await (const ids of allPostingIds(store, POSTINGS_PER_REQUEST)) {
    await send(tools, ids, [SPARE_INDEX]);

    const pending = hasLiveIndex ? await readPending(store, 'index', POSTINGS_PER_REQUEST) : undefined;
    if (pending?.entryIds.length) await applyPending(tools, pending, [LIVE_INDEX, SPARE_INDEX]);
  }
  await writer.swapInSpare();
  if (covered?.entryIds.length) await clearPending(store, covered);
}

/** Rebuilds the index if it is missing, stale or in doubt, or else applies what is pending. */
async function work(options: IndexerOptions, thread: Tinypool, pending: Pending): Promise<void> {
  const { store, engine, log, signal, lackOfRoom } = options;
  const writer = new IndexWriter(engine, signal);
  const jobFor = ({ lexicon, taxonomy }: IndexDefinition): IndexerTools => ({
    store,
    writer,
    signal,
    analyse: (postings) =>
      thread.run({ postings, lexicon, additions: taxonomy.additions } satisfies AnalysisTask),
  });
  const [definition, { stamp, doubt }] = [await readIndexDefinition(store), await writer.readLive()];

  if (!definition || doubt || stamp !== definition.stamp) {
    // Another Meilisearch may hold an index with the present stamp, and it will miss the changes from here on.
    await requestReindex(store);
    const renewed = await readIndexDefinition(store);
    if (!renewed) return;

    const tools = jobFor(renewed);
    const hasLiveIndex = stamp !== undefined;
    const shortage = await lackOfRoom?.();
    if (shortage && hasLiveIndex) {
      await writer.drop(SPARE_INDEX);
      await applyPending(tools, pending, [LIVE_INDEX]);
      throw new Error(shortage);
    }
    // A damaged index answers what it can meanwhile, unless its room is needed.
    if (shortage) await writer.drop(LIVE_INDEX);

    if (doubt)
      log.warn(`The search index is ${doubt.id} (${doubt.reason}), and is rebuilt from the database`);
    else log.info('Building the search index');
    await rebuild(tools, renewed.stamp, hasLiveIndex);
    log.info('The search index is built');
  } else if (pending.postingIds.length >= POSTINGS_PER_REQUEST) await applyFlood(jobFor(definition), pending);
  else if (pending.entryIds.length > 0) await applyPending(jobFor(definition), pending, [LIVE_INDEX]);
}

/** Finds what the outbox cannot: documents that were lost or added behind our back. */
async function audit({ store, engine, log }: IndexerOptions): Promise<void> {
  await forgetOldTasks(engine, new Date());
  const counts = await compareCounts(store, engine);
  if (counts && counts.indexed !== counts.stored) {
    log.warn(counts, 'The search index disagrees with the database, and is rebuilt');
    await requestReindex(store);
  }
}

type IndexerOptions = {
  store: Store;
  engine: EngineAddress;
  log: Log;
  signal: AbortSignal;
  /** Says why a second index would not fit. While it does, a stale index is kept up to date instead of rebuilt. */
  lackOfRoom?(): Promise<string | null>;
};

/**
 * A crawl's postings can wait some seconds, which leaves Meilisearch to seekers for most of the time. Its first ones
 * wait least, since someone may be watching for them.
 */
async function letChangesGather({ store, signal }: IndexerOptions, workMs: number): Promise<void> {
  async function longestRestMs(): Promise<number> {
    const { state, fetched = 0 } = (await unfinishedCrawl(store.db)) ?? {};
    const inCrawl = state === 'running' ? Math.min(fetched * REST_PER_PAGE_MS, LONGEST_REST_MS.inCrawl) : 0;
    return Math.min(workMs * REST_PER_WORK, inCrawl);
  }

  const startedAt = performance.now();
  await pause(Math.min(workMs * REST_PER_WORK, LONGEST_REST_MS.usually), signal);

  const isOver = async (): Promise<boolean> => performance.now() - startedAt >= (await longestRestMs());
  // The next round reports a database that cannot be read.
  await waitFor(isOver, { signal, everyMs: LOOK_AT_CRAWL_MS }).catch(() => {});
}

/** Keeps the index true to the database until the signal. A fault is logged and the work is tried again. */
export async function runIndexer(options: IndexerOptions): Promise<void> {
  const { store, log, signal } = options;
  const thread = new Tinypool({
    ...ANALYSIS_THREAD,
    filename: entryFile('lib/search/indexing/analysis-thread'),
  });
  let checkedAt = Number.NEGATIVE_INFINITY;
  let auditedAt = Number.NEGATIVE_INFINITY;
  let failures = 0;
  let failingSince = 0;
  let damageInARow = 0;

  async function round(): Promise<void> {
    const startedAt = performance.now();
    let restMs = IDLE_REST_MS;
    try {
      const pending = await readPending(store, 'index', POSTINGS_PER_ROUND);
      const changes = pending.postingIds.length;
      if (changes > 0 || startedAt - checkedAt >= CHECK_INTERVAL_MS) {
        await work(options, thread, pending);
        await clearIndexFault(store);
        checkedAt = startedAt;
        failures = 0;
        damageInARow = 0;
      }
      if (startedAt - auditedAt >= AUDIT_INTERVAL_MS) {
        auditedAt = startedAt;
        await audit(options);
      }
      if (changes >= POSTINGS_PER_ROUND) restMs = 0;
      else if (changes > 0) return await letChangesGather(options, performance.now() - startedAt);
    } catch (error) {
      if (signal.aborted) return;
      const [message, at] = [messageOf(error), Date.now()];
      if (failures === 0) {
        log.warn(`Indexing will be tried again: ${message}`);
        failingSince = at;
      }
      damageInARow = isDamage(error) || error instanceof StallError ? damageInARow + 1 : 0;
      if (isDamage(error)) await raiseDoubt(options.engine, { id: 'damaged', reason: message });
      // The database may be what is failing.
      await writeIndexFault(store, { message, since: failingSince, at, damageInARow }).catch(() => {});
      restMs = Math.min(RETRY_MS.first * 2 ** failures++, RETRY_MS.longest);
    }
    await pause(restMs, signal);
  }

  await repeat(round, { signal, everyMs: 0, on: store.changes, longestMs: CHECK_INTERVAL_MS });
  await thread.destroy();
}
