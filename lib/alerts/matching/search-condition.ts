import type { Condition } from '../../search/analysis/condition.ts';
import { conditionsOf, meeting } from '../../search/query/filters.ts';
import type { Query } from '../../search/query/query.ts';
import type { SearchRequest } from '../../search/request.ts';

/**
 * What the search asks of a posting on this day. That it is still open is left out: that changes by the
 * moment, and is asked once of each posting instead.
 */
export function conditionOf(query: Query, request: SearchRequest, now: Date): Condition {
  return meeting(conditionsOf(query, { ...request, closed: true }, now));
}
