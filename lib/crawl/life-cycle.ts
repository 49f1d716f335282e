/*
 * The life of a page, and with it of the postings that it holds. No single reply decides it.
 *
 *              no usable answer                 for three weeks
 *   present ───────────────────▶ failing ──────────────────────────────┐
 *      │                                                               ▼
 *      │  answers without its jobs            the rest of the site is up
 *      ├──────────────────────▶ missing or withdrawn ────────────────▶ gone
 *      │                              │ it is not                      ▲ ▲
 *      │                              ▼                 for three weeks│ │
 *      │                           outage ─────────────────────────────┘ │
 *      └─────── undated, and on no list for a posting's lifetime ────────┘
 *
 * Postings close on `gone` and nowhere else here; their own dates are in `posting/lifetime.ts`.
 * From every state, one look that shows the page leads back to `present`.
 */
import { DAY_MS } from '../units.ts';
import { isFailure, type Outcome } from './outcome.ts';
import type { Life, PageRecord } from './page-record.ts';

/** A site that gives no good answer for this long is dead. */
export const DEAD_AFTER_MS = 21 * DAY_MS;

/** What one fetch saw. */
export type Look = {
  outcome: Outcome;
  title: string | null;
  postings: number;
  /** `many` for a list of jobs. */
  jobLinks: 'none' | 'some' | 'many';
  /** The page's own words say that its job is withdrawn. */
  saysWithdrawn: boolean;
  /** It redirects to a login or a captcha. */
  leadsToWall: boolean;
};

type Sign = 'shown' | 'silent' | 'missing' | 'withdrawn';

/** Counts and dates in a title change while the page stays the same. */
function isSameTitle(before: string | null, now: string | null): boolean {
  return before?.replace(/\d+/g, '') === now?.replace(/\d+/g, '');
}

/** A link has promised a job here. */
export function isExpectedJob({ cue, listUrl }: PageRecord): boolean {
  return cue === 'job' || (cue === 'kin' && listUrl !== null);
}

function signOf(page: PageRecord, look: Look): Sign {
  const { outcome, title } = look;
  if (isFailure(outcome) || look.leadsToWall) return 'silent';
  if (look.saysWithdrawn) return 'withdrawn';
  if (outcome === 'gone' || outcome === 'redirected') return 'missing';
  if (outcome === 'unchanged') return page.presence === 'gone' ? 'missing' : 'shown';
  if (outcome === 'skipped') return page.postings > 0 ? 'silent' : 'shown';

  if (look.postings > 0) return 'shown';
  if (page.postings > 0) return title && isSameTitle(page.title, title) ? 'withdrawn' : 'missing';
  if (look.jobLinks === 'many') return 'shown';
  if (isExpectedJob(page) && page.kind !== 'list') return 'missing';
  const isItself = look.jobLinks === 'some' || page.title === null || isSameTitle(page.title, title);
  return isItself ? 'shown' : 'missing';
}

/** Where a page stands after a look at it. */
export function lifeAfter(page: PageRecord, look: Look, now: Date): Life {
  const sign = signOf(page, look);
  if (sign === 'shown') return { presence: 'present', absentSince: null };

  const { presence } = page;
  const absentSince = page.absentSince ?? now;
  if (sign === 'silent') return { presence: presence === 'present' ? 'failing' : presence, absentSince };

  const leadsToJobs = page.kind === 'list' || (page.kind !== null && !isExpectedJob(page));
  if (presence === 'gone' || (page.postings === 0 && !leadsToJobs)) return { presence: 'gone', absentSince };
  return { presence: presence === 'outage' && sign === 'missing' ? presence : sign, absentSince };
}

/** The page has answered without what it held, and its site has yet to bear that out. */
export function isInDoubt({ presence }: Life): boolean {
  return presence === 'missing' || presence === 'withdrawn' || presence === 'outage';
}

export function isDead({ absentSince }: Life, now: Date): boolean {
  return absentSince !== null && now.getTime() - absentSince.getTime() >= DEAD_AFTER_MS;
}

/** What is known of one host near the end of a crawl. */
export type Site = {
  doubted: PageRecord[];
  /** The pages that those were linked from, and so on upwards, and the pages that they redirect to. */
  related: Map<string, PageRecord>;
  /** A few of its pages that showed a job when last fetched, the latest first. */
  jobPages: PageRecord[];
  crawlStartedAt: Date;
};

/** A job's page and the page that leads to it show the very same thing: one notice stands in for both. */
function hasStandIn({ doubted, related }: Site): boolean {
  const digests = new Set(doubted.filter(({ postings }) => postings > 0).map(({ digest }) => digest));
  return [...doubted, ...related.values()].some(
    ({ postings, digest }) => postings === 0 && digest !== null && digests.has(digest),
  );
}

/** The page that links to this one. */
export function linkerOf(page: PageRecord, { related }: Pick<Site, 'related'>): PageRecord | undefined {
  return related.get(page.listUrl ?? page.parentUrl ?? '');
}

function isSeenAlive(page: PageRecord | undefined, site: Site): boolean {
  return page?.presence === 'present' && page.fetchedAt !== null && page.fetchedAt >= site.crawlStartedAt;
}

/** A page that is alive no longer links to it, or to the missing page that did. */
function isUnlinked(page: PageRecord, site: Site, passed = new Set<string>()): boolean {
  const linker = linkerOf(page, site);
  if (!linker || passed.has(linker.url)) return false;
  if (linker.presence === 'present') return page.unlistedAt !== null && isSeenAlive(linker, site);
  return isUnlinked(linker, site, passed.add(page.url));
}

function hasMoved({ outcome, reason }: PageRecord, { related }: Site): boolean {
  const target = outcome === 'redirected' ? related.get(reason ?? '') : undefined;
  return target?.presence === 'present' && target.postings > 0;
}

/** Whether the site itself accounts for its missing pages. One dead link on a live list needs no account. */
export function isAccountedFor(site: Site): boolean {
  if (hasStandIn(site)) return false;
  const jobs = site.doubted.filter(({ postings }) => postings > 0);
  if (jobs.length === 0 && site.jobPages.length === 0) return true;

  const [first, second] = (jobs.length > 0 ? jobs : site.doubted).filter(
    (page) => page.presence !== 'withdrawn' && !isUnlinked(page, site) && !hasMoved(page, site),
  );
  return !first || (!second && first.postings > 0 && isSeenAlive(linkerOf(first, site), site));
}

/** Whether the site has shown another job since this moment, and so was not down. */
export function showedJobAfter({ jobPages: [latest] }: Site, moment: Date | null): boolean {
  return Boolean(latest?.fetchedAt && moment && latest.fetchedAt > moment);
}

/** Sorts a site's pages in doubt into those that are gone, and those that wait for an outage to end. */
export function judge(site: Site): { gone: PageRecord[]; outage: PageRecord[] } {
  const isUp = isAccountedFor(site);
  const isGone = (page: PageRecord): boolean => isUp || showedJobAfter(site, page.absentSince);
  return { gone: site.doubted.filter(isGone), outage: site.doubted.filter((page) => !isGone(page)) };
}
