import { toSimplified } from '../text/normalise.ts';
import type { Keyword, Topic } from './topic.ts';

/** The parts of a page that keywords are looked for in. `anchor` is the text of the link that led to it. */
type PageText = { title: string; headings: string; anchor: string; body: string };

/** What one keyword added to the page's points, or took from them. */
export type KeywordShare = { term: string; share: number };

export type PageScore = {
  /** From 0 to 1. */
  relevance: number;
  /** The keywords that were found, the most telling first. */
  shares: KeywordShare[];
};

/** What a keyword's first, second and third mention in each part are worth. More add nothing, so stuffing fails. */
const MENTION_WORTH: ReadonlyArray<[keyof PageText, number[]]> = [
  ['title', [3]],
  ['headings', [1.5]],
  ['anchor', [2]],
  ['body', [1, 0.5, 0.25]],
];

/** The points at which relevance is one half. */
const HALF_RELEVANCE_POINTS = 40;

const LATIN_LETTER = /[a-z]/;

export function scorePage(text: PageText, { keywords }: Topic): PageScore {
  const parts = MENTION_WORTH.map(([part, worth]) => ({ text: comparable(text[part]), worth }));

  const shares: KeywordShare[] = [];
  let points = 0;
  for (const keyword of keywords) {
    const term = comparableTerm(keyword);
    let mentions = 0;
    for (const part of parts) mentions += worthOfMentions(term, part.text, part.worth);
    if (mentions === 0) continue;

    const share = mentions * keyword.weight;
    shares.push({ term: keyword.term, share });
    points += share;
  }

  return {
    relevance: points > 0 ? points / (points + HALF_RELEVANCE_POINTS) : 0,
    shares: shares.sort((a, b) => Math.abs(b.share) - Math.abs(a.share)),
  };
}

function comparable(text: string): string {
  return toSimplified(text.toLowerCase());
}

const comparableTerms = new WeakMap<Keyword, string>();

function comparableTerm(keyword: Keyword): string {
  if (!comparableTerms.has(keyword)) comparableTerms.set(keyword, comparable(keyword.term));
  return comparableTerms.get(keyword) as string;
}

function worthOfMentions(term: string, text: string, worth: number[]): number {
  let total = 0;
  let found = 0;
  let at = term ? text.indexOf(term) : -1;
  while (at >= 0 && found < worth.length) {
    if (!isInsideWord(text, at, at + term.length)) total += worth[found++] ?? 0;
    at = text.indexOf(term, at + term.length);
  }
  return total;
}

/** `intern` is not found in `internet`. */
function isInsideWord(text: string, start: number, end: number): boolean {
  const joins = (at: number): boolean =>
    LATIN_LETTER.test(text[at - 1] ?? '') && LATIN_LETTER.test(text[at] ?? '');
  return joins(start) || joins(end);
}
