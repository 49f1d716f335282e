import { hash, randomUUID } from 'node:crypto';
import { Meilisearch, MeilisearchApiError } from 'meilisearch';
import { z } from 'zod';
import type { Taxonomy } from '../../occupations/taxonomy.ts';
import { INDEX_GENERATION } from '../../store/search/indexing.ts';
import { readTaxonomy } from '../../store/search/taxonomy.ts';
import { readVocabularyText } from '../../store/search/vocabulary.ts';
import { readSetting, writeSetting } from '../../store/settings/settings.ts';
import type { Store } from '../../store/store.ts';
import { segmenterName } from '../../text/segmenter.ts';
import { parseLexicon } from '../../text/vocabulary.ts';
import { DOUBTS_INDEX, type Doubt, type EngineAddress, LIVE_INDEX, showsDamage } from '../engine.ts';

/** Raise it when the same posting would give another document, or the index needs other settings. */
const ANALYSER_VERSION = 6;

const CHECK_TIMEOUT_MS = 10_000;

/** The id of the one document that is no posting. It says what the index was built from, and is swapped with it. */
export const STAMP_ID = 'stamp';

export type IndexDefinition = { lexicon: string[]; taxonomy: Taxonomy; stamp: string };

/** Has the index rebuilt from the database, beside the live one. */
export async function requestReindex(store: Store): Promise<void> {
  await store.write((tx) => writeSetting(tx, INDEX_GENERATION, randomUUID()));
}

/** What the index should be built from. `undefined` for a database that has never been indexed. */
export async function readIndexDefinition(store: Store): Promise<IndexDefinition | undefined> {
  const generation = await readSetting(store.db, INDEX_GENERATION, z.string());
  if (!generation) return undefined;

  const lexicon = parseLexicon((await readVocabularyText(store)).lexicon);
  const taxonomy = await readTaxonomy(store);
  const sources = [ANALYSER_VERSION, generation, segmenterName(), lexicon, taxonomy.digest];
  return { lexicon, taxonomy, stamp: hash('sha1', JSON.stringify(sources)) };
}

export function connect({ url, key }: EngineAddress, timeout?: number): Meilisearch {
  // A compressed reply takes some 40 ms longer to arrive.
  const requestInit = { headers: { 'Accept-Encoding': 'identity' } };
  return new Meilisearch({ host: url, apiKey: key, timeout, requestInit });
}

function unlessNotFound(error: unknown): undefined {
  if (error instanceof MeilisearchApiError && error.cause?.code.endsWith('_not_found')) return undefined;
  throw error;
}

/** Whether an error that Meilisearch's client threw, or that a task ended in, comes of damaged data. */
export function isDamage(error: unknown): boolean {
  return error instanceof Error && showsDamage(error.cause);
}

async function gravestDoubt(client: Meilisearch): Promise<Doubt | undefined> {
  const doubts = await client.index(DOUBTS_INDEX).getDocuments<Doubt>().catch(unlessNotFound);
  return doubts?.results.find(({ id }) => id === 'damaged') ?? doubts?.results[0];
}

/** What the live index was built from, and why it is not trusted. One that is missing or damaged has no stamp. */
export async function readLiveIndex(client: Meilisearch): Promise<{ stamp?: string; doubt?: Doubt }> {
  const doubt = await gravestDoubt(client);
  if (doubt?.id === 'damaged') return { doubt };

  const document = await client
    .index(LIVE_INDEX)
    .getDocument<{ stamp: string }>(STAMP_ID)
    .catch(unlessNotFound);
  return { stamp: document?.stamp, doubt };
}

/** A `stale` index serves while its successor is built. `silent` is that of a Meilisearch that does not answer. */
export type IndexCondition = 'current' | 'stale' | 'missing' | 'damaged' | 'silent';

/** Searches can be relied on, though they may lag. */
export function isSound(condition: IndexCondition): boolean {
  return condition === 'current' || condition === 'stale';
}

export async function indexCondition(
  engine: EngineAddress,
  definition?: IndexDefinition,
): Promise<IndexCondition> {
  try {
    const { stamp, doubt } = await readLiveIndex(connect(engine, CHECK_TIMEOUT_MS));
    if (doubt?.id === 'damaged') return 'damaged';
    if (stamp === undefined) return 'missing';
    return !doubt && stamp === definition?.stamp ? 'current' : 'stale';
  } catch (error) {
    return isDamage(error) ? 'damaged' : 'silent';
  }
}

/** False while a rebuild is due or under way, and while Meilisearch does not answer. */
export async function isIndexCurrent(store: Store, engine: EngineAddress): Promise<boolean> {
  return (await indexCondition(engine, await readIndexDefinition(store))) === 'current';
}
