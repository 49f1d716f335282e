import { InputError } from '../../lib/errors/input-error.ts';
import { requireRoom } from '../../lib/machine/disk.ts';
import { pendingEntryId } from '../../lib/store/outbox.ts';
import { readIndexFault } from '../../lib/store/search/index-fault.ts';
import { isAnswering } from '../engine/health.ts';
import type { Instance } from './instance.ts';

const LOOK_EVERY_MS = 1000;

/** Long enough for the slowest restart of a Meilisearch that has died. */
const PATIENCE_MS = 20_000;

const CURE = 'whatever has been stored is then indexed.';

/** Indexing may take minutes, so what is limited is how long Meilisearch may go on being silent, or failing. */
export function waitOnEngine(instance: Instance, check: () => Promise<boolean>): Promise<void> {
  const { config, store, engine, until } = instance;
  const startedAt = Date.now();
  let lookedAt = startedAt;
  let silentSince: number | undefined;

  async function requireAnswer(): Promise<void> {
    silentSince = (await isAnswering(engine())) ? undefined : (silentSince ?? lookedAt);
    if (silentSince === undefined || lookedAt - silentSince < PATIENCE_MS) return;
    throw new InputError(`Meilisearch has stopped answering. Start it again: ${CURE}`);
  }

  async function requireSuccess(): Promise<void> {
    const fault = await readIndexFault(store);
    if (!fault || fault.at - Math.max(fault.since, startedAt) < PATIENCE_MS) return;
    throw new InputError(`Indexing keeps failing (${fault.message}). Put that right: ${CURE}`);
  }

  return until(async () => {
    if (await check()) return true;
    if (Date.now() - lookedAt < LOOK_EVERY_MS) return false;

    lookedAt = Date.now();
    await requireAnswer();
    if (silentSince === undefined) await requireSuccess();
    // On a full disk the indexer cannot even say that it is failing.
    if (lookedAt - startedAt >= PATIENCE_MS) await requireRoom(config, `Make room: ${CURE}`);
    return false;
  });
}

/** Resolves once everything that was stored before the call can be found. */
export async function waitUntilIndexed(instance: Instance): Promise<void> {
  const { store } = instance;
  const last = (await pendingEntryId(store, 'index', 'newest')) ?? 0;
  await waitOnEngine(instance, async () => {
    const first = await pendingEntryId(store, 'index', 'oldest');
    return first === undefined || first > last;
  });
}
