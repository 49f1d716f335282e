import { all, any, between, type Condition, not } from '../analysis/condition.ts';
import {
  dayNumber,
  employerTerm,
  facetTerm,
  LISTED_FACET_NAMES,
  type ListedFacet,
  OPEN,
} from '../analysis/facets.ts';
import type { SearchRequest } from '../request.ts';
import { matchOf } from './match.ts';
import { areaOf, placeCondition } from './places.ts';
import type { Criterion, Query } from './query.ts';

/** A condition that one field of a request sets. */
export type Filter = { field: keyof SearchRequest; condition: Condition };

/** All that a search asks of a posting. The filters are kept apart, so that each can be left out in turn. */
export type Conditions = { match: Condition; filters: Filter[] };

export function stillOpen(now: Date): Condition {
  // The store closes a posting a little after its deadline; searches need not wait for that.
  return all([OPEN, not(between('deadline', undefined, now.getTime()))]);
}

/** Today is the first of the days. */
export function postedWithin(days: number, now: Date): Condition {
  return between('postedDay', dayNumber(now.getTime()) - days + 1);
}

/** The `city` of a request may be a province or a district too, in any spelling. */
export function hasValue(facet: ListedFacet, value: string | number): Condition {
  const area = facet === 'city' ? areaOf(String(value)) : null;
  return any([facetTerm(facet, value), ...(area ? [placeCondition(area)] : [])]);
}

/** The criteria that were typed where they could have been chosen from this facet. */
export function typedFor(facet: ListedFacet, { places, criteria }: Query): Criterion[] {
  return facet === 'city' ? places : criteria.filter(({ kind }) => kind === facet);
}

/** Chosen and typed values are alternatives (上海, 深圳), but two that overlap narrow each other (安徽, 合肥). */
function anyValue(facet: ListedFacet, chosen: string[], typed: Criterion[]): Condition {
  const apart = chosen.filter((value) => !typed.some(({ overlaps }) => overlaps?.(value)));
  const narrowed = typed.map(({ condition, overlaps }) => {
    const within = chosen.filter((value) => overlaps?.(value)).map((value) => hasValue(facet, value));
    return within.length > 0 ? all([condition, any(within)]) : condition;
  });
  return any([...apart.map((value) => hasValue(facet, value)), ...narrowed]);
}

export function facetsInUse(request: SearchRequest): ListedFacet[] {
  return LISTED_FACET_NAMES.filter((facet) => request[facet].length > 0);
}

function filtersOf(query: Query, request: SearchRequest, now: Date): Filter[] {
  const { payMin, payMax, days, company, notCompany, closed } = request;
  const filters = facetsInUse(request).map(
    (field): Filter => ({
      field,
      condition: anyValue(field, request[field].map(String), typedFor(field, query)),
    }),
  );

  if (payMin) filters.push({ field: 'payMin', condition: between('payTop', payMin) });
  if (payMax !== undefined) filters.push({ field: 'payMax', condition: between('payFloor', 0, payMax) });
  if (days) filters.push({ field: 'days', condition: postedWithin(days, now) });
  if (company) filters.push({ field: 'company', condition: employerTerm(company) });
  if (notCompany.length > 0)
    filters.push({ field: 'notCompany', condition: not(any(notCompany.map(employerTerm))) });
  if (!closed) filters.push({ field: 'closed', condition: stillOpen(now) });
  return filters;
}

/** The query stands for the request's `q`. What it says of a facet that is in use joins that facet's filter. */
export function conditionsOf(query: Query, request: SearchRequest, now: Date): Conditions {
  const filtered = facetsInUse(request).flatMap((facet) => typedFor(facet, query));
  return { match: matchOf(query, filtered), filters: filtersOf(query, request, now) };
}

export function meeting({ match, filters }: Conditions, except?: Filter['field']): Condition {
  return all([match, ...filters.filter(({ field }) => field !== except).map(({ condition }) => condition)]);
}
