import { EMAIL, PHONE } from '../../../../lib/posting/fields/contact.ts';
import { normaliseInPlace } from '../../../../lib/text/normalise.ts';

export type Run = { text: string; href?: string };

/** Chinese text runs on straight after an address, so one ends at the first character that is not ASCII. */
const WEB_ADDRESS = /(?:https?:\/\/|(?<![\w.@-])www\.)[a-z\d][\w.~:/?#@!$&*+=%,-]*/gi;
const SENTENCE_END = '.,:?!';

/** It would read as more digits of the number after it. */
const COUNTRY_CODE = /\+86/g;

export function phoneHref(phone: string): string {
  return `tel:${phone.replace(/\D/g, '')}`;
}

export function emailHref(address: string): string {
  return `mailto:${address.split('@').map(encodeURIComponent).join('@')}`;
}

type Link = { start: number; length: number; href: string };

function webLinks(text: string): Link[] {
  return [...text.matchAll(WEB_ADDRESS)].flatMap(({ 0: found, index }) => {
    let { length } = found;
    while (SENTENCE_END.includes(found.charAt(length - 1))) length--;
    const href = found.slice(0, length).replace(/^www\./i, 'http://$&');
    return URL.canParse(href) ? { start: index, length, href } : [];
  });
}

function contactLinks(text: string): Link[] {
  const folded = normaliseInPlace(text).replace(COUNTRY_CODE, '   ');
  const find = (pattern: RegExp, hrefOf: (found: string) => string): Link[] =>
    [...folded.matchAll(pattern)].map(({ 0: found, index }) => ({
      start: index,
      length: found.length,
      href: hrefOf(found),
    }));
  return [...find(EMAIL, emailHref), ...find(PHONE, phoneHref)];
}

/** A line in runs, with every character kept. Web addresses, e-mail addresses and phone numbers have an `href`. */
export function withLinks(text: string): Run[] {
  const runs: Run[] = [];
  let at = 0;
  for (const { start, length, href } of [...webLinks(text), ...contactLinks(text)].sort(
    (a, b) => a.start - b.start,
  )) {
    if (start < at) continue;
    runs.push({ text: text.slice(at, start) }, { text: text.slice(start, start + length), href });
    at = start + length;
  }
  return [...runs, { text: text.slice(at) }].filter((run) => run.text);
}
