import { availableParallelism } from 'node:os';
import { LRUCache } from 'lru-cache';
import { Tinypool } from 'tinypool';
import type { Snapshot } from '../../lib/crawl/snapshot.ts';
import { messageOf } from '../../lib/errors/input-error.ts';
import { entryFile } from '../../lib/machine/package-files.ts';
import { sitePattern } from '../../lib/sites/lesson.ts';
import { findSite, type StoredSite } from '../../lib/store/sites/sites.ts';
import type { Store } from '../../lib/store/store.ts';
import { sum } from '../../lib/sum.ts';
import type { Topic } from '../../lib/topic/topic.ts';
import { PageFailure } from '../fetch/failure.ts';
import type { Reading } from '../reader/read-snapshot.ts';
import type { SiteModel } from '../reader/sites/site-model.ts';
import type { learn, pin, ReaderAnswer, ReaderTask } from './reader-thread.entry.ts';
import { versionOf } from './version.ts';

export type Site = StoredSite<SiteModel>;

/** With the version of the reader and the keyword table that gave it, and what was known of its site. */
export type VersionedReading = Reading & { version: string; site?: Site; isUnsure?: boolean };

type Tasks = { learn: typeof learn; pin: typeof pin };

type Waiting = {
  snapshot: Snapshot;
  site?: Site;
  bytes: number;
  goesAlone: boolean;
  settle(answer: ReaderAnswer, version: string): void;
};

export type Supply = 'none' | 'low' | 'ample';

type PoolOptions = {
  /** Pages are then read by what it knows of their sites. */
  store?: Store;
  /** Readings then bring their page's text, and each field's place in it. */
  withEvidence?: boolean;
  minThreads?: number;
  timeLimitMs?: number;
  threadFile?: string;
};

const TIME_LIMIT_MS = 15_000;
/** The national civil service table is 2 MB, and takes half of one limit on an idle core. */
const FILE_BYTES_PER_LIMIT = 500_000;
const MOST_LIMITS = 8;

/** One core is left for fetching, storing and indexing. */
const MOST_BUSY_THREADS = Math.min(8, Math.max(1, availableParallelism() - 1));

/** A thread that takes this long over a batch may be stuck, so a spare one takes over the queue. */
const OVERDUE_MS = 5000;
const SPARE_THREADS = 2;

const IDLE_THREAD_LIFE_MS = 10_000;
const THREAD_LIMITS = { maxOldGenerationSizeMb: 768, maxYoungGenerationSizeMb: 24 };

/** Another thread is put to work for every so many waiting pages. */
const PAGES_PER_BATCH = 96;
const BYTES_PER_BATCH = 2 * 2 ** 20;
const MOST_WAITING_BYTES = 16 * 2 ** 20;

/** A page that is read by an outdated model is found out when it is committed, and read again. */
const SITE_CACHE = { max: 200, ttl: 3000 };

/** Worker threads that read snapshots. One that is stuck or out of memory is replaced, and only its page fails. */
export class ReaderPool {
  version: string;
  isClosed = false;
  private readonly threads: Tinypool;
  private readonly queue: Waiting[] = [];
  /** Other work than reading, which goes first. Each is started by a call. */
  private readonly tasks: Array<() => void> = [];
  private readonly timeLimitMs: number;
  private readonly sites: LRUCache<string, Promise<Site>> | undefined;
  /** Batches under way, apart from the overdue ones. */
  private running = 0;
  private overdue = 0;
  private waitingBytes = 0;

  constructor(
    private topic: Topic,
    private readonly options: PoolOptions = {},
  ) {
    this.version = versionOf(topic);
    const { store } = options;
    this.sites =
      store && new LRUCache({ ...SITE_CACHE, memoMethod: (pattern) => findSite(store.db, pattern) });
    this.timeLimitMs = options.timeLimitMs ?? TIME_LIMIT_MS;
    this.threads = new Tinypool({
      filename: options.threadFile ?? entryFile('crawler/ingest/reader-thread'),
      minThreads: options.minThreads ?? 1,
      maxThreads: MOST_BUSY_THREADS + SPARE_THREADS,
      idleTimeout: IDLE_THREAD_LIFE_MS,
      resourceLimits: THREAD_LIMITS,
    });
  }

  get size(): number {
    return this.threads.threads.length;
  }

  /** How soon the threads will want more pages. */
  get supply(): Supply {
    if (this.running === 0) return 'none';
    return this.queue.length < PAGES_PER_BATCH * MOST_BUSY_THREADS ? 'low' : 'ample';
  }

  /** Fetching should wait while it is. */
  get isFull(): boolean {
    return this.waitingBytes > MOST_WAITING_BYTES;
  }

  /** What the store knows of sites is looked up afresh. */
  forgetSites(): void {
    this.sites?.clear();
  }

  /** The same for one site, and for its pages that are waiting too. */
  async refreshSite(pattern: string): Promise<void> {
    const site = await this.sites?.memo(pattern, { forceRefresh: true });
    for (const page of this.queue) if (page.site?.pattern === pattern) page.site = site;
  }

  /** For the pages that are read from now on. */
  setTopic(topic: Topic): void {
    this.topic = topic;
    this.version = versionOf(topic);
  }

  /**
   * Throws `PageFailure` for a page that cannot be read, or not in time.
   * @param isAwaited fetching waits for the page's links, so it goes to the head of the queue
   * @param site in place of what the store knows
   */
  async read(
    snapshot: Snapshot,
    options: { isAwaited?: boolean; site?: Site } = {},
  ): Promise<VersionedReading> {
    const { kind, url, body } = snapshot;
    const files = [...(snapshot.embedded ?? []), ...(snapshot.attachments ?? [])];
    const {
      isAwaited,
      site = url && kind !== 'record' ? await this.sites?.memo(sitePattern(url)) : undefined,
    } = options;
    const bytes = sum([body, ...files].map((file) => file.length));
    this.waitingBytes += bytes;

    return new Promise((resolve, reject) => {
      const settle: Waiting['settle'] = (answer, version) => {
        this.waitingBytes -= bytes;
        if ('error' in answer) reject(new PageFailure('unreadable', answer.error));
        else resolve(Object.assign(answer.reading, { version, site: page.site }));
      };
      const page: Waiting = { snapshot, site, bytes, goesAlone: files.length > 0, settle };
      this.queue[isAwaited ? 'unshift' : 'push'](page);
      this.dispatch();
    });
  }

  /** Other work on pages, under the same limits of time and memory. */
  async run<Name extends keyof Tasks>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
  ): Promise<ReturnType<Tasks[Name]>> {
    await new Promise<void>((start) => {
      this.tasks.push(start);
      this.dispatch();
    });
    try {
      if (this.isClosed) throw new Error('The reader has been closed');
      return await this.threads.run(input, { name, signal: AbortSignal.timeout(this.timeLimitMs) });
    } finally {
      this.running--;
      this.dispatch();
    }
  }

  /** Whatever is under way or waiting fails. */
  async close(): Promise<void> {
    this.isClosed = true;
    this.dispatch();
    await this.threads.destroy();
  }

  private dispatch(): void {
    if (this.isClosed) {
      for (const page of this.queue.splice(0))
        page.settle({ error: 'The crawl was interrupted' }, this.version);
    }
    while (this.running < MOST_BUSY_THREADS && this.tasks.length > 0) {
      this.running++;
      this.tasks.shift()?.();
    }
    while (this.running < MOST_BUSY_THREADS && this.queue.length > this.running * PAGES_PER_BATCH) {
      void this.runBatch(this.nextBatch());
    }
  }

  private nextBatch(): Waiting[] {
    let bytes = 0;
    const end = this.queue.findIndex((page, index) => {
      bytes += page.bytes;
      return page.goesAlone || bytes > BYTES_PER_BATCH || index === PAGES_PER_BATCH;
    });
    return this.queue.splice(0, end < 0 ? this.queue.length : Math.max(1, end));
  }

  private async runBatch(batch: Waiting[]): Promise<void> {
    this.running++;
    let isOverdue = false;
    const watch = setTimeout(() => {
      if (this.overdue >= SPARE_THREADS) return;
      isOverdue = true;
      this.overdue++;
      this.running--;
      this.dispatch();
    }, OVERDUE_MS);

    const { topic, version } = this;
    const task: ReaderTask = {
      pages: batch.map(({ snapshot, site }) => ({ snapshot, site })),
      topic,
      withEvidence: this.options.withEvidence ?? false,
    };
    const fileBytes = sum(
      batch.flatMap(({ snapshot }) => snapshot.attachments ?? []).map(({ length }) => length),
    );
    const limitMs =
      this.timeLimitMs * Math.min(MOST_LIMITS, 1 + Math.floor(fileBytes / FILE_BYTES_PER_LIMIT));
    const signal = AbortSignal.timeout(limitMs);
    try {
      const answers: ReaderAnswer[] = await this.threads.run(task, { signal });
      for (const [index, answer] of answers.entries()) batch[index]?.settle(answer, version);
    } catch (error) {
      const reason = signal.aborted ? `Not read within ${limitMs / 1000} s` : messageOf(error);
      // Any page of a batch may be the culprit, so each gets a turn alone.
      if (batch.length > 1)
        this.queue.unshift(...batch.map((page) => Object.assign(page, { goesAlone: true })));
      else batch[0]?.settle({ error: reason }, version);
    } finally {
      clearTimeout(watch);
      if (isOverdue) this.overdue--;
      else this.running--;
      this.dispatch();
    }
  }
}

/** For work that reads in threads of its own, under the crawl's limits of time and memory. */
export async function withReader<Result>(
  topic: Topic,
  work: (reader: ReaderPool) => Promise<Result>,
  options?: PoolOptions,
): Promise<Result> {
  const reader = new ReaderPool(topic, options);
  try {
    return await work(reader);
  } finally {
    await reader.close();
  }
}
