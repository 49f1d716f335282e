import { groupBy } from '../../group-by.ts';
import { all, any, type Condition, not } from '../analysis/condition.ts';
import {
  isSearchable,
  nameHolds,
  roleHoldsWord,
  textHolds,
  titleHolds,
  titleHoldsWord,
} from '../analysis/holds.ts';
import type { Criterion, Query, Word } from './query.ts';

/** Words that end the names of many different jobs. */
const GENERIC = /^(?:工程师|开发|研发|专员|经理|主管|助理|总监|顾问|人员|技术员|师傅|高级|资深|初级|中级)$/;

export function isGeneric({ text }: Word): boolean {
  return GENERIC.test(text);
}

function spellings({ text, synonyms }: Word): string[] {
  return [text, ...synonyms.filter(isSearchable)];
}

function byParts({ parts }: Word): Condition[] {
  return parts.length > 0 ? [all(parts.map(inTitle))] : [];
}

export function inTitle(word: Word): Condition {
  return any([...spellings(word).map(titleHoldsWord), ...byParts(word)]);
}

function anywhere(word: Word): Condition {
  return any([...spellings(word).map(textHolds), ...byParts(word)]);
}

/**
 * What a posting must satisfy to be found. Criteria of one kind are alternatives (合肥 南京), except pay.
 * @param filtered Criteria to leave out, since a filter has taken them in.
 */
export function matchOf(
  { text, words, exclusions, places, criteria }: Query,
  filtered: Criterion[] = [],
): Condition {
  const own = [...places, ...criteria].filter((criterion) => !filtered.includes(criterion));
  const kinds = groupBy(own, ({ kind }) => kind);
  const conditions = [
    ...words.map(anywhere),
    ...exclusions.map(({ condition }) => not(condition)),
    ...[...kinds].map(([kind, alike]) =>
      (kind === 'pay' ? all : any)(alike.map(({ condition }) => condition)),
    ),
  ];
  const isOnlySymbols = conditions.length + filtered.length === 0 && text.trim() !== '';
  return isOnlySymbols ? any([]) : all(conditions);
}

/** Words that were typed with nothing between them, joined again. */
function runsOf(words: Query['words']): string[] {
  const runs: string[] = [];
  words.forEach(({ text, start }, index) => {
    runs.push(words[index - 1]?.end === start ? `${runs.pop()}${text}` : text);
  });
  return runs;
}

/**
 * Grades of match, best first, in groups that no other consideration may mix. A posting belongs to the first
 * grade that it meets; the last is met by all.
 */
export function gradesOf({ words, criteria }: Query): Condition[][] {
  const preferred = criteria.flatMap((criterion) => criterion.preferred ?? []);
  const preferring = (grades: Condition[]): Condition[] =>
    preferred.length > 0 ? [...grades.map((grade) => all([grade, ...preferred])), ...grades] : grades;

  const rest = all([]);
  if (words.length === 0) return [preferring([rest])];

  const inTitleOrName = (word: Word): Condition => any([inTitle(word), ...spellings(word).map(nameHolds)]);
  const telling = words.filter((word) => !isGeneric(word));
  const someInTitle = any((telling.length > 0 ? telling : words).map(({ text }) => titleHolds(text)));
  const titled = [all(runsOf(words).map(roleHoldsWord)), all(words.map(inTitle))];
  const named = [all(words.map(inTitleOrName))];
  if (telling.length > 0 && telling.length < words.length) named.push(all(telling.map(inTitleOrName)));

  return [preferring(titled), named, [someInTitle, rest]];
}
