import type { Jieba } from '@node-rs/jieba';
import { jiebaDictionary, jiebaObstacle, jiebaWith } from './jieba.ts';
import { MaximumMatcher } from './maximum-matching.ts';
import { normaliseInPlace } from './normalise.ts';
import { unbrokenEnd } from './unbroken.ts';

export const SEGMENTER_NAMES = ['jieba', 'mm'] as const;
export type SegmenterName = (typeof SEGMENTER_NAMES)[number];

/** Cuts normalised text into words, none of the dictionary's longer than `longestWord`. Joined, they are the text. */
export type Segmenter = (text: string, longestWord?: number) => string[];

/** High enough for a lexicon word to beat its parts, too low for it to tear a character from a neighbour. */
const LEXICON_FREQUENCY = 3000;

/** Rarer words are two thirds of the list. Greedy matching is no better for them, and they overflow the CPU's cache. */
const LEAST_FREQUENCY = 11;
const DICTIONARY_WORDS = 105_000;

/** The engine in use: `mm`, our maximum matching, where jieba cannot be used. Loads no dictionary. */
export function segmenterName(): SegmenterName {
  return jiebaObstacle() ? 'mm' : 'jieba';
}

/** jieba takes no longest word, so each has a dictionary of its own. Unknown words are guessed only without one. */
function loadJieba(lexicon: readonly string[]): Segmenter {
  const byLongestWord = new Map<number | undefined, Jieba>();
  return (text, longestWord) => {
    const jieba = byLongestWord.get(longestWord) ?? jiebaWith(lexicon, LEXICON_FREQUENCY, longestWord);
    byLongestWord.set(longestWord, jieba);
    return mendLatin(text, jieba.cut(text, !longestWord));
  };
}

/** Drops the cuts that jieba makes inside C++, Node.js and the like. */
function mendLatin(text: string, pieces: string[]): string[] {
  const words: string[] = [];
  let start = 0;
  let end = 0;
  let mayEndAt = 0;
  for (const piece of pieces) {
    end += piece.length;
    while (mayEndAt < end) mayEndAt = unbrokenEnd(text, mayEndAt);
    if (mayEndAt > end) continue;
    words.push(text.slice(start, end));
    start = end;
  }
  return words;
}

function loadMaximumMatching(lexicon: readonly string[]): Segmenter {
  const matcher = new MaximumMatcher(DICTIONARY_WORDS);
  for (const [, word = '', frequency] of String(jiebaDictionary()).matchAll(/^(\S+) (\d+)/gm)) {
    if (Number(frequency) >= LEAST_FREQUENCY) matcher.add(word, Number(frequency));
  }
  for (const word of lexicon) matcher.add(word, LEXICON_FREQUENCY);
  return (text, longestWord) => matcher.cut(text, longestWord);
}

const LOADERS = { jieba: loadJieba, mm: loadMaximumMatching };

/** A dictionary is large, so each engine holds one lexicon at a time. */
const loaded = new Map<SegmenterName, { lexicon: readonly string[]; cut: Segmenter }>();

/** A segmenter that knows the lexicon's words. The dictionary loads at the first cut. */
export function createSegmenter(lexicon: readonly string[], name = segmenterName()): Segmenter {
  return (text, longestWord) => {
    let engine = loaded.get(name);
    if (engine?.lexicon !== lexicon) {
      const sameWords = engine?.lexicon.join() === lexicon.join();
      engine = { lexicon, cut: engine && sameWords ? engine.cut : LOADERS[name](lexicon) };
      loaded.set(name, engine);
    }
    return engine.cut(text, longestWord);
  };
}

/** The words of any text, in its own characters, without the spaces. */
export function segment(text: string, cut: Segmenter, longestWord?: number): string[] {
  let end = 0;
  return cut(normaliseInPlace(text), longestWord)
    .map(({ length }) => {
      end += length;
      return text.slice(end - length, end).trim();
    })
    .filter(Boolean);
}
