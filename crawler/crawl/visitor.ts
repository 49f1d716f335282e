import { setTimeout as sleep } from 'node:timers/promises';
import type { Cluster } from '../../lib/cluster/cluster.ts';
import type { Config } from '../../lib/config.ts';
import type { PageRecord } from '../../lib/crawl/page-record.ts';
import { OcrPool } from '../../lib/images/ocr/pool.ts';
import type { Crawl } from '../../lib/store/crawls/crawls.ts';
import type { NewLink } from '../../lib/store/pages/pages.ts';
import type { CrawlSettings } from '../../lib/store/settings/crawl-settings.ts';
import type { HostRule } from '../../lib/store/settings/host-rules.ts';
import type { Store } from '../../lib/store/store.ts';
import { PoliteClient } from '../fetch/polite-client.ts';
import { seedsOf } from '../frontier/admission.ts';
import { MOST_PAGES_OFF_SEED, type PageReport } from '../frontier/frontier.ts';
import { LinkScorer } from '../frontier/link-scorer.ts';
import { Scope } from '../frontier/scope.ts';
import { CommitQueue } from '../ingest/commit-queue.ts';
import { pageAfter } from '../ingest/page-after.ts';
import type { ReaderPool } from '../ingest/reader-pool.ts';
import type { PageResult } from '../ingest/result.ts';
import { leaseReader } from '../ingest/shared-reader.ts';
import { sitemapLinks } from '../reader/links/sitemap.ts';
import { Renderer } from '../sources/browser/renderer.ts';
import { pageRequest } from '../sources/page.ts';
import { fetchPlatformNotice } from '../sources/platforms/notice.ts';
import { ImageCache } from '../sources/posters/image-cache.ts';
import { failedResult } from './page-attempt.ts';
import { Boards, LeaderOnlyError, type Spend } from './visit-board.ts';
import { BrowserVisits } from './visit-browser.ts';
import { PageVisit } from './visit-page.ts';
import { visitPosters } from './visit-posters.ts';

export type CrawlContext = { store: Store; config: Config; cluster: Cluster };

/** The crawl, and what admins have said about it. They may change either while it runs. */
export type Plan = { crawl: Crawl; settings: CrawlSettings };

type Options = {
  /** When the crawl was started or last resumed. */
  since: Date;
  spend: Spend | null;
  /** Whether pages are waiting to be fetched from a host. They go before its images. */
  hasPagesAt(host: string): boolean;
  isCommitAwaited?(): boolean;
};

/**
 * What became of a page that was taken from the frontier. `skipped`: there was no more need of it.
 * `untouched`: it is still to be fetched. `leader-only`: the same, and no other worker can read it.
 */
export type PageEnding = PageReport | 'skipped' | 'untouched' | 'leader-only';

/** How long the pages under way get to finish when a crawl is interrupted. */
const GRACE_MS = 1000;

/** One worker's part in a crawl: it takes pages down the pipeline, from their request to their commit. */
export class Visitor {
  readonly client: PoliteClient;
  readonly reader: ReaderPool;
  scope!: Scope;
  private scorer!: LinkScorer;
  private readonly rules = {
    hostRules: new Map<string, HostRule>(),
    blockOn: (url: string) => this.scope.blockOn(url),
  };
  private readonly releaseReader: () => Promise<void>;
  private readonly renderer: Renderer;
  private readonly boards: Boards;
  private readonly browser: BrowserVisits;
  private readonly images: ImageCache;
  private readonly ocr = new OcrPool();
  private readonly commits: CommitQueue;
  private readonly underWay = new Set<Promise<unknown>>();
  private readonly closing = new AbortController();

  constructor(
    private readonly context: CrawlContext,
    private plan: Plan,
    { since, spend, hasPagesAt, isCommitAwaited }: Options,
  ) {
    const { store, config, cluster } = context;
    const { signal: closing } = this.closing;
    const shared = { store, crawlId: plan.crawl.id, lifetimeDays: config.NOTICE_LIFETIME_DAYS, closing };
    const client = new PoliteClient(config, this.rules, { hosts: cluster.hosts, since });
    const { reader, release } = leaseReader(store, plan.settings.topic);
    const commits = new CommitQueue({ ...shared, reader, since, isAwaited: isCommitAwaited });
    const seeds = (): CrawlSettings['seeds'] => this.plan.settings.seeds;

    this.client = client;
    this.reader = reader;
    this.releaseReader = release;
    this.commits = commits;
    this.renderer = new Renderer(config.CHROMIUM_PATH, (request) => client.fetch(request));
    const listTools = { ...shared, client, reader, commits, spend, blockOn: this.rules.blockOn };
    this.boards = new Boards({ ...listTools, seeds });
    this.browser = new BrowserVisits({
      ...listTools,
      renderer: this.renderer,
      boards: this.boards,
      budgetAt: (page) => this.budgetAt(page),
    });
    this.images = new ImageCache({
      ...shared,
      client,
      hasPagesAt,
      readImage: (bytes) => this.ocr.readImage(bytes).finally(() => cluster.counts.images++),
    });
    this.applyPlan(plan);
  }

  /** Takes in a change. Pages that are under way go on. */
  applyPlan(plan: Plan): void {
    const { crawl, settings } = plan;
    if (crawl.asked !== this.plan.crawl.asked) {
      this.client.forgetHosts();
      this.boards.forget();
      this.browser.forget();
    }
    this.plan = plan;
    this.rules.hostRules = settings.hostRules;
    this.reader.setTopic(settings.topic);
    this.scope = new Scope(seedsOf(crawl, settings.seeds), settings);
    this.scorer = new LinkScorer(this.scope, this.context.config.CRAWL_MAX_DEPTH);
  }

  /**
   * Fetches, reads and commits a page. Its host may be asked for the next one once it has `answered`.
   * The ending rejects only if the store refuses a write.
   * @param redirectedFrom the addresses that redirected to it
   */
  visitPage(
    page: PageRecord,
    redirectedFrom: string[],
  ): { answered: Promise<unknown>; ending: Promise<PageEnding> } {
    const { client, reader, boards, browser, renderer } = this;
    const fetchedAt = new Date();
    const replying = fetchPlatformNotice(page.url, client) ?? client.fetch(pageRequest(page));
    let visit: PageVisit | undefined;

    const reading = replying.then((reply) => {
      visit = new PageVisit(page, reply, { client, reader, boards, browser });
      return visit.result(redirectedFrom);
    });
    const commit = (result: PageResult): Promise<PageEnding> =>
      this.commit(page, result, { fetchedAt, bytes: visit?.bytes ?? 0 });
    const ending = reading.then(commit, (error: unknown) =>
      error instanceof LeaderOnlyError ? 'leader-only' : commit(failedResult(error)),
    );
    // Pages that pile up for the browser would use up the room that other hosts' pages need.
    const answered = Promise.allSettled([replying]).then(() => renderer.untilCaughtUp(page.host));
    return { answered, ending: this.tracked(ending) };
  }

  /** Records a page as failed, without a fetch. */
  failPage(page: PageRecord, reason: string): Promise<PageEnding> {
    return this.commit(page, { outcome: 'unreadable', reason }, { fetchedAt: new Date(), bytes: 0 });
  }

  /**
   * Reads and commits the images of a page that is waiting for them.
   * @param failure why they are to be given up instead
   */
  visitPosters(url: string, failure?: string): Promise<void> {
    const { images, reader, commits } = this;
    const { seeds } = this.plan.settings;
    const tools = { store: this.context.store, images, reader, commits, seeds, closing: this.closing.signal };
    return this.tracked(visitPosters(url, tools, failure));
  }

  /** Commits the pages that finish in a moment. The others are still waiting in the store. */
  async close(): Promise<void> {
    await Promise.race([Promise.allSettled(this.underWay), sleep(GRACE_MS, undefined, { ref: false })]);
    this.closing.abort();
    const parts = [this.client, this.ocr, this.renderer, this.commits];
    await Promise.all([this.releaseReader(), ...parts.map((part) => part.close())]);
    await Promise.allSettled(this.underWay);
  }

  private budgetAt({ host, offSeed }: PageRecord): number {
    const budgets = [this.plan.crawl.maxPages, this.rules.hostRules.get(host)?.maxPages];
    return Math.min(...budgets.map((pages) => pages ?? Infinity), offSeed ? MOST_PAGES_OFF_SEED : Infinity);
  }

  private tracked<Value>(work: Promise<Value>): Promise<Value> {
    const tracked = work.finally(() => this.underWay.delete(tracked));
    this.underWay.add(tracked);
    return tracked;
  }

  private async commit(
    page: PageRecord,
    result: PageResult,
    fetch: { fetchedAt: Date; bytes: number },
  ): Promise<PageEnding> {
    // What failed because we closed the connection or the threads is no fault of the page.
    if (this.closing.signal.aborted) return 'untouched';

    this.context.cluster.counts.pages++;
    const links = this.scoredLinks(page, result, fetch.fetchedAt);
    return (await this.commits.submit({ origin: 'fetch', page, result, links, ...fetch })) ?? 'skipped';
  }

  private scoredLinks(page: PageRecord, result: PageResult, fetchedAt: Date): NewLink[] {
    const { outcome, reason, links = [] } = result;
    if (outcome === 'redirected' && reason) return this.scorer.fromRedirect(page, reason);

    const isReadSeed = page.cue === 'seed' && outcome === 'read';
    const sitemaps = isReadSeed ? sitemapLinks(this.client.sitemapsOf(page.url), page.url) : [];
    const read = pageAfter(page, result, {
      fetchedAt,
      lifetimeDays: this.context.config.NOTICE_LIFETIME_DAYS,
    });
    return this.scorer.fromLinks(read, [...links, ...sitemaps]);
  }
}
