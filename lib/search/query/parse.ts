import { normalise, normaliseInPlace } from '../../text/normalise.ts';
import { any, type Condition } from '../analysis/condition.ts';
import { isSearchable, textHolds } from '../analysis/holds.ts';
import { findCriteria } from './criteria.ts';
import { findPlaces } from './places.ts';
import { blankOut, type Language, type Query, spanOf, withNames } from './query.ts';
import { findWords } from './words.ts';

const QUOTED = '["“”「『]([^"“”」』]*)["“”」』]';
/** A minus that opens a word; but `8k -12k` is a range. */
const MINUS = String.raw`(?<=^|\s)(?!(?<=[\dk千万]\s)-\d+[k千万0])[-−–]`;
const MARKED = new RegExp(`${MINUS}(?:${QUOTED}|([^\\s"“”「『-]\\S*))|${QUOTED}`, 'g');
const REFUSAL = /(?:不要(?!求|学历|(?:工作)?经验)|不想[做干当]|不做|不考虑|排除)([^\s,;。的]+)/g;

/** What an excluded word stands for: its text and, for `-北京` or `-实习`, the field that it names. */
function excluded(text: string, language: Language): Condition {
  const { criteria, rest } = findCriteria(text, text);
  const { places, rest: left } = findPlaces(rest, language);
  const fields = left.trim() ? [] : [...criteria, ...places];
  return any([textHolds(text), ...fields.map(({ condition }) => condition)]);
}

/** Characters that cannot be seen are dropped, and those that grow when normalised (㎡, Ⅱ) are spelled out. */
function tidy(typed: string): string {
  return typed
    .toWellFormed()
    .replace(/\p{Cf}/gu, '')
    .replace(/[\s\p{Cc}]/gu, ' ')
    .replace(/./gu, (character) =>
      normalise(character).length > character.length ? normalise(character) : character,
    );
}

/**
 * Reads a query as people type it. Pure: the same text and language always give the same conditions.
 * @param settledNames Normalised stretches that are names, and so are taken whole, as if in quotes.
 */
export function parseQuery(typed: string, language: Language, settledNames: string[] = []): Query {
  const text = tidy(typed);
  const phrases: Query['words'] = [];
  const exclusions: Query['exclusions'] = [];
  let rest = normaliseInPlace(text);

  for (const match of rest.matchAll(MARKED)) {
    const [, excludedPhrase, excludedWord, phrase] = match;
    const words = (excludedPhrase ?? excludedWord ?? phrase ?? '').trim();
    const span = spanOf(match);
    rest = blankOut(rest, span);
    if (!isSearchable(words)) continue;

    if (phrase) phrases.push({ ...span, text: words, synonyms: [], parts: [] });
    else exclusions.push({ ...span, condition: excludedWord ? excluded(words, language) : textHolds(words) });
  }

  for (const match of rest.matchAll(REFUSAL)) {
    if (!isSearchable(match[1] ?? '')) continue;
    exclusions.push({ ...spanOf(match), condition: excluded(match[1] ?? '', language) });
    rest = blankOut(rest, spanOf(match));
  }

  for (const name of settledNames.toSorted((a, b) => b.length - a.length)) {
    const start = rest.indexOf(name);
    if (start < 0) continue;
    const span = { start, end: start + name.length };
    phrases.push({ ...span, text: name, synonyms: [], parts: [] });
    rest = blankOut(rest, span);
  }

  const { criteria, rest: withoutCriteria } = findCriteria(rest, text);
  const { places, names, rest: plain } = findPlaces(withoutCriteria, language);
  const words = [...phrases, ...findWords(plain, withNames(language, names))];
  const asksNothing = [words, criteria, places, exclusions].every((found) => found.length === 0);
  return {
    text,
    words: asksNothing ? findWords(plain, language, true) : words,
    exclusions,
    places,
    criteria,
  };
}
