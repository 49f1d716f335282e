import type { NextRequest } from 'next/server';
import { fitFor } from '../../../lib/eligibility/fit.ts';
import type { Profile } from '../../../lib/eligibility/profile.ts';
import type { Posting } from '../../../lib/posting/posting.ts';
import type { Search } from '../../../lib/search/request.ts';
import { type CellValue, writeTable } from '../../../lib/tables/write-table.ts';
import { download } from '../../_server/download.ts';
import { readProfile } from '../../_server/profile-cookie.ts';
import { limitClient, refusal } from '../../_server/refusal.ts';
import { searchIn } from '../../_server/search-in.ts';
import { searcher } from '../../_server/services.ts';
import { readShortlist } from '../_shortlist/shortlist.ts';
import { dateCell } from '../_wording/dates.ts';
import { factsOf } from '../_wording/facts.ts';
import { verdictOf } from '../_wording/flags.ts';
import { getWords, type Words } from '../_wording/words.ts';
import { MOST_EXPORTED } from './link.tsx';

const ROWS_PER_READ = 500;

const WORDED = [
  'title',
  'company',
  'positionCode',
  'place',
  'pay',
  'education',
  'majors',
  'experience',
  'maxAge',
  'row',
  'tenure',
  'employerType',
  'source',
] as const;
const DATES = ['postedAt', 'opensAt', 'deadline', 'examAt'] as const;
const COLUMNS = [...WORDED, 'headcount', ...DATES, 'announcement', 'url'] as const;

function rowOf(posting: Posting, profile: Profile | undefined, words: Words): CellValue[] {
  const facts = factsOf(posting, [...WORDED], words);
  return [
    ...WORDED.map((column) => facts.find(({ name }) => name === column)?.text ?? null),
    posting.headcount,
    ...DATES.map((column) => dateCell(posting[column])),
    posting.announcement,
    posting.sources[0] ?? null,
    ...(profile ? [verdictOf(fitFor(posting, profile), words).text] : []),
  ];
}

/** The first page is read at once, so that a search that fails gets an error and not a broken file. */
async function workbookOf(search: Search, words: Words): Promise<AsyncGenerator<Uint8Array>> {
  const { t } = words;
  const { list } = await searcher();
  const first = await list({ ...search, page: 1, size: ROWS_PER_READ });

  async function* batches(): AsyncGenerator<CellValue[][]> {
    yield [
      [...COLUMNS.map((name) => t(`posting.fact.${name}`)), ...(search.profile ? [t('fit.title')] : [])],
    ];
    for (let page = 1; (page - 1) * ROWS_PER_READ < Math.min(first.total, MOST_EXPORTED); page++) {
      const { postings } = page === 1 ? first : await list({ ...search, page, size: ROWS_PER_READ });
      yield postings.map((posting) => rowOf(posting, search.profile, words));
    }
    if (first.total > MOST_EXPORTED) yield [[t('export.cut', { count: MOST_EXPORTED, total: first.total })]];
  }
  return writeTable(batches(), 'xlsx');
}

export async function GET({ nextUrl }: NextRequest): Promise<Response> {
  try {
    const { search } = await searchIn(nextUrl.searchParams);
    await limitClient('exports');
    const notCompany = [...search.notCompany, ...(await readShortlist()).hidden];
    // Ranking is for the first pages, and slow for thousands of rows.
    const sort = search.sort === 'relevance' ? 'seen' : search.sort;
    const own = { ...search, sort, notCompany, profile: await readProfile() };
    return download('zhisou-jobs.xlsx', await workbookOf(own, await getWords()));
  } catch (error) {
    return refusal(error);
  }
}
