import { LRUCache } from 'lru-cache';
import { createFormatter, createTranslator, type Locale, type useTranslations } from 'next-intl';
import { getLocale, getNow, getTimeZone } from 'next-intl/server';
import { cache } from 'react';
import { type SourceNamer, sourceNamer } from '../../../lib/settings/source-names.ts';
import { listSeeds } from '../../../lib/store/settings/seeds.ts';
import type { Store } from '../../../lib/store/store.ts';
import { MESSAGES } from '../../_i18n/messages.ts';
import { store } from '../../_server/services.ts';

/** What it takes to put a posting into the visitor's language. */
export type Words = {
  t: ReturnType<typeof useTranslations<'seeker'>>;
  format: ReturnType<typeof createFormatter>;
  locale: Locale;
  now: Date;
  sourceName: SourceNamer;
};

/** Kept for the process. next-intl's own last for one request, which then parses every message again. */
const languages: Partial<Record<Locale, Pick<Words, 't' | 'format'>>> = {};

/** A renamed seed shows a moment late, and no page has to read them all. */
const seedNames = new LRUCache<Store, SourceNamer>({
  max: 1,
  ttl: 1000,
  fetchMethod: async (database) => sourceNamer(await listSeeds(database)),
});

export const getWords = cache(async (): Promise<Words> => {
  const locale = await getLocale();
  const timeZone = await getTimeZone();
  languages[locale] ??= {
    t: createTranslator({ locale, timeZone, messages: MESSAGES[locale], namespace: 'seeker' }),
    format: createFormatter({ locale, timeZone }),
  };
  return {
    ...languages[locale],
    locale,
    now: await getNow(),
    sourceName: await seedNames.forceFetch(await store()),
  };
});
