// Crawlee's `infiniteScroll` and `enqueueLinksByClickingElements` are not used: they time the page without knowing of
// the host's delay, and the second lets requests past the crawler's client.
import type { Gap } from '../../../lib/crawl/gap.ts';
import { pageUrl } from '../../../lib/crawl/page-url.ts';
import { messageOf } from '../../../lib/errors/input-error.ts';
import { dayIn } from '../../reader/links/row-date.ts';
import type { Link, PageReading } from '../../reader/reading.ts';
import { lastPageOn } from './controls.ts';
import { CutShort, type End, type OpenList, type View } from './open-list.ts';
import type { BrowserRoute } from './route.ts';
import { type OpenerTools, RowOpener } from './row-opener.ts';
import type { Row } from './rows.ts';

type Reading = Pick<PageReading, 'links' | 'scripted' | 'blocked'>;

/** A row whose details the list's own page shows. `id` stays the same for as long as the row says the same. */
export type InPlaceRow = { id: string; title: string; listedOn: string | null };

export type WalkTools = OpenerTools & {
  read(html: string, url: string): Promise<Reading>;
  /** Whether a row is stored with its details, and need not be opened. */
  isStored(row: InPlaceRow): boolean;
  /** False if the details are no job. */
  store(row: InPlaceRow, html: string, url: string | undefined): Promise<boolean>;
  /** False if the rows say all that there is. */
  opensRows: boolean;
  /** Turns that take from the budgets. The rest of those is left for the jobs. */
  mostPaidTurns: number;
};

export type Walked = {
  links: Link[];
  /** The titles of the rows that lead to a job, and how many of those have no link. */
  titles: Set<string>;
  pressed: number;
  /** The markup of the rows that lead nowhere: the first view's last, and all that follow it. */
  bareRows: string[];
  route: BrowserRoute;
  /** Set when rows are missing. */
  shortfall?: { gap: Gap; reason: string };
  /** The list ended as lists do, and not as one might that has broken down. */
  hasSureEnd: boolean;
};

const MOST_TURNS = 2000;
const MOST_LINKS = 20_000;

/** A noticeboard is given up after this many views in a row with no job. */
const MOST_BARREN_VIEWS = 20;

/** Rows are pressed no more once this many in a row have not opened: at the start, and later. */
const MOST_SHUT_ROWS = { untried: 3, proven: 10 };

/** A list that counts its own rows may include some that it never shows. */
const ENOUGH_OF_ROW_COUNT = 0.9;

const ROW_SCORE = 0.8;
const NO_JOB_ADDRESS = /log[io]n|sign-?in|passport|register/i;

/** Reads a list from its first view to its last, and opens the rows that have no link. */
export class ListWalk {
  private readonly links = new Map<string, Link>();
  private readonly seenKeys = new Set<string>();
  private readonly timesSaid = new Map<string, number>();
  private readonly titles = new Set<string>();
  private readonly bareRows: string[] = [];
  private readonly opener: RowOpener;
  private readonly counts = { rows: 0, pressed: 0, shut: 0, shutInARow: 0, barrenViews: 0, paidTurns: 0 };
  private length: { pageCount: number | null; rowCount: number | null } = { pageCount: null, rowCount: null };

  constructor(
    private readonly list: OpenList,
    private readonly tools: WalkTools,
    private readonly remembered: BrowserRoute | undefined,
  ) {
    this.opener = new RowOpener(list, tools, remembered?.rows);
  }

  /** Whatever goes wrong after the first view, it gives what it has by then. */
  async run(view: View, reading: Reading): Promise<Walked> {
    const end = await this.walk(view, reading).catch((error: unknown) =>
      error instanceof CutShort ? error : new CutShort('failed', messageOf(error)),
    );

    const { titles, bareRows, counts, list, opener } = this;
    const rows = opener.way ?? (counts.pressed > 0 ? this.remembered?.rows : undefined);
    return {
      links: [...this.links.values()],
      titles,
      pressed: counts.pressed,
      bareRows,
      route: {
        by: 'browser',
        turns: [...list.worked],
        rows: rows ?? (counts.shut > 0 ? 'nothing' : undefined),
      },
      shortfall: this.shortfallAt(end),
      hasSureEnd: counts.rows > 0 && (end !== 'tried' || this.length.pageCount !== null),
    };
  }

  private async walk(first: View, firstReading: Reading): Promise<End> {
    const { list, counts } = this;
    const isLinked = (href: string): boolean => this.links.get(pageUrl(href)?.href ?? '')?.cue === 'pager';

    for (let [view, reading] = [first, firstReading]; ; ) {
      const from = await this.take(view, reading);
      if (counts.rows === 0 && ![...this.links.values()].some(isEntry)) return 'no-way';

      const turned = await list.turn(from, (next) => this.ifNew(next), isLinked);
      // Only now are the numbers known to be a pager's.
      if (turned === 'tried' || list.isPaged) this.notePageCount(lastPageOn(from.screen));
      if (typeof turned === 'string') return turned;

      ({ view, reading } = turned);
      if (list.tab.step.asked > 0) counts.paidTurns++;
      const limit = this.limitReached();
      if (!limit) continue;

      await this.take(view, reading);
      if (list.turns.length + 1 === this.length.pageCount) return 'last-page';
      throw limit;
    }
  }

  private notePageCount(least: number): void {
    if (least > (this.length.pageCount ?? 0)) this.length = { ...this.length, pageCount: least };
  }

  private limitReached(): CutShort | undefined {
    const { counts, links, list, tools } = this;
    if (counts.paidTurns >= tools.mostPaidTurns && this.opener.way !== 'in-place')
      return new CutShort('budget', 'the rest of the budget is left for its jobs');
    if (counts.barrenViews >= MOST_BARREN_VIEWS)
      return new CutShort('limit', `${MOST_BARREN_VIEWS} pages in a row showed no job`);
    if (list.turns.length >= MOST_TURNS || links.size >= MOST_LINKS)
      return new CutShort('limit', `it goes on past ${MOST_TURNS} pages or ${MOST_LINKS} links`);
    return undefined;
  }

  private async ifNew(view: View): Promise<{ view: View; reading: Reading } | undefined> {
    const reading = await this.tools.read(await this.list.tab.markup(), view.url);
    if (reading.blocked && view.rows.length === 0)
      throw new CutShort('failed', 'a login, captcha or outage page stood in for the next');

    const hasNewRow = view.rows.some(({ key }) => !this.seenKeys.has(key));
    const hasNewLink = reading.links.some(
      (link) => (isEntry(link) || link.cue === 'article') && !this.links.has(link.url),
    );
    return hasNewRow || hasNewLink ? { view, reading } : undefined;
  }

  /** Takes in a view's links and rows. @returns the same place in the list, once its rows have been opened */
  private async take(view: View, { links, scripted }: Reading): Promise<View> {
    const { counts, list } = this;
    const isFirst = list.turns.length === 0;
    const fresh = links.filter(({ url, cue }) => !this.links.has(url) && (isFirst || cue !== 'pager'));
    for (const link of fresh) this.links.set(link.url, link);
    if (isFirst && scripted) this.length = scripted;

    // On a new page, a row that says what an earlier one did is another job.
    const isNewPage = list.isPaged && !this.seenKeys.has(view.rows[0]?.key ?? '');
    const rows = view.rows.filter(({ key, url }) => !this.seenKeys.has(key) || (isNewPage && !url));
    const jobs = rows.filter(({ isJob }) => isJob);
    for (const { key } of rows) this.seenKeys.add(key);
    counts.rows += rows.length;
    counts.barrenViews = jobs.length > 0 || fresh.some(isEntry) ? 0 : counts.barrenViews + 1;

    for (const row of jobs) if (row.url) this.addLink(row, row.url);
    const bare = jobs.filter(({ url }) => !url);
    if (bare.length === 0) return view;

    const elements = bare.slice(isFirst ? -1 : 0).map(({ element }) => element);
    if (counts.pressed === 0) this.bareRows.push(...(await list.tab.markupOf(view.screen, elements)));
    return this.tools.opensRows ? this.openRows(view, bare) : view;
  }

  private async openRows(view: View, rows: Row[]): Promise<View> {
    const { counts, opener } = this;
    const mayPress = (): boolean =>
      counts.shutInARow < (counts.pressed > 0 ? MOST_SHUT_ROWS.proven : MOST_SHUT_ROWS.untried);

    opener.enter(view);
    const shut: Array<[Row, InPlaceRow]> = [];
    for (const row of rows) {
      const known = this.identify(row);
      const isOpen = this.tools.isStored(known) || (mayPress() && (await this.open(row, known)));
      if (isOpen) this.notePressed(row);
      else shut.push([row, known]);
    }

    // The first row's details may have been on show from the start, so that pressing it changed nothing.
    const [first] = shut;
    const isWorthRetry = first && first[0] === rows[0] && opener.way === 'in-place' && mayPress();
    const isMended = isWorthRetry && (await this.open(...first));
    if (isMended) this.notePressed(first[0]);
    counts.shut += shut.length - (isMended ? 1 : 0);

    const after = await opener.leave();
    // A row that has unfolded says more than it did.
    if (opener.way === 'in-place') for (const { key } of after.rows) this.seenKeys.add(key);
    return after;
  }

  private identify({ key, title, element }: Row): InPlaceRow {
    const times = (this.timesSaid.get(key) ?? 0) + 1;
    this.timesSaid.set(key, times);
    return { id: `${key} ${times}`, title, listedOn: dayIn(element.text, title) };
  }

  private async open(row: Row, known: InPlaceRow): Promise<boolean> {
    const opened = await this.opener.open(row.key);
    let isOpen = false;
    if (opened?.html !== undefined) isOpen = await this.tools.store(known, opened.html, opened.url);
    else if (opened && !NO_JOB_ADDRESS.test(new URL(opened.url).pathname)) {
      // Rows that all lead to one address have handed their job over in some other way.
      const earlier = this.links.get(opened.url);
      isOpen = !earlier || earlier.text === row.title || !this.titles.has(earlier.text);
      if (isOpen) this.addLink(row, opened.url);
    }
    this.counts.shutInARow = isOpen ? 0 : this.counts.shutInARow + 1;
    return isOpen;
  }

  private notePressed({ title }: Row): void {
    this.counts.pressed++;
    this.titles.add(title);
  }

  /** A card's link is judged by its title, not by all that the card says. */
  private addLink({ title, element }: Row, url: string): void {
    const listedOn = this.links.get(url)?.listedOn ?? dayIn(element.text, title);
    this.links.set(url, { url, text: title, cue: 'job', score: ROW_SCORE, listedOn });
    this.titles.add(title);
  }

  private shortfallAt(end: End | CutShort): Walked['shortfall'] {
    const { pressed, shut } = this.counts;
    const { pageCount } = this.length;
    const read = this.list.turns.length + 1;
    const cut = end instanceof CutShort ? end : this.endedEarly(end, read);
    if (cut) {
      const total = pageCount !== null && pageCount >= read ? pageCount : null;
      const reason = `Only ${read} of the list's ${total === null ? '' : `${total} `}pages could be read: ${cut.message}`;
      return { gap: { kind: 'pages', read, total, cause: cut.by }, reason };
    }

    if (pressed === 0 || shut === 0) return undefined;
    const total = pressed + shut;
    return { gap: { kind: 'jobs', read: pressed, total }, reason: `${shut} of ${total} rows opened no job` };
  }

  private endedEarly(end: End, read: number): CutShort | undefined {
    const { pageCount, rowCount } = this.length;
    const entries = [...this.links.values()];
    if (end === 'last-page' || end === 'linked' || entries.some(({ cue }) => cue === 'pager'))
      return undefined;

    const rows = Math.max(this.counts.rows, entries.filter(isEntry).length);
    const isShort =
      (rowCount !== null && rows < rowCount * ENOUGH_OF_ROW_COUNT) ||
      ((rowCount === null || (end === 'tried' && rows < rowCount)) && read < (pageCount ?? 0));
    return isShort
      ? new CutShort('failed', 'nothing more appeared, though it says that there is more')
      : undefined;
  }
}

function isEntry({ cue }: Link): boolean {
  return cue === 'job' || cue === 'kin';
}
