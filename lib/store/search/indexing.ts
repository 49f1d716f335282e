import type { Pending } from '../outbox.ts';
import { countPostings } from '../postings/postings.ts';
import { correctedPostingIds, managedPostings } from '../source-postings/corrections.ts';
import type { Store } from '../store.ts';

/** The setting that names the index which fits the data. Without it, the index is rebuilt. */
export const INDEX_GENERATION = 'indexGeneration';

const LARGE_ENTRY = 500;

/** How many postings belong in the index: all but those that were taken down. */
export async function countIndexable(store: Store): Promise<number> {
  // A correction also holds for the posting that bears its source posting's id, after that source posting has gone.
  const corrections = await store.db.correction.findMany({ select: { sourcePostingId: true } });
  const ids = new Set([
    ...corrections.map(({ sourcePostingId }) => sourcePostingId),
    ...(await correctedPostingIds(store.db)),
  ]);
  const corrected = await managedPostings(store.db, [...ids]);
  return (await countPostings(store)) - corrected.filter(({ takenDown }) => takenDown).length;
}

/** The oldest pending entry of the size that an import writes, apart from those taken. */
export async function nextLargeEntry(store: Store, taken: number[]): Promise<Pending | undefined> {
  const entry = await store.db.outboxEntry.findFirst({
    where: { consumer: 'index', id: { notIn: taken }, size: { gte: LARGE_ENTRY } },
    orderBy: { id: 'asc' },
  });
  return entry ? { entryIds: [entry.id], postingIds: entry.postingIds.split(' ') } : undefined;
}
