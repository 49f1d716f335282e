import { groupBy } from '../../group-by.ts';
import { textWithout } from '../../posting/amendment.ts';
import type { Sighting } from '../../posting/sighting.ts';
import { deletePageImages } from '../pages/images.ts';
import { findPages } from '../pages/pages.ts';
import { deleteSources } from '../pages/sources.ts';
import type { Tables } from '../store.ts';

/**
 * Takes a contact out of what the crawler keeps: the copy of the page and of its list, its title, and the link's text.
 * @param sightings as they were read, with the contact
 */
export async function eraseFromPages(tx: Tables, sightings: Sighting[]): Promise<void> {
  // An admin's own posting holds its poster under its id.
  await deletePageImages(
    tx,
    sightings.filter(({ pageUrl }) => !pageUrl).map(({ id }) => id),
  );

  for (const [pageUrl, onPage] of groupBy(sightings, (sighting) => sighting.pageUrl)) {
    if (!pageUrl) continue;
    const [page] = await findPages(tx, [pageUrl]);
    await deleteSources(tx, page?.listUrl ? [pageUrl, page.listUrl] : [pageUrl]);
    if (!page) continue;

    const names = [...new Set(onPage.map(({ fields }) => fields.contact?.name))];
    const erase = (text: string): string =>
      names.reduce<string>((rest, name) => textWithout(name, rest), text);
    await tx.page.update({
      where: { url: pageUrl },
      data: { title: page.title && erase(page.title), anchorText: erase(page.anchorText) },
    });
  }
}
