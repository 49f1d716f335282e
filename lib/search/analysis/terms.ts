import { BREAK, hashText } from '../../text/atoms.ts';

/**
 * Everything that a posting can be found by is a number. Meilisearch cannot cut, fold or misread one, and
 * nothing that a visitor types can reach a filter expression as text.
 */
export type Term = number;

/** Raise it when a term changes its meaning, or searches need a new field. An index of another format is never searched. */
export const TERM_FORMAT = 4;

/** Where in a posting a piece of text stands. */
export const ZONES = {
  /** Anywhere. */
  text: 1,
  /** Within a word of the title's main part. */
  role: 2,
  /** Within a word of the title, in brackets. */
  aside: 3,
  /** In the title, across the edge of a word: 车载 in 汽车载重. */
  seam: 4,
  /** In the name of the employer or the notice. */
  name: 5,
} as const;

export type Zone = (typeof ZONES)[keyof typeof ZONES];

const FIRST_HAN = 0x4e00;
const HAN_COUNT = 0x5200;

/**
 * A pair of characters in the text owns this many numbers. The first is its own term, and the others are its triples, by
 * a hash of the third character. So where a pair has a triple, the index needs only that, and finds the pair by range.
 */
const PAIR_SPAN = 64;
const FIRST_HASHED_TERM = 2 ** 35;

/** Hardly a name of a job or a skill runs across these, so the triples around them would be dead weight. */
const LINKS = new Set([...'的和及与等并或有在对为了是以'].map((character) => character.charCodeAt(0)));

function scramble(value: number): number {
  const mixed = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) ^ (mixed >>> 16);
}

/** 48 bits, above every pair's. */
function hashedTerm(kind: number, first: number, second: number): Term {
  const low = scramble(scramble(scramble(kind) ^ first) + second);
  const high = scramble(scramble(scramble(~kind) ^ second) + first);
  return FIRST_HASHED_TERM + (high >>> 16) * 2 ** 32 + (low >>> 0);
}

export function atomTerm(zone: Zone, atom: number): Term {
  return hashedTerm(zone, atom, BREAK);
}

export function pairTerm(zone: Zone, first: number, second: number): Term {
  const row = first - FIRST_HAN;
  const column = second - FIRST_HAN;
  const isHanPair = row >= 0 && row < HAN_COUNT && column >= 0 && column < HAN_COUNT;
  if (isHanPair && zone === ZONES.text) return (row * HAN_COUNT + column) * PAIR_SPAN;
  return hashedTerm(zone, first, second);
}

function tripleTerm(first: number, second: number, third: number): Term {
  return pairTerm(ZONES.text, first, second) + 1 + ((scramble(third) >>> 0) % (PAIR_SPAN - 1));
}

/** The last of the terms in the index that stand for this one: for a pair, that of its triples. */
export function lastTermFor(term: Term): Term {
  return term < FIRST_HASHED_TERM && term % PAIR_SPAN === 0 ? term + PAIR_SPAN - 1 : term;
}

/** In order, which Meilisearch takes a quarter faster, and without those that another stands for. */
export function fewestTerms(terms: Term[]): Term[] {
  const sorted = new Float64Array(terms).sort();
  const kept: Term[] = [];
  sorted.forEach((term, index) => {
    if ((sorted[index + 1] ?? Infinity) > lastTermFor(term)) kept.push(term);
  });
  return kept;
}

/**
 * Adds each word, each pair of neighbours and, in the `text` zone, each triple of characters. A text holds all the terms of
 * any run of its atoms, so what is found never depends on how either was segmented.
 */
export function addTerms(terms: Term[], zone: Zone, atoms: number[]): Term[] {
  let beforeLast = BREAK;
  let last = BREAK;
  let unlinked = 0;
  for (const atom of atoms) {
    if (atom < 0) terms.push(atomTerm(zone, atom));
    if (atom !== BREAK && last !== BREAK) terms.push(pairTerm(zone, last, atom));

    // A pair with a whole word in it is rare enough to need no confirming.
    unlinked = atom <= BREAK || LINKS.has(atom) ? 0 : unlinked + 1;
    if (unlinked >= 3 && zone === ZONES.text) terms.push(tripleTerm(beforeLast, last, atom));
    beforeLast = last;
    last = atom;
  }
  return terms;
}

const LABEL_KIND = 0;

/** A fact about a posting, such as `label('city', '杭州')`. */
export function label(kind: string, value: string | number): Term {
  const text = `${kind}:${value}`;
  return hashedTerm(LABEL_KIND, hashText(text), hashText(text, text.length));
}
