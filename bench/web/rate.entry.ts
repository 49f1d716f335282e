// Usage: node dist/bench/web/rate.entry.js JOBS_FOLDER DATA_DIR
// Twenty clients ask the search API, and then the results page, for titles and cities of real postings. No address is repeated.
import { readRecords } from '../corpus.ts';
import { whileServing } from './instance.ts';
import { percentile } from './timing.ts';

const CLIENTS = 20;
const REQUESTS = { warmUp: 300, timed: 600 };
const QUERY_LENGTH = 4;

const [jobs = '', DATA_DIR = ''] = process.argv.slice(2);
const typed = readRecords(jobs).map(({ title, location }, index) =>
  `${index % 2 ? (location ?? '').slice(0, 2) : ''} ${title.slice(0, QUERY_LENGTH)}`.trim(),
);
const queries = [...new Set(typed)].values();

async function rateOf(address: string, requests: number): Promise<{ 'a second': number; 'p95 ms': number }> {
  const times: number[] = [];
  let left = requests;

  async function keepAsking(): Promise<void> {
    while (left-- > 0) {
      const askedAt = performance.now();
      const response = await fetch(`${address}?q=${encodeURIComponent(queries.next().value ?? '')}`);
      await response.arrayBuffer();
      if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
      times.push(performance.now() - askedAt);
    }
  }

  const startedAt = performance.now();
  await Promise.all(Array.from({ length: CLIENTS }, keepAsking));
  const seconds = (performance.now() - startedAt) / 1000;
  return { 'a second': Math.round(requests / seconds), 'p95 ms': percentile(times, 0.95) };
}

await whileServing({ DATA_DIR }, async (origin) => {
  const [api, page] = [`${origin}/api/search`, `${origin}/`];
  for (const address of [api, page]) await rateOf(address, REQUESTS.warmUp);
  console.table({
    'search API': await rateOf(api, REQUESTS.timed),
    'results page': await rateOf(page, REQUESTS.timed),
  });
});
