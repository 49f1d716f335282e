import { hash } from 'node:crypto';
import { FieldError } from '../errors/fault.ts';
import { normalise } from '../text/normalise.ts';
import { Dictionary, passageOf } from './dictionary.ts';
import {
  type List,
  type ListName,
  parseList,
  sidesOf,
  starterText,
  TAXONOMY_LISTS,
  type TaxonomyText,
} from './lists.ts';
import { type Mention, occupationMentions, plainMentions, type TagKind } from './mentions.ts';
import { createTagger, type Tagger } from './tagger.ts';
import { Tree } from './tree.ts';

/** Raise it when the same lists would give a posting other tags. */
const TAGGER_VERSION = 1;

const MAX_TEXT_LENGTH = 100_000;

const LIST_OF: Readonly<Record<TagKind, ListName>> = {
  occupation: 'occupations',
  skill: 'skills',
  benefit: 'benefits',
};

/** Occupations, skills and benefits. Each is known by its name, which is unique within its kind. */
export type Taxonomy = {
  /** Changes whenever a posting's tags might. */
  digest: string;
  /** The lines that an admin has added to those in seeds/. */
  additions: TaxonomyText;
  /** The faults in those lines. A line that was sound when it was saved may name what an upgrade has dropped. */
  faults: FieldError[];
  tag: Tagger;
  /** What a normalised query names, in order. Whether it is wanted or refused is for the caller to read. */
  mentionsIn(text: string): Mention[];
  /** The listed name for a name or one of its words, in any case, width or script. */
  nameOf(kind: TagKind, typed: string): string | undefined;
  /** The occupation, its parent, and so on up to the root; none if it is not listed. */
  lineage(occupation: string): string[];
  /** From 0 to 1, as in `CLOSENESS`. */
  closeness(a: string, b: string): number;
  /** The normalised words by which titles name this occupation and those under it. */
  wordsOf(occupation: string): string[];
  occupationsUsing(skill: string): string[];
  /** Every normalised word of the three lists, to correct slips against. */
  words: string[];
};

function nameIn({ entries }: List, typed: string): string | undefined {
  const word = normalise(typed).trim();
  return (entries.get(word) ?? [...entries.values()].find(({ words }) => words.has(word)))?.name;
}

function plainWordsOf({ entries }: List): string[] {
  return [...entries.values()].flatMap(({ words }) =>
    [...words.keys()].flatMap((word) => sidesOf(word).flat()),
  );
}

function buildTaxonomy(additions: TaxonomyText): Taxonomy {
  const textsOf = (list: ListName): string[] => [starterText(list), additions[list]];
  const occupations = parseList('occupations', textsOf('occupations'));
  const skills = parseList('skills', textsOf('skills'), occupations);
  const benefits = parseList('benefits', textsOf('benefits'));
  // 长白班 holds no 工长 in 普工长白班, and 员工旅游 is no job in tourism.
  occupations.ignored = [...occupations.ignored, ...plainWordsOf(benefits)];
  const lists = { occupations, skills, benefits };

  const tree = new Tree(occupations);
  const uses = new Map(
    [...skills.entries.values()].map(({ name, parent }) => [name, parent ? [parent] : []]),
  );
  const occupationsUsing = (skill: string): string[] => uses.get(skill) ?? [];
  const asked = {
    occupations: new Dictionary(occupations, 'queries'),
    skills: new Dictionary(skills, 'queries'),
    benefits: new Dictionary(benefits, 'queries'),
  };

  return {
    digest: hash('sha1', JSON.stringify([TAGGER_VERSION, TAXONOMY_LISTS.map(textsOf)])),
    additions,
    faults: Object.values(lists).flatMap((list) => list.faults),
    tag: createTagger(lists, tree, occupationsUsing),
    occupationsUsing,
    words: [...new Set(Object.values(lists).flatMap(plainWordsOf))],
    nameOf: (kind, typed) => nameIn(lists[LIST_OF[kind]], typed),
    lineage: (occupation) => tree.lineage(occupation),
    closeness: (a, b) => tree.closeness(a, b),

    mentionsIn(text): Mention[] {
      const passage = passageOf(text);
      return [
        ...occupationMentions(text, asked.occupations.find(passage), tree),
        ...plainMentions('skill', asked.skills.find(passage)),
        ...plainMentions('benefit', asked.benefits.find(passage)),
      ].sort((a, b) => a.start - b.start);
    },

    wordsOf: (occupation) =>
      [...occupations.entries.values()]
        .filter(({ name }) => tree.lineage(name).includes(occupation))
        .flatMap(({ words }) => [...words])
        .filter(([word, wording]) => (wording === 'title' || wording === 'field') && !word.includes('*'))
        .map(([word]) => word),
  };
}

function withDefaults({ occupations = '', skills = '', benefits = '' }: Partial<TaxonomyText>): TaxonomyText {
  return { occupations, skills, benefits };
}

/** For lines that an admin has just written. Throws a `FieldError` that names the list and the line of a fault. */
export function parseTaxonomy(added: Partial<TaxonomyText>): Taxonomy {
  const additions = withDefaults(added);
  const tooLong = TAXONOMY_LISTS.find((list) => additions[list].length > MAX_TEXT_LENGTH);
  if (tooLong)
    throw new FieldError(tooLong, 'tooLong', { words: `may have at most ${MAX_TEXT_LENGTH} characters` });

  const taxonomy = buildTaxonomy(additions);
  if (taxonomy.faults[0]) throw taxonomy.faults[0];
  return taxonomy;
}

let latest: Taxonomy | undefined;

/** The lists in seeds/ with an admin's saved lines after them. Asking for the same again costs nothing. */
export function taxonomyOf(added: Partial<TaxonomyText> = {}): Taxonomy {
  const additions = withDefaults(added);
  if (!latest || TAXONOMY_LISTS.some((list) => latest?.additions[list] !== additions[list])) {
    latest = buildTaxonomy(additions);
  }
  return latest;
}
