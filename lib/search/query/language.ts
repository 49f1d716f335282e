import { type Taxonomy, taxonomyOf } from '../../occupations/taxonomy.ts';
import { listDivisions } from '../../places/divisions.ts';
import { readTaxonomy } from '../../store/search/taxonomy.ts';
import { readVocabularyText } from '../../store/search/vocabulary.ts';
import type { Store } from '../../store/store.ts';
import { createSegmenter } from '../../text/segmenter.ts';
import { parseVocabulary, type Vocabulary } from '../../text/vocabulary.ts';
import { gapsOf, pinyinOf, slipsOf } from '../analysis/spelling.ts';
import type { Language } from './query.ts';

const FRESH_FOR_MS = 1000;

/** The known words that have each key, in the order they are listed. */
export type WordTable = Map<string, string[]>;

export type SpeltLanguage = Language & {
  byPinyin(): WordTable;
  bySlip(): WordTable;
  byGap(): WordTable;
};

function lazyTable(words: () => string[], keysOf: (word: string) => string[]): () => WordTable {
  let table: WordTable | undefined;
  return () => {
    if (table) return table;
    table = new Map();
    for (const word of new Set(words()))
      for (const key of keysOf(word)) if (key) table.set(key, [...(table.get(key) ?? []), word]);
    return table;
  };
}

export function languageOf(
  { lexicon, synonyms }: Vocabulary,
  taxonomy: Taxonomy = taxonomyOf(),
): SpeltLanguage {
  const words = (): string[] => [...lexicon, ...synonyms.keys()];
  const places = (): string[] => listDivisions().map(({ province, city }) => city ?? province);
  return {
    cut: createSegmenter(lexicon),
    lexicon: new Set(lexicon),
    synonyms,
    taxonomy,
    byPinyin: lazyTable(
      () => [...words(), ...places()],
      (word) => [pinyinOf(word)],
    ),
    bySlip: lazyTable(words, slipsOf),
    byGap: lazyTable(() => [...words(), ...places(), ...taxonomy.words], gapsOf),
  };
}

/** Gives the language as the store has it, at most a second late. */
export function followLanguage(store: Store): () => Promise<SpeltLanguage> {
  let known: { source: string; language: SpeltLanguage; readAt: number } | undefined;

  return async () => {
    const readAt = performance.now();
    if (known && readAt - known.readAt < FRESH_FOR_MS) return known.language;

    const [text, taxonomy] = await Promise.all([readVocabularyText(store), readTaxonomy(store)]);
    const source = JSON.stringify([text, taxonomy.digest]);
    const language = known?.source === source ? known.language : languageOf(parseVocabulary(text), taxonomy);
    known = { source, language, readAt };
    return language;
  };
}
