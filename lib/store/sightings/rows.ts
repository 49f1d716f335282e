import { MOST_RIVALS } from '../../posting/grouping.ts';
import type { Sighting } from '../../posting/sighting.ts';
import { findInChunks, insertRows, overwriteOn } from '../bulk.ts';
import { Prisma, type Sighting as Row } from '../generated/sqlite/client.ts';
import type { Tables } from '../store.ts';

const CHANGING_COLUMNS = Object.values(Prisma.SightingScalarFieldEnum).filter((column) => column !== 'id');

/** A follow-up is held against this many pages of its site. */
const MOST_NOTICES = 2000;

/** The JSON of `fields` also holds `extendedTo`, which few rows have. */
function fromRow(row: Row): Sighting {
  const fields = JSON.parse(row.fields);
  if (!fields.extendedTo) return { ...row, fields };
  const { extendedTo, ...stated } = fields;
  return { ...row, fields: stated, extendedTo };
}

function toRow({ extendedTo, ...sighting }: Sighting): Row {
  const { fields } = sighting;
  return { ...sighting, fields: JSON.stringify(extendedTo ? { ...fields, extendedTo } : fields) };
}

export async function findSightings(
  db: Tables,
  column: 'id' | 'postingId' | 'pageUrl',
  values: Iterable<string>,
): Promise<Sighting[]> {
  const rows = await findInChunks(values, (chunk) =>
    db.sighting.findMany({ where: { [column]: { in: chunk } } }),
  );
  return rows.map(fromRow);
}

/** The sightings of these postings, but for those that the caller has. */
export async function findMates(db: Tables, postingIds: string[], known: Set<string>): Promise<Sighting[]> {
  const rows = await findInChunks(postingIds, (chunk) =>
    db.sighting.findMany({ where: { postingId: { in: chunk } }, select: { id: true } }),
  );
  const ids = rows.map(({ id }) => id).filter((id) => !known.has(id));
  return findSightings(db, 'id', ids);
}

/** One sighting from each of the newest pages of a host that still offer any. */
export async function findNoticesOfSite(db: Tables, host: string): Promise<Sighting[]> {
  const pages = await db.sighting.groupBy({
    by: ['pageUrl'],
    where: {
      gone: false,
      OR: ['http', 'https'].map((scheme) => ({ pageUrl: { startsWith: `${scheme}://${host}/` } })),
    },
    _min: { id: true },
    orderBy: { _max: { firstSeenAt: 'desc' } },
    take: MOST_NOTICES,
  });
  const ids = pages.flatMap(({ _min }) => _min.id ?? []);
  return findSightings(db, 'id', ids);
}

/** The newest sightings under each key, oldest first. */
export async function findRivals(db: Tables, jobKeys: Iterable<string>): Promise<Sighting[]> {
  const rivals = await findInChunks(jobKeys, (keys) =>
    db.$queryRawUnsafe<Array<{ id: string }>>(
      `SELECT "id" FROM (
        SELECT "id", ROW_NUMBER() OVER (PARTITION BY "jobKey" ORDER BY "firstSeenAt" DESC) AS "age"
        FROM "Sighting" WHERE "jobKey" IN (${keys.map((_, index) => `$${index + 1}`)})
      ) AS "rivals" WHERE "age" <= ${MOST_RIVALS}`,
      ...keys,
    ),
  );
  const ids = rivals.map(({ id }) => id);
  const sightings = await findSightings(db, 'id', ids);
  return sightings.sort((a, b) => a.firstSeenAt.getTime() - b.firstSeenAt.getTime());
}

export async function writeSightings(tx: Tables, sightings: Sighting[]): Promise<void> {
  await insertRows(tx, 'Sighting', sightings.map(toRow), overwriteOn('id', CHANGING_COLUMNS));
}
