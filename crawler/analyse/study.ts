import { crc32 } from 'node:zlib';
import { type PackedSource, packSource } from '../../lib/crawl/source.ts';
import { InputError } from '../../lib/input-error.ts';
import type { Draft } from '../../lib/posting/draft.ts';
import { asBuffer } from '../../lib/tables/container.ts';
import type { Topic } from '../../lib/topic/topic.ts';
import { analyse } from './analyse.ts';
import type { Analysis, Resource } from './analysis.ts';
import { analyseAttachment, isAttachment, readAttachment } from './attachments/attachment.ts';
import { noticePostings } from './notice.ts';

/** Excel and Word leave this in the HTML or XML that they save. */
const OFFICE_MARKUP = 'urn:schemas-microsoft-com:office';

export type StudyTask = { resource: Resource; attachments: Uint8Array[] };

/** An analysis, and the rest of the work on a page that is best done off the crawler's own thread. */
export type Study = Omit<Analysis, 'notice' | 'redactedCopy'> & {
  /** Likely position tables. Study the page again with them, and their positions replace the bare notice. */
  attachmentUrls: string[];
  /** Why an attachment could not be read, so that `postings` may lack its positions. */
  attachmentFault: string | null;
  /** The same for pages that show the same jobs; null for a page that shows none. */
  contentKey: number | null;
  source: PackedSource;
};

export async function study({ resource, attachments }: StudyTask, topic: Topic): Promise<Study> {
  const { notice, redactedCopy, ...analysis } = isAttachment(resource.body)
    ? await analyseAttachment(resource, topic)
    : analyse(resource, topic);
  const attached = notice ? await Promise.all(attachments.map(positionsIn)) : [];
  const positions = attached.flatMap((file) => file.positions);
  if (notice && positions.length > 0) {
    analysis.postings = noticePostings(notice.draft, positions, resource.fetchedAt);
    analysis.posterUrls = [];
  }

  return {
    ...analysis,
    attachmentUrls: notice?.attachmentUrls ?? [],
    attachmentFault: attached.find(({ fault }) => fault)?.fault ?? null,
    contentKey: contentKeyOf(analysis),
    source: packSource([redactedCopy ?? resource.body, ...attachments]),
  };
}

/** A notice whose table cannot be read is still a posting. */
async function positionsIn(attachment: Uint8Array): Promise<{ positions: Draft[]; fault: string | null }> {
  try {
    const positions = await readAttachment(attachment);
    const isStandIn = positions.length === 0 && !isDocument(attachment);
    return { positions, fault: isStandIn ? 'a web page or a message came in place of the file' : null };
  } catch (error) {
    if (error instanceof InputError) return { positions: [], fault: error.message };
    throw error;
  }
}

function isDocument(bytes: Uint8Array): boolean {
  return isAttachment(bytes) || asBuffer(bytes).includes(OFFICE_MARKUP);
}

function contentKeyOf({ postings, links, posterUrls }: Omit<Analysis, 'notice'>): number | null {
  if (posterUrls?.length) return crc32(posterUrls.join());

  const [first] = postings;
  if (first) return crc32(`${first.title} ${first.company} ${first.cities} ${first.description}`);

  const jobs = links.filter(({ cue }) => cue === 'job');
  return jobs.length > 0 ? crc32(jobs.map(({ url }) => url).join()) : null;
}
