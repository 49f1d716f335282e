import type { Snapshot } from '../../../lib/crawl/snapshot.ts';
import { InputError, messageOf } from '../../../lib/errors/input-error.ts';
import type { Draft } from '../../../lib/posting/draft.ts';
import { readPlatformJob } from '../../reader/read-record.ts';
import type { PageReading } from '../../reader/reading.ts';
import { smartRecruitersFormat } from './adapters/smartrecruiters.ts';
import { zhipinFormat } from './adapters/zhipin.ts';
import type { Format, PlatformJob } from './platform.ts';
import { PLATFORMS, recognise } from './recognise.ts';
import { jsonOf, readBatch } from './replies.ts';

const FORMATS = [...PLATFORMS.flatMap(({ formats }) => formats), smartRecruitersFormat, zhipinFormat];

function jobsIn(reply: unknown, format: Format): PlatformJob[] {
  if (format.batch.safeParse(reply).success) {
    const { jobs, misfit } = readBatch(format, reply);
    if (misfit && jobs.length > 0) throw misfit;
    return jobs.filter(({ isNoJob }) => !isNoJob);
  }

  const single = format.job.safeParse(reply).data ?? format.detail?.safeParse(reply).data;
  return single?.title ? [{ ...single, id: single.id ?? '', title: single.title }] : [];
}

function draftsIn(reply: unknown, url: string | null): Draft[] {
  const board = url ? recognise(url, '')?.board : undefined;
  for (const format of FORMATS) {
    const jobs = jobsIn(reply, format);
    const list = board?.lists.find((each) => each.format === format);
    if (jobs.length > 0)
      return jobs.map((job) => ({ ...job, url: job.url ?? (job.id && list?.urlOf?.(job)) }));
  }

  if (FORMATS.some(({ batch }) => batch.safeParse(reply).data?.records.length === 0)) return [];
  throw new InputError('This JSON is no job list or job of a known platform (docs/crawling.md lists them)');
}

/**
 * The jobs in a platform's reply, which is known by its form. Throws `InputError`.
 * The jobs' own addresses follow from the snapshot's, which is the board's or the request's.
 */
export function readSavedReply({
  body,
  url,
  fetchedAt,
}: Snapshot): Pick<PageReading, 'kind' | 'relevance' | 'postings' | 'links'> {
  try {
    const postings = draftsIn(jsonOf(body), url).map((draft) => readPlatformJob(draft, fetchedAt));
    return { kind: postings.length > 0 ? 'posting' : 'list', relevance: 1, postings, links: [] };
  } catch (error) {
    throw new InputError(messageOf(error), { cause: error });
  }
}
