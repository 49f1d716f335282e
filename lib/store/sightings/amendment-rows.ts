import { groupBy } from '../../group-by.ts';
import { type Amendment, UNAMENDED } from '../../posting/amendment.ts';
import type { Sighting } from '../../posting/sighting.ts';
import { findInChunks, insertRows, overwriteOn } from '../bulk.ts';
import type { Tables } from '../store.ts';

type Named = Pick<Sighting, 'id' | 'postingId'>;

/** Amendments are few, so past this many sightings it is quicker to read them all. */
const MOST_NAMED = 100;
const CHANGING_COLUMNS = ['corrections', 'takenDown', 'contactErased', 'changedAt'];

/** @returns a function that gives a sighting's amendment. A copy that turns up later shares that of its posting. */
export async function amendmentsOf(
  db: Tables,
  sightings: Named[],
): Promise<(sighting: Named) => Amendment | undefined> {
  const ids =
    sightings.length > MOST_NAMED ? undefined : sightings.flatMap(({ id, postingId }) => [id, postingId]);
  const rows =
    sightings.length > 0 ? await db.amendment.findMany({ where: { sightingId: { in: ids } } }) : [];
  const byId = new Map(rows.map((row) => [row.sightingId, row]));

  return ({ id, postingId }) => {
    const row = byId.get(id) ?? byId.get(postingId);
    return (
      row && {
        corrections: JSON.parse(row.corrections),
        takenDown: row.takenDown,
        contactErased: row.contactErased,
      }
    );
  };
}

export async function writeAmendments(
  tx: Tables,
  amendments: Array<{ sighting: Sighting; amendment: Amendment }>,
  changedAt: Date,
): Promise<void> {
  const rows = amendments.map(({ sighting: { id, pageUrl }, amendment }) => {
    return {
      ...amendment,
      sightingId: id,
      pageUrl,
      corrections: JSON.stringify(amendment.corrections),
      changedAt,
    };
  });
  await insertRows(tx, 'Amendment', rows, overwriteOn('sightingId', CHANGING_COLUMNS));
}

/** The pages that have had a contact erased, each with whether all of its jobs were taken down. */
async function takedownsOn(db: Tables, urls: string[]): Promise<Map<string | null, boolean>> {
  const rows = await findInChunks(urls, (chunk) =>
    db.amendment.findMany({
      where: { pageUrl: { in: chunk }, contactErased: true },
      select: { sightingId: true, pageUrl: true, takenDown: true },
    }),
  );
  const byPage = groupBy(rows, ({ pageUrl }) => pageUrl);
  const offered = await findInChunks(byPage.keys(), (chunk) =>
    db.sighting.findMany({
      where: { pageUrl: { in: chunk as string[] }, gone: false },
      select: { id: true, pageUrl: true },
    }),
  );

  const down = new Set(rows.filter(({ takenDown }) => takenDown).map(({ sightingId }) => sightingId));
  const standing = [...offered, ...rows.map(({ sightingId, pageUrl }) => ({ id: sightingId, pageUrl }))];
  const partial = new Set(standing.filter(({ id }) => !down.has(id)).map(({ pageUrl }) => pageUrl));
  return new Map([...byPage.keys()].map((url) => [url, !partial.has(url)]));
}

/**
 * The amendment of each sighting that is about to be stored. An erasure holds for all that its page comes to
 * offer, and so does the takedown of all that it offered. What a sighting inherits so becomes its own.
 */
export async function inheritAmendments(
  tx: Tables,
  revisions: Array<{ before: Sighting | undefined; after: Sighting }>,
  now: Date,
): Promise<Array<Amendment | undefined>> {
  const amendmentOf = await amendmentsOf(
    tx,
    revisions.flatMap(({ before, after }) => (before ? [before, after] : after)),
  );
  const takedowns = await takedownsOn(
    tx,
    revisions.flatMap(({ after }) => after.pageUrl ?? []),
  );

  const inherited: Parameters<typeof writeAmendments>[1] = [];
  const amendments = revisions.map(({ before, after }) => {
    const former = before && amendmentOf(before);
    let amendment = former?.contactErased ? former : amendmentOf(after);
    if (takedowns.has(after.pageUrl)) {
      const { corrections, takenDown } = amendment ?? UNAMENDED;
      const isHeld = !before && takedowns.get(after.pageUrl) === true;
      amendment = { corrections, takenDown: takenDown || isHeld, contactErased: true };
    }

    const own = amendmentOf({ id: after.id, postingId: after.id });
    if (amendment?.contactErased && !own?.contactErased) inherited.push({ sighting: after, amendment });
    return amendment;
  });
  await writeAmendments(tx, inherited, now);
  return amendments;
}

/** The pages whose source must not be kept, since it holds a contact that was erased, and their lists. */
export async function erasedPages(db: Tables): Promise<Set<string | null>> {
  const rows = await db.$queryRaw<Array<{ pageUrl: string | null; listUrl: string | null }>>`
    SELECT DISTINCT "pageUrl", "listUrl" FROM "Amendment" LEFT JOIN "Page" ON "url" = "pageUrl"
    WHERE "contactErased"`;
  return new Set(rows.flatMap(({ pageUrl, listUrl }) => [pageUrl, listUrl]));
}
