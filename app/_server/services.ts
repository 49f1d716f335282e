import { type Config, readConfig } from '../../lib/config.ts';
import type { EngineAddress } from '../../lib/search/engine.ts';
import { createSearcher, type Searcher } from '../../lib/search/searcher.ts';
import { openStore } from '../../lib/store/open.ts';
import type { Store } from '../../lib/store/store.ts';

type Services = { config?: Config; store?: Promise<Store>; searcher?: Searcher };

/** Next.js bundles this module more than once, and reloads it in development; the process needs one of each. */
const holder = globalThis as { zhisouServices?: Services };
holder.zhisouServices ??= {};
const services = holder.zhisouServices;

export function config(): Config {
  services.config ??= readConfig();
  return services.config;
}

/** A store that failed to open is tried again by the next request. */
export function store(): Promise<Store> {
  services.store ??= openStore(config()).catch((error) => {
    services.store = undefined;
    throw error;
  });
  return services.store;
}

export function engine(): EngineAddress {
  const { MEILI_URL: url, MEILI_MASTER_KEY: key } = config();
  if (!url) throw new Error('MEILI_URL is not set; start the web server with `zhisou start`');
  return { url, key };
}

export async function searcher(): Promise<Searcher> {
  if (services.searcher) return services.searcher;

  const database = await store();
  services.searcher ??= createSearcher(engine(), database);
  return services.searcher;
}

/** Known by name, since the searcher may have come from another bundle, with its own copy of the class. */
export function isSearchUnavailable(error: unknown): error is Error {
  return error instanceof Error && error.name === 'SearchUnavailableError';
}
