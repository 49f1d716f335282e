import { hash, randomUUID } from 'node:crypto';
import { Meilisearch, MeilisearchApiError } from 'meilisearch';
import { z } from 'zod';
import { INDEX_GENERATION } from '../store/indexing.ts';
import { readSetting, writeSetting } from '../store/settings.ts';
import type { Store } from '../store/store.ts';
import { readVocabularyText } from '../store/vocabulary.ts';
import { segmenterName } from '../text/segmenter.ts';
import { parseLexicon } from '../text/vocabulary.ts';
import { type EngineAddress, LIVE_INDEX } from './engine.ts';

/** Raise it when the same posting would give another document, or the index needs other settings. */
const ANALYSER_VERSION = 3;

const CHECK_TIMEOUT_MS = 10_000;

/** The id of the one document that is no posting. It says what the index was built from, and is swapped with it. */
export const STAMP_ID = 'stamp';

export type Recipe = { lexicon: string[]; stamp: string };

/** Has the index rebuilt from the database, beside the live one. */
export async function requestReindex(store: Store): Promise<void> {
  await store.write((tx) => writeSetting(tx, INDEX_GENERATION, randomUUID()));
}

/** What the index should be built from. `undefined` for a database that has never been indexed. */
export async function readRecipe(store: Store): Promise<Recipe | undefined> {
  const generation = await readSetting(store.db, INDEX_GENERATION, z.string());
  if (!generation) return undefined;

  const lexicon = parseLexicon((await readVocabularyText(store)).lexicon);
  const stamp = hash('sha1', JSON.stringify([ANALYSER_VERSION, generation, segmenterName(), lexicon]));
  return { lexicon, stamp };
}

export function connect({ url, key }: EngineAddress, timeout?: number): Meilisearch {
  // A compressed reply takes some 40 ms longer to arrive.
  const requestInit = { headers: { 'Accept-Encoding': 'identity' } };
  return new Meilisearch({ host: url, apiKey: key, timeout, requestInit });
}

export async function liveStamp(client: Meilisearch): Promise<string | undefined> {
  try {
    return (await client.index(LIVE_INDEX).getDocument<{ stamp: string }>(STAMP_ID)).stamp;
  } catch (error) {
    if (error instanceof MeilisearchApiError && error.cause?.code.endsWith('_not_found')) return undefined;
    throw error;
  }
}

/** False while a rebuild is due or under way, and while Meilisearch does not answer. */
export async function isIndexCurrent(store: Store, engine: EngineAddress): Promise<boolean> {
  const recipe = await readRecipe(store);
  const stamp = await liveStamp(connect(engine, CHECK_TIMEOUT_MS)).catch(() => undefined);
  return recipe !== undefined && recipe.stamp === stamp;
}
