import { groupBy } from '../group-by.ts';

export type Spelling = { url: string; text: string };

/** The time or a random number, added so that no cache answers. */
const CACHE_BUSTER = /^_?(t|ts|time|timestamp|r|rn|rnd|rand|random)=(1\d{9}(\d{3})?|0?\.\d{6,})$/i;

/** Too long to be a page number, and no date. */
const OPAQUE_VALUE = /^(?!20\d\d-?\d\d-?(\d\d)?$).{6,}$/;
const IDENTIFIER_NAME = /(id|no|code|num|number|name|slug)$/i;
const LINKS_THAT_NEED_NO_MORE_PROOF = 3;

/** Links that point at the title beside them. */
const POINTER = /^$|详[情细]|查看|更多|申请|投递|more|detail|apply|view/i;

function partsOf(url: string): { path: string; pairs: string[]; fragment: string } {
  const [, path = '', query = '', fragment = ''] = /^([^?]*)(?:\?([^#]*))?(.*)$/s.exec(url) ?? [];
  return { path, pairs: query.split('&').filter(Boolean), fragment };
}

function nameOf(pair: string): string {
  return pair.split('=', 1)[0] ?? '';
}

/** An address without the parameters that change from one visit to the next. */
export function stableUrlOf(url: string, volatile: ReadonlySet<string>): string {
  const { path, pairs, fragment } = partsOf(url);
  const kept = pairs.filter((pair) => !volatile.has(nameOf(pair)) && !CACHE_BUSTER.test(pair));
  if (kept.length === pairs.length) return url;
  return `${path}${kept.length > 0 ? '?' : ''}${kept.join('&')}${fragment}`;
}

/** The parameters to which one spelling of a link gives other values than the next. */
function changedPairs(before: string, after: string): string[] {
  const earlier = new Set(partsOf(before).pairs);
  return partsOf(after).pairs.filter((pair) => !earlier.has(pair));
}

function shapeOf({ url, text }: Spelling): string {
  const { path, pairs } = partsOf(url);
  return JSON.stringify([text, path, pairs.map(nameOf)]);
}

/** Each link that has taken the place of an earlier one with its text, path and parameter names. */
function replacements(earlier: Spelling[], now: Spelling[]): Array<{ url: string; changed: string[] }> {
  const [earlierUrls, urls] = [earlier, now].map((links) => new Set(links.map(({ url }) => url)));
  const left = groupBy(
    earlier.filter(({ url }) => url.includes('?') && !urls?.has(url)),
    shapeOf,
  );
  return now.flatMap((link) => {
    const candidates = earlierUrls?.has(link.url) ? [] : (left.get(shapeOf(link)) ?? []);
    const [changed] = candidates
      .map(({ url }) => changedPairs(url, link.url))
      .sort((a, b) => a.length - b.length);
    return changed?.length ? [{ url: link.url, changed }] : [];
  });
}

/**
 * The parameters that two readings of one page show to be no part of its links' identity: they changed
 * while the links' texts did not, and the links can be told apart without them.
 */
export function findVolatileParameters(
  earlier: Spelling[],
  now: Spelling[],
): Array<{ url: string; name: string }> {
  const byNames = groupBy(replacements(earlier, now), ({ changed }) => changed.map(nameOf).join('&'));
  return [...byNames.values()].flatMap((links) => {
    const [{ url, changed }] = links;
    const names = new Set(changed.map(nameOf));
    if (namesakes(now, (link) => stableUrlOf(link, names)).has(url)) return [];

    const areOpaque = changed.every((pair) => OPAQUE_VALUE.test(pair.slice(nameOf(pair).length + 1)));
    const distinct = new Set(links.map((link) => stableUrlOf(link.url, names))).size;
    const mayIdentify = distinct === 1 && [...names].some((name) => IDENTIFIER_NAME.test(name));
    const isProven = distinct >= LINKS_THAT_NEED_NO_MORE_PROOF || (areOpaque && !mayIdentify);
    return isProven ? [...names].map((name) => ({ url, name })) : [];
  });
}

/** The links of one page that would share a stable address with a link of another title, and so must keep their own. */
export function namesakes(links: Spelling[], stableOf: (url: string) => string): Set<string> {
  const groups = [...groupBy(links, ({ url }) => stableOf(url)).values()].filter((group) => {
    const titles = new Set(group.map(({ text }) => text).filter((text) => !POINTER.test(text)));
    return titles.size > 1;
  });
  return new Set(groups.flat().map(({ url }) => url));
}
