import { namesakes, type Spelling, stableUrlOf } from '../../crawl/volatile-parameters.ts';
import { groupBy } from '../../group-by.ts';
import { findInChunks, insertRows } from '../bulk.ts';
import type { Tables } from '../store.ts';

/** The page that a link means, for a link with a volatile parameter. */
export type Identity = { url: string; stableUrl: string };

const NONE = new Set<string>();

function hostOf(url: string): string {
  return url.split('/', 3)[2] ?? '';
}

async function volatileOn(db: Tables, hosts: string[]): Promise<Map<string, Set<string>>> {
  const rows = await findInChunks(hosts, (chunk) =>
    db.volatileParameter.findMany({ where: { host: { in: chunk } } }),
  );
  const byHost = [...groupBy(rows, ({ host }) => host)];
  return new Map(byHost.map(([host, own]) => [host, new Set(own.map(({ name }) => name))]));
}

/** Notes that a parameter is volatile on the host of an address, and gives the host's pages their stable addresses. */
export async function addVolatileParameter(tx: Tables, url: string, name: string): Promise<void> {
  const host = hostOf(url);
  if ((await insertRows(tx, 'VolatileParameter', [{ host, name }])) === 0) return;

  const names = (await volatileOn(tx, [host])).get(host) ?? NONE;
  const pages = await tx.page.findMany({ where: { host, url: { contains: name } }, select: { url: true } });
  for (const page of pages) {
    const stableUrl = stableUrlOf(page.url, names);
    if (stableUrl !== page.url) await tx.page.updateMany({ where: page, data: { stableUrl } });
  }
}

/**
 * Finds the pages that links mean whose spelling changes from visit to visit. A page keeps the address under
 * which it was first met.
 * @param pages the links of each page
 * @returns by the link's own address; a link with no volatile parameter is left out
 */
export async function identifyLinks(db: Tables, pages: Spelling[][]): Promise<Map<string, Identity>> {
  const queried = pages.map((links) => links.filter(({ url }) => url.includes('?')));
  const volatile = await volatileOn(
    db,
    queried.flat().map(({ url }) => hostOf(url)),
  );
  const stableOf = (url: string): string => stableUrlOf(url, volatile.get(hostOf(url)) ?? NONE);
  const unstable = queried.flatMap((links) => {
    const changing = links.filter(({ url }) => stableOf(url) !== url);
    const distinct = namesakes(changing, stableOf);
    return changing
      .filter(({ url }) => !distinct.has(url))
      .map(({ url }) => ({ url, stableUrl: stableOf(url) }));
  });

  const known = await findInChunks(
    unstable.map(({ stableUrl }) => stableUrl),
    (chunk) =>
      db.page.findMany({
        where: { stableUrl: { in: chunk } },
        select: { url: true, stableUrl: true },
        orderBy: [{ postings: 'desc' }, { url: 'asc' }],
      }),
  );
  const spellings = groupBy([...known, ...unstable], ({ stableUrl }) => stableUrl);
  return new Map(
    unstable.map(({ url, stableUrl }) => [url, { url: spellings.get(stableUrl)?.[0].url ?? url, stableUrl }]),
  );
}
