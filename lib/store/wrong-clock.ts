import { NO_VALIDATORS } from '../crawl/page-record.ts';
import { HOUR_MS } from '../units.ts';
import { publishChanges } from './outbox.ts';
import type { Store } from './store.ts';

/** Clocks drift, and those of several workers differ. */
const TOLERANCE_MS = HOUR_MS;

/**
 * Undoes what crawls wrote while the clock was ahead: their times become now, and the pages that they
 * fetched are read again, since a date such as 3天前 was counted from the wrong day.
 */
export async function undoFutureCrawls(store: Store, now: Date): Promise<void> {
  const future = { gt: new Date(now.getTime() + TOLERANCE_MS) };
  const times = ['requestedAt', 'startedAt', 'pausedAt', 'finishedAt'] as const;
  const where = { OR: times.map((time) => ({ [time]: future })) };
  if (!(await store.db.crawl.findFirst({ where, select: { id: true } }))) return;

  await store.write(async (tx) => {
    for (const time of times) await tx.crawl.updateMany({ where: { [time]: future }, data: { [time]: now } });
    await tx.crawlTally.updateMany({ where: { at: future }, data: { at: now } });
    await tx.crawlSample.deleteMany({ where: { at: future } });

    const worthRevisit = {
      family: { not: 'platform' },
      OR: [{ dueAt: { not: null } }, { postings: { gt: 0 } }],
    };
    await tx.page.updateMany({ where: { fetchedAt: future, ...worthRevisit }, data: { dueAt: now } });
    await tx.page.updateMany({ where: { fetchedAt: future }, data: { ...NO_VALIDATORS, fetchedAt: now } });
    for (const time of ['absentSince', 'unlistedAt']) {
      await tx.page.updateMany({ where: { [time]: future }, data: { [time]: now } });
    }
    await tx.page.updateMany({ where: { state: 'postponed', dueAt: future }, data: { dueAt: now } });

    const seen = await tx.sighting.findMany({
      where: { lastVerifiedAt: future },
      select: { postingId: true },
    });
    for (const time of ['firstSeenAt', 'lastVerifiedAt']) {
      await tx.sighting.updateMany({ where: { [time]: future }, data: { [time]: now } });
    }
    await publishChanges(tx, new Set(seen.map(({ postingId }) => postingId)));
  });
}
