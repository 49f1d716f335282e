import { isNews, type Origin } from '../../alerts/alert.ts';
import { lifetimeOf } from '../../life-cycle.ts';
import { amended } from '../../posting/amendment.ts';
import { jobKeyOf } from '../../posting/grouping.ts';
import { extendedFields, type Sighting } from '../../posting/sighting.ts';
import { publishNews } from '../alerts/news.ts';
import { publishChanges } from '../outbox.ts';
import type { Tables } from '../store.ts';
import { inheritAmendments } from './amendment-rows.ts';
import { eraseFromPages } from './erasure.ts';
import { applyFollowUps } from './follow-ups.ts';
import { placeSightings, type Revision } from './placing.ts';
import { writeSightings } from './rows.ts';

/** How many sightings became new postings, joined a posting as another source, or changed. */
export type SaveCounts = { added: number; merged: number; updated: number };

export type Arrival = Pick<Sighting, 'id' | 'pageUrl' | 'seedId' | 'fields'> & {
  before: Sighting | undefined;
  /** The posting that it is known to belong to. */
  postingId?: string;
  /** `null` where age alone closes nothing. */
  lifetimeDays: number | null;
};

export type Clock = { now: Date; lifetimeDays: number };

function hasChanged(before: Sighting, after: Sighting): boolean {
  const stateOf = ({ postingId, gone, expired, extendedTo, fields }: Sighting): string =>
    JSON.stringify([postingId, gone, expired, extendedTo, fields]);
  return stateOf(before) !== stateOf(after);
}

function revisionOf({ before, lifetimeDays, postingId, ...arrival }: Arrival, now: Date): Revision {
  const extendedTo = before?.extendedTo;
  const after = {
    ...arrival,
    ...lifetimeOf(extendedFields({ fields: arrival.fields, extendedTo }), now, lifetimeDays),
    extendedTo,
    postingId: postingId ?? before?.postingId ?? arrival.id,
    jobKey: jobKeyOf(arrival.fields),
    firstSeenAt: before?.firstSeenAt ?? now,
    lastVerifiedAt: now,
  };
  return { before, after };
}

/**
 * The one road into the store: the duplicate check, admins' amendments, the rows, and the word to the index
 * and the alerts.
 * @returns with the counts, the arrivals as they were stored
 */
export async function save(
  tx: Tables,
  arrivals: Arrival[],
  origin: Origin,
  clock: Clock,
): Promise<{ counts: SaveCounts; sightings: Sighting[] }> {
  const { now } = clock;
  const placed = await placeSightings(
    tx,
    arrivals.map((arrival) => revisionOf(arrival, now)),
  );
  const amendments = await inheritAmendments(tx, placed, now);
  const written = placed.map(({ after }, index) => {
    const [amendment, arrival] = [amendments[index], arrivals[index]];
    return amendment && arrival ? amended(after, amendment, now, arrival.lifetimeDays) : after;
  });
  await writeSightings(tx, written);

  // A page that is read after a contact was erased brings the contact along.
  const erased = placed.filter((_, index) => amendments[index]?.contactErased).map(({ after }) => after);
  await eraseFromPages(tx, erased);
  const followedUp = await applyFollowUps(tx, written.slice(0, arrivals.length), clock);
  const stored = written.map((sighting) => followedUp.get(sighting.id) ?? sighting);

  const counts: SaveCounts = { added: 0, merged: 0, updated: 0 };
  const changed = new Set<string>();
  const news: Sighting[] = [];
  stored.forEach((after, index) => {
    const before = placed[index]?.before;
    if (before && !hasChanged(before, after)) return;
    changed.add(after.postingId).add(before?.postingId ?? after.postingId);

    if (before) counts.updated++;
    else if (after.postingId !== after.id) counts.merged++;
    else {
      counts.added++;
      if (isNews(after, origin, now)) news.push(after);
    }
  });
  await publishChanges(tx, changed);
  await publishNews(tx, news);
  return { counts, sightings: stored.slice(0, arrivals.length) };
}
