// Usage: node dist/bench/web/pages.entry.js DATA_DIR [PATTERN]
// Times every public page, route, feed and export, or those whose names match PATTERN.
// DATA_DIR is a copy of a data folder with real postings: fictional ones and an admin are added to it.
// With DATABASE_URL, they are added to that database.
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { newSecret } from '../../lib/auth/credentials.ts';
import { groupBy } from '../../lib/group-by.ts';
import type { Posting } from '../../lib/posting/posting.ts';
import type { SearchResult } from '../../lib/search/result.ts';
import { writeCrawlSchedule } from '../../lib/store/crawls/crawls.ts';
import { openStore } from '../../lib/store/open.ts';
import { allPostings } from '../../lib/store/postings/postings.ts';
import { migrate } from '../../lib/store/schema/migrate.ts';
import { profileNumbered } from '../eligibility/profiles.ts';
import { addBusySeason, type Season } from './busy-season.ts';
import { whileServing } from './instance.ts';
import { type Headers, signIn, timeRequests } from './timing.ts';

type Sample = Season & { count: number; postings: Posting[]; employers: string[] };
type Case = { paths: string[]; headers?: Headers; bodies?: object[] };

const REQUESTS_A_CASE = 20;
const MOST_SAVED = 190;
const MOST_HIDDEN = 50;
const BROAD_QUERIES = ['工程师', '经理', '工作', '负责', '销售', '北京', '本科', '人', 'a', '专员 助理 主管'];

const [folder, pattern = ''] = process.argv.slice(2);
if (!folder) throw new Error('Name a copy of a data folder.');
const DATA_DIR = resolve(folder);
const DATABASE_URL = process.env.DATABASE_URL;
const ADMIN_PASSWORD = newSecret();
const METRICS_TOKEN = newSecret();

/** The inputs come from the postings themselves: some from all over the store, and the biggest employers. */
async function prepare(): Promise<Sample> {
  await migrate({ DATA_DIR, DATABASE_URL });
  const store = await openStore({ DATA_DIR, DATABASE_URL });
  await writeCrawlSchedule(store, 0);
  const season = await addBusySeason(store, new Date());

  const companies: Array<string | null> = [];
  const postings: Posting[] = [];
  for await (const batch of allPostings(store)) {
    companies.push(...batch.map(({ company }) => company));
    postings.push(...batch.filter(({ announcement }) => !announcement).slice(0, 2));
  }
  await store.close();

  const employers = [...groupBy(companies, String).values()]
    .sort((a, b) => b.length - a.length)
    .flatMap(([company]) => company ?? []);
  return { ...season, count: companies.length, postings, employers };
}

function casesOf(sample: Sample, everything: SearchResult, admin: Headers): Record<string, Case> {
  const { postings, employers, month } = sample;
  const turns = Array.from({ length: REQUESTS_A_CASE }, (_, turn) => turn);
  const over = <Input>(inputs: Input[], pathOf: (input: Input) => string): Case => ({
    paths: turns.map((turn) => pathOf(inputs[turn % inputs.length] as Input)),
  });
  const repeat = (path: string, headers?: Headers): Case => ({ ...over([path], String), headers });
  const param = (name: string, value: string): string => `${name}=${encodeURIComponent(value)}`;

  const titles = postings.map(({ title }) => title);
  const lastPage = Math.floor(everything.total / everything.hits.length);
  const manyFacets = (['city', 'major', 'education', 'experience'] as const)
    .flatMap((facet) => everything.facets[facet].slice(0, 10).map(({ value }) => param(facet, value)))
    .join('&');
  const searches: Record<string, [string[], (input: string) => string]> = {
    'no query': [[''], String],
    'broad query': [BROAD_QUERIES, (q) => param('q', q)],
    'a whole title': [titles, (q) => param('q', q)],
    '200 characters': [postings.map(({ description }) => description), (q) => param('q', q.slice(0, 200))],
    'last pages': [turns.map((turn) => String(lastPage - turn)), (page) => `page=${page}`],
    'broad query, page 200': [BROAD_QUERIES, (q) => `${param('q', q)}&page=200`],
    'many facets': [BROAD_QUERIES, (q) => `${param('q', q)}&${manyFacets}`],
    '100 by pay': [BROAD_QUERIES, (q) => `${param('q', q)}&size=100&sort=pay`],
  };
  const searchCases = Object.entries({
    'search page': '/',
    'search API': '/api/search',
    feed: '/feed.xml',
  }).flatMap(([route, path]) =>
    Object.entries(searches).map(([name, [inputs, queryOf]]) => [
      `${route}, ${name}`,
      over(inputs, (input) => `${path}?${queryOf(input)}`),
    ]),
  );

  const saved = (count: number): Headers => ({
    cookie: `saved=${postings
      .slice(0, count)
      .map(({ id }) => id)
      .join('.')}`,
  });
  const hidden = Buffer.from(employers.slice(0, MOST_HIDDEN).join('\n')).toString('base64url');
  const suggestions = (typed: string): string => `/api/suggest?${param('q', typed)}`;
  const employerPage = (company: string): string => `/employer?${param('company', company)}`;

  const profiled = {
    cookie: `profile=${Buffer.from(JSON.stringify(profileNumbered(2))).toString('base64url')}`,
  };
  const notice = `/notices/${sample.noticeKey}`;
  const resumeOf = ({ title, description }: Posting): string =>
    `本科 求职意向：${title}\n${description.slice(0, 2000)}`;

  return {
    ...Object.fromEntries(searchCases),
    'match, a profile': {
      ...repeat('/api/match'),
      bodies: turns.map((turn) => ({ profile: profileNumbered(turn) })),
    },
    'match, a résumé': {
      ...repeat('/api/match'),
      bodies: postings.map((posting) => ({ resume: resumeOf(posting) })),
    },
    'search page, what one may apply for': {
      ...over(BROAD_QUERIES, (q) => `/?eligible=true&${param('q', q)}`),
      headers: profiled,
    },
    'search page, a job beside it': over(postings, ({ id, title }) => `/?${param('q', title)}&job=${id}`),
    'profile page': repeat('/profile', profiled),
    'notice of 20,000': over(turns, (turn) => `${notice}?page=${turn * 30 + 1}`),
    'notice of 20,000, filtered': {
      ...over(['财务', '杭州', '法学'], (q) => `${notice}?eligible=true&${param('q', q)}`),
      headers: profiled,
    },
    'notice of 20,000, as a workbook': { paths: [`/export.xlsx?notice=${sample.noticeKey}`] },
    list: repeat(`/lists/${sample.listId}`),
    'list, for its admin': repeat(`/admin/lists/${sample.listId}`, admin),
    'review desk': {
      ...over(
        ['', 'doubt=grave', 'doubt=pay&days=7', 'status=all&page=900', 'status=held'],
        (query) => `/admin/review?${query}`,
      ),
      headers: admin,
    },
    overview: repeat('/admin', admin),
    'search page, 50 hidden employers': repeat('/?q=工程师', { cookie: `hidden=${hidden}` }),
    'suggestions, one character': over(titles, (title) => suggestions(title.slice(0, 1))),
    'suggestions, half a title': over(titles, (title) => suggestions(title.slice(0, title.length / 2))),
    'suggestions, pinyin': over(['sh', 'xiao', 'kuaiji', 'gongc', 'ch'], suggestions),
    posting: over(postings, ({ id }) => `/jobs/${id}`),
    'posting, in a notice of 20,000': { paths: sample.positionIds.slice(0, 5).map((id) => `/jobs/${id}`) },
    'employer, biggest': over(employers.slice(0, 5), employerPage),
    'employer, smallest': over(employers.slice(-REQUESTS_A_CASE), employerPage),
    'calendar, this month': repeat('/calendar'),
    'calendar, 3,000 events': repeat(`/calendar?month=${month}`),
    'saved, 10 jobs': repeat('/saved', saved(10)),
    'saved, full': repeat('/saved', saved(MOST_SAVED)),
    'saved, full, as CSV': repeat('/saved/jobs.csv', saved(MOST_SAVED)),
    'saved, full, as a calendar': repeat('/saved/deadlines.ics', saved(MOST_SAVED)),
    'alert, new': over(titles, (q) => `/alerts?${param('q', q)}`),
    'alert, managed': repeat(`/alerts/${sample.alertToken}`),
    health: repeat('/api/health'),
    OpenAPI: repeat('/api/openapi.json'),
    metrics: repeat('/metrics', { authorization: `Bearer ${METRICS_TOKEN}` }),
    'admin status': repeat('/api/admin/status', admin),
    'export of every posting': { paths: ['/api/admin/export/postings.csv'], headers: admin },
  };
}

async function measure(origin: string, sample: Sample): Promise<void> {
  const search = async (query = ''): Promise<SearchResult> =>
    (await fetch(`${origin}/api/search?${query}`)).json();
  while ((await search('closed=true')).total !== sample.count) await sleep(1000);

  const cases = casesOf(sample, await search(), await signIn(origin, ADMIN_PASSWORD));
  const rows = [];
  for (const [name, { paths, headers, bodies }] of Object.entries(cases)) {
    const urls = paths.map((path) => origin + path);
    if (new RegExp(pattern).test(name)) rows.push({ name, ...(await timeRequests(urls, headers, bodies)) });
  }
  console.log(`${sample.count} postings`);
  console.table(rows);
}

const sample = await prepare();
await whileServing({ DATA_DIR, ADMIN_PASSWORD, METRICS_TOKEN }, (origin) => measure(origin, sample));
