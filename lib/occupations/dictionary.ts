import { atomsOf, wordAt } from '../text/atoms.ts';
import { type List, sidesOf, type Wording } from './lists.ts';

/** A normalised text, cut once for all the dictionaries that read it. */
export type Passage = { text: string; atoms: number[]; starts: number[] };

export type Sense = { name: string; wording: Wording };

export type Word = {
  senses: Sense[];
  /** The pairs that it is the head of. */
  pairs: Array<{ name: string; modifiers: Set<Word> }>;
  /** Its claim on the characters that another word wants too. */
  weight: number;
};

export type Match = { word: Word; start: number; end: number };

/** `chosen` do not overlap, and are in order. `all` has those inside and across them too. Neither has a denied word. */
export type Matches = { chosen: Match[]; all: Match[] };

type Node = { next?: Map<number, Node>; word?: Word };

/** 无人机 and 非标 are safe: a denial counts only right before a listed word. */
const DENIAL =
  /(?<=(?:(?<![除并南])非|[无没]有?|不是?|[无不]需要?|不[用含做带设打上算]|(?:不|无法|不能)(?:提供|安排|接受|涉及|缴纳|购买|[交缴买])|拒绝)(?:任何|纯)?)/y;

/** In Chinese characters. */
const ENGLISH_WORD_SIZE = 2;
/** A word that means something only in a pair gives way to any other: 财务部 does not hide 财务. */
const HALF_A_PAIR = 0.5;
const LOW_BITS = 0xffff;

export function passageOf(text: string): Passage {
  const starts: number[] = [];
  return { text, atoms: atomsOf(text, starts), starts };
}

function isDenied(text: string, start: number): boolean {
  DENIAL.lastIndex = start;
  return DENIAL.test(text);
}

/** The matches that cover most with the longest words. A tie goes to the later word, as the head does. */
function choose(matches: Match[]): Match[] {
  type Path = { weight: number; match: Match; before?: Path };
  const paths: Path[] = [];

  for (const match of matches.toSorted((a, b) => a.end - b.end)) {
    const before = paths.findLast((path) => path.match.end <= match.start);
    const weight = (before?.weight ?? 0) + match.word.weight;
    if (weight >= (paths.at(-1)?.weight ?? 0)) paths.push({ weight, match, before });
  }

  const chosen: Match[] = [];
  for (let path = paths.at(-1); path; path = path.before) chosen.push(path.match);
  return chosen.reverse();
}

/** Finds a list's words in a text. An English word is found only whole: no Java in JavaScript. */
export class Dictionary {
  private readonly root: Node = {};
  /** By the low bits of an atom, whether a word may begin with it. Most do not, and this is quicker than the map. */
  private readonly mayBegin = new Uint8Array(LOW_BITS + 1);

  /** One for postings leaves out the everyday words, and skips what is denied. */
  constructor(
    list: List,
    private readonly reads: 'postings' | 'queries',
  ) {
    for (const text of list.ignored) this.add(text, true);
    for (const { name, words } of list.entries.values()) {
      for (const [text, wording] of words) {
        if (wording === 'everyday' && reads === 'postings') continue;

        const sides = sidesOf(text);
        const [left = [], heads] = sides.map((side) =>
          side.map((part) => this.add(part, sides.length === 1)),
        );
        const modifiers = new Set(left);
        if (heads) for (const head of heads) head.pairs.push({ name, modifiers });
        else left[0]?.senses.push({ name, wording });
      }
    }
  }

  find({ text, atoms, starts }: Passage): Matches {
    const all: Match[] = [];
    for (let first = 0; first < atoms.length; first++) {
      if (!this.mayBegin[(atoms[first] as number) & LOW_BITS]) continue;
      let node: Node | undefined = this.root;
      for (let last = first; last < atoms.length; last++) {
        const atom = atoms[last] as number;
        node = node.next?.get(atom);
        if (!node) break;
        if (!node.word) continue;

        const lastStart = starts[last] as number;
        const end = lastStart + (atom < 0 ? (wordAt(text, lastStart)?.length ?? 1) : 1);
        all.push({ word: node.word, start: starts[first] as number, end });
      }
    }

    const chosen = choose(all);
    if (this.reads === 'queries') return { chosen, all };

    const denied = chosen.filter(({ start }) => isDenied(text, start));
    if (denied.length === 0) return { chosen, all };

    const struck = new Uint8Array(text.length);
    for (const { start, end } of denied) struck.fill(1, start, end);
    const stands = ({ start }: Match): boolean => struck[start] === 0;
    return { chosen: chosen.filter(stands), all: all.filter(stands) };
  }

  private add(text: string, standsAlone: boolean): Word {
    let node = this.root;
    let size = 0;
    for (const atom of atomsOf(text)) {
      if (size === 0) this.mayBegin[atom & LOW_BITS] = 1;
      node.next ??= new Map();
      const child = node.next.get(atom) ?? {};
      node.next.set(atom, child);
      node = child;
      size += atom < 0 ? ENGLISH_WORD_SIZE : 1;
    }
    node.word ??= { senses: [], pairs: [], weight: HALF_A_PAIR };
    if (standsAlone) node.word.weight = size ** 2;
    return node.word;
  }
}

/** The names that these matches stand for, in order, with repeats. */
export function namesOf(matches: Match[]): string[] {
  return matches.flatMap(({ word }) => word.senses.map(({ name }) => name));
}
