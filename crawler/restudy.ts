import type { PageRecord } from '../lib/crawl/page-record.ts';
import { unpackSource } from '../lib/crawl/source.ts';
import type { StoredPage } from '../lib/store/pages/sources.ts';
import type { Study, StudyTask } from './analyse/study.ts';
import type { AnalysisPool } from './analysis-pool.ts';

export type Rescored = { page: PageRecord; study: Study };

export function storedTask({ page, source }: StoredPage): StudyTask {
  const [body = new Uint8Array(), ...attachments] = unpackSource(source);
  const { url, address, anchorText, listedOn, fetchedAt } = page;
  const resource = {
    url: address ?? url,
    body,
    contentType: source.contentType,
    anchorText,
    listedOn,
    posters: source.posters,
    fetchedAt: fetchedAt ?? new Date(),
  };
  return { resource, attachments };
}

/** A page that cannot be read now is left out, and so stays as it was. */
export async function restudy(pages: StoredPage[], analysts: AnalysisPool): Promise<Rescored[]> {
  const studies = pages.map((stored) =>
    analysts.study(storedTask(stored)).then(
      (study) => [{ page: stored.page, study }],
      () => [],
    ),
  );
  return (await Promise.all(studies)).flat();
}
