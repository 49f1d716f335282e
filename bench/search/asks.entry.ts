// Usage: node dist/bench/search/asks.entry.js ASKS_FILE JUDGE_MODULE JOBS DATA_DIR [--misses] [--api]
// An ask is a JSON line with `q`, `kind` (`keyword`, or else a sentence) and its rule. The module exports
// `meets(record, ask)`, and DATA_DIR holds the imported JOBS.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { withInstance } from '../../cli/instance/with-instance.ts';
import { groupBy } from '../../lib/group-by.ts';
import { isIndexCurrent } from '../../lib/search/indexing/state.ts';
import { DEFAULT_REQUEST } from '../../lib/search/request.ts';
import type { SearchResult } from '../../lib/search/result.ts';
import { createSearcher } from '../../lib/search/searcher.ts';
import { sum } from '../../lib/sum.ts';
import { type RawRecord, readRecords } from '../corpus.ts';
import { whileServing } from '../web/instance.ts';
import { percentile } from '../web/timing.ts';
import { isRelevant } from './judge.ts';
import { QUERY_SETS } from './queries.ts';
import { recordFinder } from './records.ts';

type Ask = { q: string; kind?: string };
type Case = { q: string; set: string; kind?: string; places: number; isRight(record: RawRecord): boolean };
type Search = (q: string) => Promise<SearchResult>;

const PLACES = { sentences: 10, keywords: 20 };
const TIMED_ROUNDS = 3;

const { positionals, values: flags } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: 'boolean' }, api: { type: 'boolean' } },
});
const [asksFile, judgeModule, jobs, dataDir] = positionals;
if (!asksFile || !judgeModule || !jobs || !dataDir) {
  throw new Error('Name a file of asks, the module that judges them, the postings, and their data folder.');
}

const { meets } = (await import(pathToFileURL(judgeModule).href)) as {
  meets(record: RawRecord, ask: Ask): boolean;
};
const records = readRecords(jobs);
const recordOf = recordFinder(records);

const asks = readFileSync(asksFile, 'utf8').trim().split('\n');
const cases: Case[] = [
  ...asks.map((line): Case => {
    const ask = JSON.parse(line) as Ask;
    const set = ask.kind?.startsWith('keyword') ? 'keywords' : 'sentences';
    return { ...ask, set, places: PLACES[set], isRight: (record) => meets(record, ask) };
  }),
  ...Object.entries(QUERY_SETS).flatMap(([name, rules]) =>
    rules.map((rule): Case => {
      const isRight = (record: RawRecord): boolean => isRelevant(rule, record);
      return { q: rule.q, set: `built-in keywords, ${name}`, places: PLACES.keywords, isRight };
    }),
  ),
];

/** An empty place counts as wrong. Where fewer records answer a query, only that many places count. */
function judge({ q, set, places: most, isRight }: Case, result: SearchResult): number[] {
  const places = Math.min(most, records.filter(isRight).length);
  const wrong = result.hits.slice(0, places).filter((hit) => {
    const record = recordOf(hit);
    return !record || !isRight(record);
  });
  const right = Math.min(places, result.hits.length) - wrong.length;

  if (flags.misses && right < places && !set.endsWith('held-out')) {
    const chips = result.chips.map(({ role = '', kind, label }) => `${role} ${kind}:${label}`.trim());
    const titles = new Set(wrong.map(({ title }) => title));
    console.log(`${right}/${places} ${q} (${result.total}) [${chips.join(', ')}] ${[...titles].join(' | ')}`);
  }
  return places > 0 ? [right / places] : [];
}

async function measure(search: Search): Promise<void> {
  const rows = [];
  for (const each of cases) {
    const result = await search(each.q);
    rows.push({ ...each, result, precision: judge(each, result), times: [] as number[] });
  }
  for (let round = 0; round < (flags.api ? TIMED_ROUNDS : 1); round++) {
    for (const { q, times } of rows) {
      const startedAt = performance.now();
      await search(q);
      times.push(performance.now() - startedAt);
    }
  }

  const summaries = [...groupBy(rows, ({ set }) => set)].map(([set, members]) => {
    const precisions = members.flatMap(({ precision }) => precision);
    const times = members.flatMap((member) => member.times);
    return {
      set,
      queries: members.length,
      at: members[0].places,
      precision: (sum(precisions) / precisions.length).toFixed(3),
      empty: members.filter(({ result }) => result.hits.length === 0).length,
      relaxed: members.filter(({ result }) => result.relaxed.length > 0).length,
      'p50 (ms)': percentile(times, 0.5),
      'p95 (ms)': percentile(times, 0.95),
    };
  });
  console.table(summaries);
}

process.env.DATA_DIR = dataDir;
await withInstance(['index'], async ({ store, engine, until }) => {
  await until(() => isIndexCurrent(store, engine()));
  const searcher = createSearcher(engine(), store);
  if (!flags.api) await measure((q) => searcher.search({ ...DEFAULT_REQUEST, q }));
});

if (flags.api) {
  await whileServing({}, (address) =>
    measure(async (q) => {
      const response = await fetch(new URL(`/api/search?${new URLSearchParams({ q })}`, address));
      if (!response.ok) throw new Error(`${q}: ${await response.text()}`);
      return response.json() as Promise<SearchResult>;
    }),
  );
}
