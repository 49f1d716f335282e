import { crc32 } from 'node:zlib';
import { type PackedSource, packSource } from '../../lib/crawl/source.ts';
import { InputError } from '../../lib/input-error.ts';
import type { Draft } from '../../lib/posting/draft.ts';
import { checkPositionCount } from '../../lib/posting/position-table.ts';
import type { Topic } from '../../lib/topic/topic.ts';
import { analyse } from './analyse.ts';
import type { Analysis, Resource } from './analysis.ts';
import { analyseBlocks, positionsInBlocks } from './attachments/attachment.ts';
import { isAttachment } from './attachments/kinds.ts';
import { noticePostings } from './notice.ts';
import { isTranscript, readTranscript, writeTranscript } from './transcript.ts';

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

/** An attachment that cannot be read cannot be checked for private data either, so nothing of it is kept. */
type Attached = { positions: Draft[]; kept: Uint8Array; fault: string | null };

export async function study({ resource, attachments }: StudyTask, topic: Topic): Promise<Study> {
  const { notice, redactedCopy, ...analysis } = await analyseAny(resource, topic);
  const attached = await readAttached(attachments);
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
    source: packSource([redactedCopy ?? resource.body, ...attached.map(({ kept }) => kept)]),
  };
}

async function analyseAny(resource: Resource, topic: Topic): Promise<Analysis> {
  const { body, contentType } = resource;
  if (!isTranscript(body) && !isAttachment(body, contentType)) return analyse(resource, topic);

  const blocks = await readTranscript(body);
  return { ...analyseBlocks(blocks, resource, topic), redactedCopy: writeTranscript(blocks) };
}

/** A notice whose table cannot be read is still a posting. */
async function readAttached(files: Uint8Array[]): Promise<Attached[]> {
  const attached: Attached[] = [];
  let count = 0;
  for (const file of files) {
    try {
      const blocks = await readTranscript(file);
      const positions = positionsInBlocks(blocks);
      checkPositionCount(count + positions.length);
      count += positions.length;
      attached.push({ positions, kept: writeTranscript(blocks), fault: null });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      attached.push({ positions: [], kept: new Uint8Array(), fault: error.message });
    }
  }
  return attached;
}

function contentKeyOf({ postings, links, posterUrls }: Omit<Analysis, 'notice'>): number | null {
  if (posterUrls?.length) return crc32(posterUrls.join());

  const [first] = postings;
  if (first) return crc32(`${first.title} ${first.company} ${first.cities} ${first.description}`);

  const jobs = links.filter(({ cue }) => cue === 'job');
  return jobs.length > 0 ? crc32(jobs.map(({ url }) => url).join()) : null;
}
