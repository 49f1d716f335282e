import { boundsMatcher } from '../../crawl/blocks.ts';
import type { PageRecord } from '../../crawl/page-record.ts';
import { readBounds } from '../host-rules.ts';
import { findSeeds } from '../seeds.ts';
import type { Tables } from '../store.ts';

/**
 * Leaves out the pages whose seed an admin deleted, or whose address an admin blocked or rejected, while they were
 * being read, so that their postings do not return.
 * @param pageOf `harmless` marks a page that a block need not stop, since it stores no posting
 */
export async function stillWanted<Item>(
  tx: Tables,
  items: Item[],
  pageOf: (item: Item) => { page: PageRecord; harmless?: boolean },
): Promise<Item[]> {
  const seedIds = items.map((item) => pageOf(item).page.seedId);
  const seeds = new Set((await findSeeds(tx, [...new Set(seedIds)])).map(({ id }) => id));
  const blockOn = boundsMatcher(await readBounds(tx));

  return items.filter((item) => {
    const { page, harmless } = pageOf(item);
    return seeds.has(page.seedId) && (harmless || !blockOn(page.url));
  });
}
