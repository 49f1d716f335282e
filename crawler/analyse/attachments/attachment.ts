import { type Draft, stated } from '../../../lib/posting/draft.ts';
import { checkPositionCount, positionsInTable } from '../../../lib/posting/position-table.ts';
import type { PostingFields } from '../../../lib/posting/posting.ts';
import { readDraft } from '../../../lib/posting/read-draft.ts';
import { containerOf } from '../../../lib/tables/container.ts';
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

/** Whether these bytes are an office document or a PDF, whatever their name or content type says. */
export function isAttachment(bytes: Uint8Array): boolean {
  const container = containerOf(bytes);
  return container !== null && container !== 'gzip';
}

/**
 * The positions in a notice's attachment: the rows of its tables, or else the sections of its text.
 * @throws InputError for a file that is damaged, of another kind or past a limit
 */
export async function readAttachment(bytes: Uint8Array): Promise<Draft[]> {
  const blocks = await readBlocks(bytes);
  const tabled = tabledPositions(blocks);
  if (tabled.length > 0) return tabled;

  const page = { url: null, anchorText: '', fetchedAt: new Date(0), ...asPage(blocks) };
  return sectionedPositions(findArticle(parsePage(page), '')).drafts;
}

/** Reads a document that no notice links, and that must therefore speak for itself. */
export async function analyseAttachment(resource: Resource, topic: Topic): Promise<Analysis> {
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
