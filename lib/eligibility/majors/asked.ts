import { LRUCache } from 'lru-cache';
import { EDUCATION_LEVELS } from '../../posting/posting.ts';
import { allOf, anyOf, doubt, oneOf, type Rule, UNSURE, within } from '../rule.ts';
import {
  DEGREES_OF,
  type Field,
  fieldsNamed,
  fieldsOf,
  idOf,
  isProfessional,
  lineageOf,
  STAGES,
  type Stage,
  wholeOf,
} from './catalogue.ts';
import { type Entry, type MajorList, readMajorLists } from './list.ts';
import { isInSomeCatalogue, type Meaning, meaningOf, professionalKin } from './meaning.ts';

/** The ids of the fields that a list surely takes, and of those that it may. */
type Taken = { sure: string[]; possible: string[] };

/** Thousands of positions share a few hundred lists, and the lists a few thousand entries. */
const rules = new LRUCache<string, Rule>({ max: 2000 });
const entries = new LRUCache<string, Meaning>({ max: 10_000 });

const ENGINEERING = '08';
/** Kinds of major that our catalogue does not mark. */
const UNLISTED_KINDS = /特设|布点|自设/;
const LONG_LIST = 3;

function isWithin(field: Field, wider: Field[]): boolean {
  return lineageOf(field).some(({ id }) => wider.some((each) => each.id === id));
}

/** The largest parts of a field that hold nothing excluded. */
function without(field: Field, excluded: Field[]): Field[] {
  if (isWithin(field, excluded)) return [];
  const isTouched = excluded.some((each) => isWithin(each, [field]));
  return isTouched ? field.children.flatMap((child) => without(child, excluded)) : [field];
}

function narrowed(stage: Stage, entry: Entry): Meaning {
  // The bracket of 学科教学（数学） is part of its name.
  const whole = fieldsNamed(stage, `${entry.name}(${entry.only[0]?.name})`);
  if (whole.length > 0) return { sure: whole, possible: [] };

  const { sure, possible } = meaningOf(stage, entry);
  if (entry.only.length === 0) return { sure, possible };

  const parts = entry.only.map((part) =>
    meaningOf(stage, part).sure.filter((field) => isWithin(field, sure)),
  );
  const isAllKnown = parts.every(({ length }) => length > 0);
  return { sure: parts.flat(), possible: isAllKnown ? [] : [...sure, ...possible] };
}

/** What an exclusion names within an entry's fields. A word that is no major's name stands for those that have it. */
function excludedBy(stage: Stage, exclusion: Entry, covering: Field[]): Field[] {
  const isPart = (field: Field): boolean => isWithin(field, covering);
  const named = meaningOf(stage, exclusion).sure;
  const parts = named.filter((field) => isPart(field) || covering.length > 1);
  if (parts.length > 0 || fieldsNamed(stage, exclusion.name).length > 0) return parts;

  const word = exclusion.name.replace(/类$/, '');
  return word
    ? fieldsOf(stage).filter((field) => field.name.includes(word) && field.parent && isPart(field.parent))
    : [];
}

function covered(stage: Stage, entry: Entry): Meaning {
  const key = `${stage}${JSON.stringify(entry)}`;
  const cached = entries.get(key);
  if (cached) return cached;

  const { sure, possible } = narrowed(stage, entry);
  const excluded = entry.without.flatMap((each) => excludedBy(stage, each, sure));
  const rest = (fields: Field[]): Field[] => fields.flatMap((field) => without(field, excluded));
  const meaning = entry.without.some(({ name }) => UNLISTED_KINDS.test(name))
    ? { sure: [], possible: rest([...sure, ...possible]) }
    : { sure: rest(sure), possible: rest(possible) };
  entries.set(key, meaning);
  return meaning;
}

/** Beside 工学 or 理学, which can only be disciplines, 法学 is one too. In a long list of majors, it is a major. */
function withRanks(stage: Stage, listed: Entry[]): Entry[] {
  const ranksOf = ({ name }: Entry): string[] => fieldsNamed('本科', name).map(({ rank }) => rank);
  const isOfDisciplines = listed.some((entry) => !entry.rank && String(ranksOf(entry)) === 'discipline');
  if (!isOfDisciplines && (stage !== '本科' || listed.length < LONG_LIST)) return listed;

  const rank = isOfDisciplines ? 'discipline' : 'major';
  return listed.map((entry) =>
    ranksOf(entry).includes(rank) ? { ...entry, rank: entry.rank ?? rank } : entry,
  );
}

function takenBy(stage: Stage, listed: Entry[]): Taken {
  const taken: Taken = { sure: [], possible: [] };
  const meanings = withRanks(stage, listed).map((entry) => ({ entry, ...covered(stage, entry) }));
  const namesProfessional = meanings.some(({ sure }) => sure.length > 0 && sure.every(isProfessional));

  for (const { entry, sure, possible } of meanings) {
    // A university may run a major that no catalogue has, and its graduates type its name.
    if (sure.length === 0 && entry.only.length === 0) taken.sure.push(idOf(stage, 'major', entry.name));
    taken.sure.push(...sure.map(({ id }) => id));
    taken.possible.push(...possible.map(({ id }) => id));
    for (const { rank, parent } of [...sure, ...possible]) {
      if (rank === 'major' && parent) taken.possible.push(wholeOf(parent));
    }

    // A province's own catalogue files professional degrees under the academic fields, except in engineering.
    const kin = entry.without.length > 0 ? [] : sure.flatMap(professionalKin).map(({ id }) => id);
    if (!entry.isOwnCode && !namesProfessional) taken.possible.push(...kin);
    if (entry.isOwnCode && entry.rank === 'category' && !entry.code.startsWith(ENGINEERING))
      taken.sure.push(...kin);
  }
  return taken;
}

function ruleOf(part: 'major' | 'bachelorMajor', taken: Taken[]): Rule {
  return anyOf(
    oneOf(part, new Set(taken.flatMap(({ sure }) => sure))),
    doubt(oneOf(part, new Set(taken.flatMap(({ possible }) => possible)))),
  );
}

function studiesAt(stage: Stage): Rule {
  const levels = DEGREES_OF[stage].map((degree) => EDUCATION_LEVELS.indexOf(degree));
  return within('degree', Math.min(...levels), Math.max(...levels));
}

/** A list of which much is in no catalogue may be a sentence that we have misread. */
function leavesDoubt({ entries: listed, isOpen }: MajorList): boolean {
  const unread = listed.filter((entry) => !entry.code && !isInSomeCatalogue(entry));
  return isOpen || unread.length * 3 > listed.length || listed.length === 0;
}

function readRule(cell: string): Rule {
  const lists = readMajorLists(cell);
  if (lists.length === 0) return UNSURE;
  if (lists.every(({ isAny }) => isAny)) return allOf();

  const doubtful = lists.filter(leavesDoubt);
  const taken: Taken[] = [];
  const others: Rule[] = [];
  let lower: Entry[] = [];
  for (const stage of STAGES) {
    const own = lists.filter(({ stages }) => !stages || stages.includes(stage));
    const listed = own.flatMap((list) => list.entries);
    taken.push(takenBy(stage, listed));

    if (own.some(({ isAny }) => isAny)) others.push(studiesAt(stage));
    else if (own.some((list) => doubtful.includes(list)))
      others.push(own[0]?.stages ? doubt(studiesAt(stage)) : UNSURE);
    // Where only a lower degree's majors are listed, one applies with that degree.
    if (own.length === 0 && lower.length > 0) {
      const asBachelor = stage === '研究生' ? ruleOf('bachelorMajor', [takenBy('本科', lower)]) : UNSURE;
      others.push(allOf(studiesAt(stage), asBachelor));
    }
    if (listed.length > 0) lower = listed;
  }
  return anyOf(ruleOf('major', taken), ...others);
}

/** What a folded list of majors asks of the major of a seeker's highest degree. */
export function majorRule(cell: string): Rule {
  const rule = rules.get(cell) ?? readRule(cell);
  rules.set(cell, rule);
  return rule;
}

/** What it asks of the major of their first degree. */
export function bachelorMajorRule(cell: string): Rule {
  const lists = readMajorLists(cell).filter(({ stages }) => !stages || stages.includes('本科'));
  const rule = ruleOf(
    'bachelorMajor',
    lists.map((list) => takenBy('本科', list.entries)),
  );
  return lists.length === 0 || lists.some(leavesDoubt) ? anyOf(rule, UNSURE) : rule;
}
