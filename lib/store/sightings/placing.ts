import { groupBy } from '../../group-by.ts';
import { Grouping, type Member } from '../../posting/grouping.ts';
import type { Sighting } from '../../posting/sighting.ts';
import type { Tables } from '../store.ts';
import { amendmentsOf } from './amendment-rows.ts';
import { findMates, findRivals } from './rows.ts';

/** A sighting as it is to be stored, and as it was. */
export type Revision = { before: Sighting | undefined; after: Sighting };

function memberOf({ before, after }: Revision): Member {
  if (before && before.jobKey !== after.jobKey) return { sighting: after, change: 'outline' };
  const isSame = JSON.stringify(before?.fields) === JSON.stringify(after.fields);
  return { sighting: after, change: isSame ? 'nothing' : 'details' };
}

/**
 * The duplicate check. A sighting that is new, and in a posting of its own so far, may join another. For any
 * other, its whole posting is looked at again.
 * @returns the revisions in their order, and then one for each stored sighting that must change its posting
 */
export async function placeSightings(tx: Tables, revisions: Revision[]): Promise<Revision[]> {
  const isNew = ({ before, after }: Revision): boolean => !before && after.postingId === after.id;
  const fresh = revisions.filter(isNew).map(({ after }) => after);
  const known = revisions.filter((revision) => !isNew(revision)).map(memberOf);

  const arriving = new Set(revisions.map(({ after }) => after.id));
  const postingIds = known.map(({ sighting }) => sighting.postingId);
  const mates = await findMates(tx, postingIds, arriving);
  const members = [...known, ...mates.map((sighting): Member => ({ sighting, change: 'nothing' }))];
  const postings = [...groupBy(members, ({ sighting }) => sighting.postingId).values()];

  const mayMove = postings.filter((group) => group.length > 1 || group[0].change !== 'nothing').flat();
  const movers = [...fresh, ...mayMove.map(({ sighting }) => sighting)];
  const reviewed = new Set([...arriving, ...mates.map(({ id }) => id)]);
  const rivals = await findRivals(
    tx,
    movers.map(({ jobKey }) => jobKey),
  );
  const amendmentOf = await amendmentsOf(tx, [...rivals, ...movers]);
  const grouping = new Grouping(
    rivals.filter(({ id }) => !reviewed.has(id)),
    (sighting) => amendmentOf(sighting)?.takenDown ?? false,
  );

  // Those that have not changed go first, so that the others can join them.
  const hasChanged = (group: Member[]): number => Number(group.some(({ change }) => change !== 'nothing'));
  const placed = [
    ...postings.sort((a, b) => hasChanged(a) - hasChanged(b)).flatMap((group) => grouping.review(group)),
    ...fresh.map((sighting) => grouping.place(sighting)),
  ];
  const byId = new Map(placed.map((sighting) => [sighting.id, sighting]));
  const revise = ({ before, after }: Revision): Revision => ({ before, after: byId.get(after.id) ?? after });

  const moved = mates.filter(({ id, postingId }) => byId.get(id)?.postingId !== postingId);
  return [...revisions, ...moved.map((mate) => ({ before: mate, after: mate }))].map(revise);
}
