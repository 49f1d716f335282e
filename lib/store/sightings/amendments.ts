import { FieldError } from '../../fault.ts';
import { groupBy } from '../../group-by.ts';
import { type Amendment, amended, UNAMENDED, withoutContact } from '../../posting/amendment.ts';
import type { Posting } from '../../posting/posting.ts';
import { plain } from '../../posting/same-text.ts';
import { lifetimeFor, mergeSightings, witnessesOf } from '../../posting/sighting.ts';
import { findInChunks } from '../bulk.ts';
import { publishChanges } from '../outbox.ts';
import { dropLostImages } from '../pages/images.ts';
import type { Tables } from '../store.ts';
import { amendmentsOf, writeAmendments } from './amendment-rows.ts';
import { eraseFromPages } from './erasure.ts';
import { findSightings, writeSightings } from './rows.ts';
import type { Clock } from './save.ts';

/** A posting as admins see it: also when it has been taken down. */
export type Managed = Amendment & { posting: Posting };

export type Change = (before: Amendment) => Partial<Amendment>;

/** In the order asked for, without those that no longer exist. */
export async function managedPostings(db: Tables, ids: string[]): Promise<Managed[]> {
  const sightings = await findSightings(db, 'postingId', ids);
  const amendmentOf = await amendmentsOf(db, sightings);
  const groups = groupBy(sightings, ({ postingId }) => postingId);

  const managed = ids.flatMap((id) => {
    const group = groups.get(id);
    if (!group) return [];
    const amendments = group.flatMap((sighting) => amendmentOf(sighting) ?? []);
    const amendment = amendments.find(({ takenDown }) => takenDown) ?? amendments[0] ?? UNAMENDED;
    return { ...amendment, posting: Object.assign(mergeSightings(group), amendment.corrections) };
  });
  await dropLostImages(
    db,
    managed.map(({ posting }) => posting),
  );
  return managed;
}

async function postingIdsOf(db: Tables, column: 'id' | 'pageUrl', values: string[]): Promise<string[]> {
  const rows = await findInChunks(values, (chunk) =>
    db.sighting.findMany({ where: { [column]: { in: chunk } }, select: { id: true, postingId: true } }),
  );
  const places = new Map(values.map((value, place) => [value, place]));
  rows.sort((a, b) => (places.get(a.id) ?? 0) - (places.get(b.id) ?? 0));
  return [...new Set(rows.map(({ postingId }) => postingId))];
}

export function postingIdsOnPage(db: Tables, pageUrl: string): Promise<string[]> {
  return postingIdsOf(db, 'pageUrl', [pageUrl]);
}

/** The latest change first. Each of the `words` must be in the title, notice, employer or place. */
export async function amendedPostingIds(
  db: Tables,
  { words = '', takenDown }: { words?: string; takenDown?: true } = {},
): Promise<string[]> {
  const rows = await db.amendment.findMany({
    where: { takenDown },
    orderBy: { changedAt: 'desc' },
    select: { sightingId: true },
  });
  const ids = await postingIdsOf(
    db,
    'id',
    rows.map(({ sightingId }) => sightingId),
  );
  if (!words) return ids;

  const sought = words.split(/\s+/).map(plain);
  return (await managedPostings(db, ids))
    .filter(({ posting: { title, announcement, company, cities, district } }) => {
      const text = plain([title, announcement, company, ...cities, district].join(' '));
      return sought.every((word) => text.includes(word));
    })
    .map(({ posting }) => posting.id);
}

/** The other postings that a posting's pages have offered: beside it, or else only at other times. */
export async function neighboursOf(
  db: Tables,
  postingId: string,
): Promise<{ beside: string[]; former: string[] }> {
  const own = witnessesOf(await findSightings(db, 'postingId', [postingId]));
  const rows = await findInChunks(
    own.flatMap(({ pageUrl }) => pageUrl ?? []),
    (chunk) =>
      db.sighting.findMany({
        where: { pageUrl: { in: chunk }, postingId: { not: postingId } },
        select: { postingId: true, gone: true },
      }),
  );

  const isOffered = own.some(({ gone }) => !gone);
  const beside = new Set(rows.filter(({ gone }) => !gone || !isOffered).map((row) => row.postingId));
  const former = new Set(rows.map((row) => row.postingId).filter((id) => !beside.has(id)));
  return { beside: [...beside], former: [...former] };
}

async function amendEach(
  tx: Tables,
  ids: string[],
  change: Change,
  { now, lifetimeDays }: Clock,
): Promise<void> {
  const groups = groupBy(await findSightings(tx, 'postingId', ids), ({ postingId }) => postingId);
  const changes = (await managedPostings(tx, ids)).flatMap(({ posting, ...before }) => {
    const amendment = { ...before, ...change(before) };
    if (amendment.takenDown || amendment.contactErased !== before.contactErased) {
      const { contact: _, ...erased } = withoutContact({
        ...amendment.corrections,
        contact: posting.contact,
      });
      amendment.corrections = erased;
    }
    return (groups.get(posting.id) ?? []).map((sighting) => ({ sighting, amendment }));
  });

  await writeAmendments(tx, changes, now);
  await tx.amendment.deleteMany({ where: { corrections: '{}', takenDown: false, contactErased: false } });
  const erased = changes.filter(({ amendment }) => amendment.contactErased).map(({ sighting }) => sighting);
  await eraseFromPages(tx, erased);

  await writeSightings(
    tx,
    changes.map(({ sighting, amendment }) =>
      amended(sighting, amendment, now, lifetimeFor(sighting, lifetimeDays)),
    ),
  );
  await publishChanges(tx, ids);
}

/**
 * Changes what admins have said about a posting, for every source that carries it. A contact that is erased
 * goes from all of its notice.
 * @param wholeNotice the change is made to the notice's other positions too
 * @returns the postings that it was made to
 */
export async function amend(
  tx: Tables,
  postingId: string,
  change: Change,
  clock: Clock,
  wholeNotice = false,
): Promise<string[]> {
  const [before] = await managedPostings(tx, [postingId]);
  if (!before) throw new FieldError('id', 'missing');

  const { posting: _, ...amendment } = before;
  const { takenDown, contactErased } = change(amendment);
  const { beside, former } = await neighboursOf(tx, postingId);
  // When nothing of a page is left to show, what it once offered goes too, and the takedown holds for the page.
  const coversPage = wholeNotice || (takenDown === true && beside.length === 0);
  const others = [...beside, ...former];
  const ids = coversPage ? [postingId, ...others] : [postingId];

  await amendEach(tx, ids, change, clock);
  if (contactErased && !coversPage) await amendEach(tx, others, () => ({ contactErased }), clock);
  return ids;
}
