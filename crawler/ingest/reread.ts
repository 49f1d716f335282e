import { Semaphore } from 'async-mutex';
import type { Config } from '../../lib/config.ts';
import { type PackedSnapshot, unpackSnapshot } from '../../lib/crawl/snapshot.ts';
import type { Log } from '../../lib/log.ts';
import { isDiskFull } from '../../lib/machine/disk.ts';
import { inChunks } from '../../lib/store/bulk.ts';
import { unfinishedCrawl } from '../../lib/store/crawls/crawls.ts';
import {
  NOTHING_REREAD,
  type Rereading,
  readRereading,
  writeRereading,
} from '../../lib/store/pages/rereading.ts';
import {
  countStale,
  findStoredPages,
  type StoredPage,
  staleUrls,
  stampSnapshots,
} from '../../lib/store/pages/snapshots.ts';
import { readTopic } from '../../lib/store/settings/keywords.ts';
import { nextDueSite } from '../../lib/store/sites/sites.ts';
import type { Store, Tables } from '../../lib/store/store.ts';
import { repeat } from '../../lib/wait.ts';
import { commit } from './commit.ts';
import { learnSite } from './learn-sites.ts';
import type { ReaderPool } from './reader-pool.ts';
import { readResult, type Submission } from './result.ts';
import { leaseReader } from './shared-reader.ts';
import { versionOf } from './version.ts';

type Context = { store: Store; config: Pick<Config, 'NOTICE_LIFETIME_DAYS'>; log: Log; signal: AbortSignal };

type Reread = { snapshot: PackedSnapshot; submission: Submission | 'unreadable' | null };

const LOOK = { everyMs: 200, longestMs: 60_000 };

/** The keywords are looked at again after each round. While one batch is read, the one before it is committed. */
const PAGES = { perRound: 2000, perBatch: 100 };
const BATCHES_AT_ONCE = 3;

/**
 * Learns sites, and reads snapshots again whenever the reader, the keyword table or what is known of their site has
 * changed, until the signal. It fetches nothing.
 */
export async function serveRereading(context: Context): Promise<void> {
  const { store, log, signal } = context;

  async function look(): Promise<void> {
    const isUnfinished = (await readRereading(store.db))?.finishedAt === null;
    if (!isUnfinished && (await isRereadingDone(store))) return;

    const { reader, release } = leaseReader(store, await readTopic(store.db), 0);
    await rereadStale(reader, context).finally(release);
  }

  const onError = (error: unknown): void => log.error({ err: error }, 'Re-reading will be tried again');
  await repeat(look, { ...LOOK, on: store.changes, signal, onError });
}

/** Whether every site has been learned, and every snapshot read by this reader under the present keywords. */
export async function isRereadingDone({ db }: Store): Promise<boolean> {
  // In this order, since learning a site leaves its snapshots stale.
  return (
    !(await nextSiteToLearn(db)) && (await staleUrls(db, versionOf(await readTopic(db)), 1)).length === 0
  );
}

/** A crawl learns its larger sites itself, and may yet bring more pages of the others. */
async function nextSiteToLearn(db: Tables): Promise<string | null> {
  const due = await nextDueSite(db);
  return due && (await unfinishedCrawl(db))?.state !== 'running' ? due : null;
}

/** Each batch commits with its snapshots' new version, so after a kill the work goes on with those that are still stale. */
async function rereadStale(reader: ReaderPool, context: Context): Promise<void> {
  const { store, signal } = context;
  const turns = new Semaphore(BATCHES_AT_ONCE);
  while (!signal.aborted && versionOf(await readTopic(store.db)) === reader.version) {
    for (
      let due = await nextSiteToLearn(store.db);
      due && !signal.aborted;
      due = await nextSiteToLearn(store.db)
    ) {
      await learnSite(store, due, reader);
    }
    reader.forgetSites();
    const urls = await staleUrls(store.db, reader.version, PAGES.perRound);
    await store.write((tx) => noteRound(tx, reader.version, urls.length === 0));
    if (urls.length === 0) return;

    const batches = inChunks(urls, PAGES.perBatch).map((batch) =>
      turns.runExclusive(() => (signal.aborted ? undefined : rereadBatch(batch, reader, context))),
    );
    // The reader must outlast every batch, or its closing would pass for a fault of their pages.
    await Promise.allSettled(batches);
    await Promise.all(batches);
  }
}

/** Begins a pass, counts what is left of it, or ends it. */
async function noteRound(tx: Tables, version: string, isDone: boolean): Promise<void> {
  const last = await readRereading(tx);
  const isUnderWay = last?.finishedAt === null;
  if (isDone && !isUnderWay) return;

  const counts = isUnderWay && (isDone || last.version === version) ? last : NOTHING_REREAD;
  const total = counts.pages + (await countStale(tx, version));
  await writeRereading(tx, {
    ...counts,
    version,
    total,
    finishedAt: isDone ? new Date().toISOString() : null,
  });
}

/** Null for a snapshot that is no longer any page's. */
async function reread(
  { page, snapshot: stored }: StoredPage,
  reader: ReaderPool,
): Promise<Submission | null> {
  if (!page || (page.family === 'platform') !== (stored.kind === 'record')) return null;

  const snapshot = unpackSnapshot(stored, page);
  const reading = await reader.read(snapshot);
  const { posterUrls = [], embeddedUrls, attachmentUrls, attachmentFault, files } = reading;
  const lacksAttachments = attachmentUrls.length > 0 && (!snapshot.attachments?.length || !!attachmentFault);

  const { snapshot: redacted, ...result } = readResult(page.url, snapshot, reading);
  const isKeptAsItIs = Buffer.compare(files.archive, stored.archive) === 0;
  const isIncomplete = posterUrls.length > 0 || embeddedUrls.length > 0 || lacksAttachments;
  return {
    origin: 'reread',
    page,
    fetchedAt: stored.fetchedAt,
    result: { ...result, isIncomplete, snapshot: isKeptAsItIs ? undefined : redacted },
  };
}

/** A page that cannot be read now keeps its postings. So does one that the store refuses, which must not hold up the rest. */
async function rereadBatch(urls: string[], reader: ReaderPool, context: Context): Promise<void> {
  const { version } = reader;
  const stored = await findStoredPages(context.store.db, urls);
  const pages = await Promise.all(
    stored.map(async (each): Promise<Reread> => {
      const submission = await reread(each, reader).catch(() => 'unreadable' as const);
      return { snapshot: each.snapshot, submission };
    }),
  );

  // A crawl has given the reader new keywords meanwhile, and these pages stay stale.
  if (reader.version !== version) return;

  const save = (batch: Reread[]): Promise<void> => saveBatch(batch, version, context);
  await save(pages).catch(async (error: unknown) => {
    if (isDiskFull(error)) throw error;
    context.log.warn({ err: error }, 'Pages that were read again are stored one by one');
    for (const page of pages) {
      await save([page]).catch(() => save([{ ...page, submission: 'unreadable' }]));
    }
  });
}

function saveBatch(pages: Reread[], version: string, { store, config }: Context): Promise<void> {
  return store.write(async (tx) => {
    const snapshots = pages.map(({ snapshot }) => snapshot);
    const current = await stampSnapshots(tx, snapshots, version);
    const submissions = pages.flatMap(({ snapshot, submission }) =>
      submission && submission !== 'unreadable' && current.has(snapshot.url) ? submission : [],
    );
    const { counts } = await commit(tx, submissions, {
      lifetimeDays: config.NOTICE_LIFETIME_DAYS,
      since: new Date(),
    });

    const progress = (await readRereading(tx)) as Rereading;
    progress.pages += pages.length;
    progress.unreadable += pages.filter(({ submission }) => submission === 'unreadable').length;
    progress.added += counts.added + counts.merged;
    progress.changed += counts.updated;
    progress.removed += counts.removed;
    await writeRereading(tx, progress);
  });
}
