import { Agent, request } from 'undici';
import type { Condition } from './analysis/condition.ts';
import type { Row } from './analysis/document.ts';
import { POSTING } from './analysis/facets.ts';
import { TERM_FORMAT } from './analysis/terms.ts';
import { SearchUnavailableError } from './result.ts';

export type EngineAddress = { url: string; key?: string };

export const INDEX_PREFIX = 'zhisou-postings-';
export const LIVE_INDEX = `${INDEX_PREFIX}${TERM_FORMAT}`;

const SEARCH_TIMEOUT_MS = 10_000;
const LONGEST_REASON = 200;

const isTerm = (condition: Condition): condition is number => typeof condition === 'number';

function toFilter(condition: Condition): string {
  if (isTerm(condition)) return `terms=${condition}`;
  if ('field' in condition) return `${condition.field} ${condition.from} TO ${condition.to}`;
  if ('not' in condition) return `(NOT ${toFilter(condition.not)})`;
  if ('all' in condition) return `(${condition.all.map(toFilter).join(' AND ') || toFilter(POSTING)})`;
  return condition.any.every(isTerm)
    ? `terms IN [${condition.any}]`
    : `(${condition.any.map(toFilter).join(' OR ')})`;
}

export const ORDERS = {
  date: ['freshness:desc'],
  seen: ['seen:desc', 'freshness:desc'],
  pay: ['payTop:desc', 'payFloor:desc', 'freshness:desc'],
  deadline: ['deadline:asc', 'freshness:desc'],
  talk: ['talk:asc'],
};

/** Without a limit, a question only counts. */
type Question = {
  where: Condition;
  order?: keyof typeof ORDERS;
  offset?: number;
  limit?: number;
  facets?: string[];
};

type Answer = { total: number; rows: Row[]; facets: Record<string, Record<string, number>> };

/** Puts questions to the live index in one round trip, and gives an answer for each. */
export type Ask = <const Questions extends Question[]>(
  questions: Questions,
) => Promise<{ [Index in keyof Questions]: Answer }>;

type Reply = {
  results: Array<{ estimatedTotalHits: number; hits: Row[]; facetDistribution?: Answer['facets'] }>;
  code?: string;
  message?: string;
};

const UNAVAILABLE = {
  down: 'Meilisearch is not answering; try again in a moment',
  building: 'The search index is being built; try again in a moment',
};

/** Searches skip Meilisearch's client: its `fetch`, which Next.js wraps again, takes as long as a search. */
export function createAsk({ url, key }: EngineAddress): Ask {
  const dispatcher = new Agent({ headersTimeout: SEARCH_TIMEOUT_MS, bodyTimeout: SEARCH_TIMEOUT_MS });
  const headers = { 'content-type': 'application/json', authorization: `Bearer ${key ?? ''}` };

  async function ask(questions: Question[]): Promise<Answer[]> {
    if (questions.length === 0) return [];
    const queries = questions.map(({ where, order, offset, limit = 0, facets }) => ({
      indexUid: LIVE_INDEX,
      filter: [toFilter(POSTING), toFilter(where)],
      sort: order && ORDERS[order],
      offset,
      limit,
      facets,
    }));

    const body = JSON.stringify({ queries });
    const { results, code, message } = await request(`${url}/multi-search`, {
      dispatcher,
      method: 'POST',
      headers,
      body,
    })
      .then((response) => response.body.json() as Promise<Reply>)
      .catch((cause: unknown) => {
        throw new SearchUnavailableError(UNAVAILABLE.down, { cause });
      });
    if (code === 'index_not_found') throw new SearchUnavailableError(UNAVAILABLE.building);
    if (!results)
      throw new SearchUnavailableError(
        `Meilisearch refused the search: ${message?.slice(0, LONGEST_REASON)}`,
      );

    // With filters alone nothing is estimated: the total is the size of a set.
    return results.map(({ estimatedTotalHits, hits, facetDistribution = {} }) => ({
      total: estimatedTotalHits,
      rows: hits,
      facets: facetDistribution,
    }));
  }
  return ask as Ask;
}
