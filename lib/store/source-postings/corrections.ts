import { FieldError } from '../../errors/fault.ts';
import { groupBy } from '../../group-by.ts';
import { type Correction, corrected, UNCORRECTED, withoutContact } from '../../posting/correction.ts';
import { plain } from '../../posting/duplicates/same-text.ts';
import type { Clock } from '../../posting/lifetime.ts';
import type { Posting } from '../../posting/posting.ts';
import { lifetimeFor, mergeSourcePostings, witnessesOf } from '../../posting/source-posting.ts';
import { findInChunks } from '../bulk.ts';
import { publishChanges } from '../outbox.ts';
import { dropLostImages } from '../pages/images.ts';
import type { Tables } from '../store.ts';
import { correctionsOf, writeCorrections } from './correction-rows.ts';
import { eraseFromPages } from './erasure.ts';
import { findSourcePostings, writeSourcePostings } from './rows.ts';

/** A posting as admins see it: also when it has been taken down, or is held for approval. */
export type Managed = Correction & { posting: Posting; isHeld: boolean };

export type Change = (before: Correction) => Partial<Correction>;

/** In the order asked for, without those that no longer exist. */
export async function managedPostings(db: Tables, ids: string[]): Promise<Managed[]> {
  const sources = await findSourcePostings(db, 'postingId', ids);
  const correctionOf = await correctionsOf(db, sources);
  const groups = groupBy(sources, ({ postingId }) => postingId);

  const managed = ids.flatMap((id) => {
    const group = groups.get(id);
    if (!group) return [];
    const corrections = group.flatMap((source) => correctionOf(source) ?? []);
    const correction = corrections.find(({ takenDown }) => takenDown) ?? corrections[0] ?? UNCORRECTED;
    // A source that is held adds nothing to a posting that another shows.
    const [shown, ...more] = group.filter(({ review }) => review !== 'held');
    const posting = Object.assign(
      mergeSourcePostings(shown ? [shown, ...more] : group),
      correction.overrides,
    );
    return { ...correction, posting, isHeld: !shown };
  });
  await dropLostImages(
    db,
    managed.map(({ posting }) => posting),
  );
  return managed;
}

/** In the order of the source postings. */
async function postingIdsOf(db: Tables, sourceIds: string[]): Promise<string[]> {
  const rows = await findInChunks(sourceIds, (chunk) =>
    db.sourcePosting.findMany({ where: { id: { in: chunk } }, select: { id: true, postingId: true } }),
  );
  const places = new Map(sourceIds.map((id, place) => [id, place]));
  rows.sort((a, b) => (places.get(a.id) ?? 0) - (places.get(b.id) ?? 0));
  return [...new Set(rows.map(({ postingId }) => postingId))];
}

/** In plain SQL, which is several times as quick for a notice of thousands. */
export async function postingIdsOnPage(db: Tables, pageUrl: string): Promise<string[]> {
  const rows = await db.$queryRaw<Array<{ postingId: string }>>`
    SELECT "postingId" FROM "Sighting" WHERE "pageUrl" = ${pageUrl}`;
  return [...new Set(rows.map(({ postingId }) => postingId))];
}

/** The latest change first. Each of the `words` must be in the title, notice, employer or place. */
export async function correctedPostingIds(
  db: Tables,
  { words = '', takenDown }: { words?: string; takenDown?: true } = {},
): Promise<string[]> {
  const rows = await db.correction.findMany({
    where: { takenDown },
    orderBy: { changedAt: 'desc' },
    select: { sourcePostingId: true },
  });
  const ids = await postingIdsOf(
    db,
    rows.map(({ sourcePostingId }) => sourcePostingId),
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

/** The other postings that the pages of some postings have offered: beside them, or else only at other times. */
export async function neighboursOf(
  db: Tables,
  ...postingIds: string[]
): Promise<{ beside: string[]; former: string[] }> {
  const groups = groupBy(await findSourcePostings(db, 'postingId', postingIds), ({ postingId }) => postingId);
  const own = [...groups.values()].flatMap((group) => witnessesOf(group));
  const rows = await findInChunks(
    own.flatMap(({ pageUrl }) => pageUrl ?? []),
    (chunk) =>
      db.sourcePosting.findMany({
        where: { pageUrl: { in: chunk }, postingId: { notIn: postingIds } },
        select: { postingId: true, gone: true },
      }),
  );

  const isOffered = own.some(({ gone }) => !gone);
  const beside = new Set(rows.filter(({ gone }) => !gone || !isOffered).map((row) => row.postingId));
  const former = new Set(rows.map((row) => row.postingId).filter((id) => !beside.has(id)));
  return { beside: [...beside], former: [...former] };
}

async function correctEach(
  tx: Tables,
  ids: string[],
  change: Change,
  { now, lifetimeDays }: Clock,
): Promise<void> {
  const groups = groupBy(await findSourcePostings(tx, 'postingId', ids), ({ postingId }) => postingId);
  const changes = (await managedPostings(tx, ids)).flatMap(({ posting, isHeld: _, ...before }) => {
    const correction = { ...before, ...change(before) };
    if (correction.takenDown || correction.contactErased !== before.contactErased) {
      const { contact: __, ...erased } = withoutContact({
        ...correction.overrides,
        contact: posting.contact,
      });
      correction.overrides = erased;
    }
    return (groups.get(posting.id) ?? []).map((source) => ({ source, correction }));
  });

  await writeCorrections(tx, changes, now);
  await tx.correction.deleteMany({ where: { corrections: '{}', takenDown: false, contactErased: false } });
  const erased = changes.filter(({ correction }) => correction.contactErased).map(({ source }) => source);
  await eraseFromPages(tx, erased);

  await writeSourcePostings(
    tx,
    changes.map(({ source, correction }) =>
      corrected(source, correction, now, lifetimeFor(source, lifetimeDays)),
    ),
  );
  await publishChanges(tx, ids);
}

/**
 * Changes what admins have said about a posting, for every source that carries it. A contact that is erased
 * goes from all of its notice.
 * @param chosen one posting, or several of one page
 * @param wholeNotice the change is made to the notice's other positions too
 * @returns the postings that it was made to
 */
export async function correct(
  tx: Tables,
  chosen: string | string[],
  change: Change,
  clock: Clock,
  wholeNotice = false,
): Promise<string[]> {
  const postingIds = [chosen].flat();
  const [before] = await managedPostings(tx, postingIds);
  if (!before) throw new FieldError('id', 'missing');

  const { posting: _, isHeld: __, ...correction } = before;
  const { takenDown, contactErased } = change(correction);
  const { beside, former } = await neighboursOf(tx, ...postingIds);
  // When nothing of a page is left to show, what it once offered goes too, and the takedown holds for the page.
  const coversPage = wholeNotice || (takenDown === true && beside.length === 0);
  const others = [...beside, ...former];
  const ids = coversPage ? [...postingIds, ...others] : postingIds;

  await correctEach(tx, ids, change, clock);
  if (contactErased && !coversPage) await correctEach(tx, others, () => ({ contactErased }), clock);
  return ids;
}
