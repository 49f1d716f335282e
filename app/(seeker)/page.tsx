import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import {
  DEFAULT_REQUEST,
  MAX_QUERY_LENGTH,
  parseSearchRequest,
  type SearchRequest,
  toSearchParams,
} from '../../lib/search/request.ts';
import { readProfile, usable } from '../_server/profile-cookie.ts';
import { tallyQuery } from '../_server/query-tally.ts';
import { searcher } from '../_server/services.ts';
import { WaysIn } from './_home/ways-in.tsx';
import { EmptyIndex } from './_search/no-results.tsx';
import { Results } from './_search/results.tsx';
import { SearchBox } from './_search/search-box.tsx';
import { readShortlist } from './_shortlist/shortlist.ts';
import { feedHref, type PageParams, urlParams } from './addresses.ts';
import { Upload } from './image/upload.tsx';
import styles from './page.module.css';
import { Trouble } from './trouble.tsx';

type Props = { searchParams: PageParams };

export async function generateMetadata({ searchParams }: Props): Promise<Metadata> {
  const t = await getTranslations('seeker.search');
  const request = await urlParams(searchParams)
    .then(parseSearchRequest)
    .catch(() => DEFAULT_REQUEST);
  return {
    title: request.q || t('headline'),
    description: t('tagline'),
    alternates: { types: { 'application/atom+xml': feedHref(request) } },
  };
}

export default async function SearchPage({ searchParams }: Props): Promise<ReactNode> {
  const t = await getTranslations('seeker.search');
  const params = await urlParams(searchParams);
  const isFront = params.size === 0;

  let request = { ...DEFAULT_REQUEST, q: params.get('q')?.slice(0, MAX_QUERY_LENGTH) ?? '' };
  let outcome: ReactNode;
  try {
    request = await usable(parseSearchRequest(params));
    outcome = await search(request, params);
  } catch (error) {
    outcome = <Trouble error={error} params={params} />;
  }

  return (
    <>
      <div className={isFront ? styles.front : styles.top}>
        <h1 className={isFront ? undefined : 'visually-hidden'}>{t(isFront ? 'headline' : 'heading')}</h1>
        {isFront && <p>{t('tagline')}</p>}
        <SearchBox
          query={request.q}
          kept={[...toSearchParams({ ...request, q: undefined, page: undefined })]}
          maxLength={MAX_QUERY_LENGTH}
          labels={{
            box: t('heading'),
            placeholder: t('placeholder'),
            submit: t('submit'),
            suggestions: t('suggestions'),
            byImage: t('byImage'),
          }}
        />
      </div>
      {outcome}
      <Upload unseen />
    </>
  );
}

async function search(request: SearchRequest, params: URLSearchParams): Promise<ReactNode> {
  const { search } = await searcher();
  const { hidden } = await readShortlist();
  const notCompany = [...request.notCompany, ...hidden];
  const result = await search({
    ...request,
    notCompany,
    profile: await readProfile(),
    folds: !request.notice,
  });
  const job = params.get('job') || undefined;
  if (!job && !params.has('more')) tallyQuery(request, result.total);

  const isIndexEmpty =
    result.total + result.closestTotal === 0 &&
    (await search({ ...DEFAULT_REQUEST, closed: true, size: 1 })).total === 0;
  if (isIndexEmpty) return <EmptyIndex />;
  return (
    <>
      {params.size === 0 && <WaysIn everywhere={result} />}
      <Results request={request} result={result} job={job} more={params.getAll('more')} />
    </>
  );
}
