import { Agent, RetryAgent, request } from 'undici';
import { isDiskFull } from '../machine/disk.ts';
import type { Condition } from './analysis/condition.ts';
import type { IndexRow } from './analysis/document.ts';
import { POSTING } from './analysis/facets.ts';
import { lastTermFor, TERM_FORMAT } from './analysis/terms.ts';
import { SearchUnavailableError } from './result.ts';

export type EngineAddress = { url: string; key?: string };

export const INDEX_PREFIX = 'zhisou-postings-';
export const LIVE_INDEX = `${INDEX_PREFIX}${TERM_FORMAT}`;
/** Holds the doubts about the live index. They are kept beside it for every process to see, and go when it is replaced. */
export const DOUBTS_INDEX = `${INDEX_PREFIX}doubts`;

/** An index is `damaged` once it has failed, and `unchecked` if nothing vouches for its files. Either is rebuilt. */
export type Doubt = { id: 'damaged' | 'unchecked'; reason: string };

export const SEARCH_TIMEOUT_MS = 10_000;
const LONGEST_REASON = 200;
const ACCEPTED = 202;
const DOUBT_EVERY_MS = 5000;

/** A busy process may write to a connection that Meilisearch has just closed for being idle. */
const ON_A_CLOSED_CONNECTION = {
  methods: ['POST'],
  errorCodes: ['UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE'],
  statusCodes: [],
  maxRetries: 2,
  minTimeout: 1,
};

function headersFor({ key }: EngineAddress): Record<string, string> {
  return { 'content-type': 'application/json', authorization: `Bearer ${key ?? ''}` };
}

/** Meilisearch calls an error internal when neither the request nor the machine is at fault, which leaves its data. */
export function showsDamage(reply: unknown): boolean {
  const { type, message } = Object(reply) as EngineReply;
  return type === 'internal' && !isDiskFull(message);
}

/** @returns whether Meilisearch took it */
export function raiseDoubt(engine: EngineAddress, { id, reason }: Doubt): Promise<boolean> {
  return request(`${engine.url}/indexes/${DOUBTS_INDEX}/documents`, {
    method: 'POST',
    headers: headersFor(engine),
    headersTimeout: SEARCH_TIMEOUT_MS,
    body: JSON.stringify([{ id, reason: reason.slice(0, LONGEST_REASON).toWellFormed() }]),
  })
    .then(({ statusCode, body }) => body.dump().then(() => statusCode === ACCEPTED))
    .catch(() => false);
}

const isExact = (condition: Condition): boolean =>
  typeof condition === 'number' && lastTermFor(condition) === condition;

function toFilter(condition: Condition): string {
  if (typeof condition === 'number')
    return isExact(condition) ? `terms=${condition}` : `terms ${condition} TO ${lastTermFor(condition)}`;
  if ('field' in condition) return `${condition.field} ${condition.from} TO ${condition.to}`;
  if ('not' in condition) return `(NOT ${toFilter(condition.not)})`;
  if ('all' in condition) return `(${condition.all.map(toFilter).join(' AND ') || toFilter(POSTING)})`;
  return condition.any.every(isExact)
    ? `terms IN [${condition.any}]`
    : `(${condition.any.map(toFilter).join(' OR ')})`;
}

export const ORDERS = {
  date: ['freshness:desc'],
  seen: ['seen:desc', 'freshness:desc'],
  pay: ['payTop:desc', 'payFloor:desc', 'freshness:desc'],
  deadline: ['deadline:asc', 'freshness:desc'],
  talk: ['talk:asc'],
  opening: ['opening:asc'],
  exam: ['exam:asc'],
};

/** Without a limit, a query only counts. */
type IndexQuery = {
  where: Condition;
  order?: keyof typeof ORDERS;
  offset?: number;
  limit?: number;
  facets?: string[];
};

type IndexResult = { total: number; rows: IndexRow[]; facets: Record<string, Record<string, number>> };

/** Runs queries on the live index in one round trip, and gives a result for each. */
export type MultiSearch = <const Queries extends IndexQuery[]>(
  queries: Queries,
) => Promise<{ [Index in keyof Queries]: IndexResult }>;

type EngineReply = {
  results: Array<{ estimatedTotalHits: number; hits: IndexRow[]; facetDistribution?: IndexResult['facets'] }>;
  code?: string;
  type?: string;
  message?: string;
};

const UNAVAILABLE = {
  down: 'Meilisearch is not answering; try again in a moment',
  damaged: 'The search index is damaged, and is being rebuilt; try again in a moment',
  building: 'The search index is being built; try again in a moment',
};

/** Searches skip Meilisearch's client: its `fetch`, which Next.js wraps again, takes as long as a search. */
export function createMultiSearch(engine: EngineAddress): MultiSearch {
  const agent = new Agent({ headersTimeout: SEARCH_TIMEOUT_MS, bodyTimeout: SEARCH_TIMEOUT_MS });
  const dispatcher = new RetryAgent(agent, ON_A_CLOSED_CONNECTION);
  const headers = headersFor(engine);
  let doubtedAt = Number.NEGATIVE_INFINITY;

  /** Damage may show in one search only, so no check but the search itself is sure to meet it. */
  async function refusalOf(reply: EngineReply): Promise<string> {
    const { code, message: reason = '' } = reply;
    if (code === 'index_not_found') return UNAVAILABLE.building;
    if (!showsDamage(reply)) return `Meilisearch refused the search: ${reason.slice(0, LONGEST_REASON)}`;

    if (performance.now() - doubtedAt > DOUBT_EVERY_MS) {
      doubtedAt = performance.now();
      await raiseDoubt(engine, { id: 'damaged', reason });
    }
    return UNAVAILABLE.damaged;
  }

  async function multiSearch(queries: IndexQuery[]): Promise<IndexResult[]> {
    if (queries.length === 0) return [];
    const searches = queries.map(({ where, order, offset, limit = 0, facets }) => ({
      indexUid: LIVE_INDEX,
      filter: [toFilter(POSTING), toFilter(where)],
      sort: order && ORDERS[order],
      offset,
      limit,
      facets,
    }));

    const body = JSON.stringify({ queries: searches });
    const reply = await request(`${engine.url}/multi-search`, {
      dispatcher,
      method: 'POST',
      headers,
      body,
    })
      .then((response) => response.body.json() as Promise<EngineReply>)
      .catch((cause: unknown) => {
        throw new SearchUnavailableError(UNAVAILABLE.down, { cause });
      });
    if (!reply.results) throw new SearchUnavailableError(await refusalOf(reply));

    // With filters alone nothing is estimated: the total is the size of a set.
    return reply.results.map(({ estimatedTotalHits, hits, facetDistribution = {} }) => ({
      total: estimatedTotalHits,
      rows: hits,
      facets: facetDistribution,
    }));
  }
  return multiSearch as MultiSearch;
}
