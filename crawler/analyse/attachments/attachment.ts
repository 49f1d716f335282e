import { InputError } from '../../../lib/input-error.ts';
import { type Draft, stated } from '../../../lib/posting/draft.ts';
import { checkPositionCount, positionsInTable } from '../../../lib/posting/position-table.ts';
import type { PostingFields } from '../../../lib/posting/posting.ts';
import { readDraft } from '../../../lib/posting/read-draft.ts';
import { asBuffer, type Container, containerOf } from '../../../lib/tables/container.ts';
import { refusingDamage } from '../../../lib/tables/table-error.ts';
import { scorePage } from '../../../lib/topic/score.ts';
import type { Topic } from '../../../lib/topic/topic.ts';
import { analyse } from '../analyse.ts';
import type { Analysis, Resource } from '../analysis.ts';
import { findArticle } from '../article/article.ts';
import { noticePostings } from '../notice.ts';
import { parsePage } from '../page/parse.ts';
import { sectionedPositions } from '../positions/sections.ts';
import { asPage } from './as-page.ts';
import type { Block } from './blocks.ts';
import { readBlocks } from './read-blocks.ts';

/** A table's caption is among the last few paragraphs above it. */
const CAPTION_REACH = 3;
const ROWS_SCORED = 50;
const LONGEST_MESSAGE = 80;

/** The kinds that are a document whatever their name or content type says. */
const DOCUMENTS: ReadonlySet<Container | null> = new Set([
  'zip',
  'ole',
  'pdf',
  'rar',
  '7z',
  'xml-spreadsheet',
]);
const OFFICE_MARK = /^X-Document-Type: Work|<html[^>]*urn:schemas-microsoft-com:office:(?:excel|word)/im;
const OFFICE_MARK_WITHIN_BYTES = 2048;
const SPREADSHEET_NAME = /\.(?:xlsx?|et|[ct]sv)$/i;
const SPREADSHEET_TYPE = /excel|spreadsheetml/i;

/** The content type that a file's name implies, where that bears on how it is read. */
export function contentTypeOf(fileName: string): string | null {
  return SPREADSHEET_NAME.test(fileName) ? 'application/vnd.ms-excel' : null;
}

/** Whether these bytes are a file to read with `analyseAttachment`. HTML is one only if it is given as a spreadsheet. */
export function isAttachment(bytes: Uint8Array, contentType: string | null = null): boolean {
  const container = containerOf(bytes);
  return DOCUMENTS.has(container) || container === 'mhtml' || SPREADSHEET_TYPE.test(contentType ?? '');
}

/**
 * The positions in a notice's attachment: the rows of its tables, or else the sections of its text.
 * @throws InputError for a file that is damaged, of another kind or past a limit, and for a page in its place
 */
export async function readAttachment(bytes: Uint8Array): Promise<Draft[]> {
  const blocks = await readBlocks(bytes);
  const tabled = tabledPositions(blocks);
  if (tabled.length > 0) return tabled;
  if (!DOCUMENTS.has(containerOf(bytes)) && !isSavedByOffice(bytes)) throw standIn(blocks);

  const page = { url: null, anchorText: '', fetchedAt: new Date(0), ...asPage(blocks) };
  return sectionedPositions(findArticle(parsePage(page), '')).drafts;
}

/** Word and Excel name themselves at the top of the HTML and MHTML that they save. */
function isSavedByOffice(bytes: Uint8Array): boolean {
  return OFFICE_MARK.test(asBuffer(bytes).toString('latin1', 0, OFFICE_MARK_WITHIN_BYTES));
}

/** A captcha, a login or an error that was served for the file. A short one is its own best explanation. */
function standIn(blocks: Block[]): InputError {
  const words = [...new Set(blocks.flat(2))].join(' ').replace(/\s+/g, ' ').trim();
  const quote = words && words.length <= LONGEST_MESSAGE ? `: "${words}"` : '';
  return new InputError(`a web page with no table of positions came in place of the file${quote}`);
}

/** Reads a file that no notice links, and that must therefore speak for itself. */
export async function analyseAttachment(resource: Resource, topic: Topic): Promise<Analysis> {
  const { body, contentType } = resource;
  const isSavedPage =
    containerOf(body) === 'mhtml' && !isSavedByOffice(body) && !SPREADSHEET_TYPE.test(contentType ?? '');
  return isSavedPage ? analyseSavedPage(resource, topic) : analyseDocument(resource, topic);
}

/** A page that shows nothing itself may have its job in a frame, which is saved with it. */
async function analyseSavedPage(resource: Resource, topic: Topic): Promise<Analysis> {
  const { pagesInMhtml } = await import('../../../lib/tables/mhtml.ts');
  const [page, ...frames] = await refusingDamage(() => pagesInMhtml(resource.body));
  if (!page) throw new InputError('the file holds no web page; save the page again');

  const url = resource.url ?? page.url;
  const own = analyse({ ...resource, ...page, url }, topic);
  for (const frame of own.kind === 'other' ? frames : []) {
    const framed = analyse({ ...resource, ...frame, url }, topic);
    if (framed.kind === 'posting') return framed;
  }
  return own;
}

async function analyseDocument(resource: Resource, topic: Topic): Promise<Analysis> {
  const blocks = await readBlocks(resource.body);
  const positions = tabledPositions(blocks);
  const prose = analyse({ ...resource, ...asPage(blocks) }, topic);
  if (positions.length === 0) return prose;

  const { url, anchorText: anchor, fetchedAt } = resource;
  const title = positions[0]?.announcement ?? prose.title;
  const body = positions
    .slice(0, ROWS_SCORED)
    .map(({ description }) => description)
    .join('\n');
  const [notice] = prose.postings;
  const postings = notice
    ? noticePostings(draftOf(notice), positions, fetchedAt)
    : positions.map((position) => readDraft({ ...position, url: url ?? undefined }, fetchedAt));
  return {
    ...prose,
    kind: 'posting',
    title,
    ...scorePage({ title, headings: '', anchor, body }, topic),
    postings,
    needsBrowser: false,
    blocked: false,
  };
}

/** The text around a document's tables, as the notice that their positions belong to. */
function draftOf(notice: PostingFields): Draft {
  const { url, company, postedAt, deadline, description } = notice;
  return {
    ...stated({ url, company, postedAt, deadline, description }),
    title: notice.announcement ?? notice.title,
  };
}

function tabledPositions(blocks: Block[]): Draft[] {
  const positions = blocks.flatMap((block, index) => {
    if (typeof block === 'string') return [];
    const above = blocks
      .slice(Math.max(0, index - CAPTION_REACH), index)
      .filter((other) => typeof other === 'string');
    return positionsInTable([...above.map((paragraph) => [paragraph]), ...block]);
  });
  checkPositionCount(positions.length);
  return positions;
}
