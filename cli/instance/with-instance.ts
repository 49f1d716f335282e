import { alone } from '../../lib/cluster/cluster.ts';
import { readConfig } from '../../lib/config.ts';
import { createLog } from '../../lib/log.ts';
import { openStore } from '../../lib/store/open.ts';
import type { Store } from '../../lib/store/store.ts';
import { waitOrThrow } from '../../lib/wait.ts';
import type { Engine } from '../engine/start.ts';
import { lockDataDir } from '../owner/lock.ts';
import { type OwnerInfo, readOwnerInfo } from '../owner/owner-info.ts';
import { assumeOwnership, type Ownership } from '../owner/ownership.ts';
import { endOnInterrupt } from '../process/lifetime.ts';
import { tuneV8 } from '../process/tune-v8.ts';
import { runServices, type Service } from '../services/services.ts';
import type { Instance } from './instance.ts';
import { prepareStore, redactPostings } from './prepare-database.ts';

/** Nothing announces that the owner has gone, or that Meilisearch has caught up. */
const POLL_MS = 50;

/**
 * Runs a command against its data folder. If nothing owns the folder, the command does, and sees to
 * `services` itself while it lasts. Otherwise the owner does that work, and should it exit first, the
 * command takes over at its next `until`.
 */
export async function withInstance<Result>(
  services: Service[],
  task: (instance: Instance) => Promise<Result>,
): Promise<Result> {
  tuneV8();
  if (services.includes('crawl') || services.includes('discover')) endOnInterrupt();
  const config = readConfig();
  const log = createLog('zhisou', config.LOG_LEVEL);
  if (config.REDIS_URL)
    return (await import('../cluster/instance.ts')).withCluster({ config, log, services }, task);

  const ending = new AbortController();
  let ownership: Ownership | undefined;
  let working: Promise<void> | undefined;
  let engine: Engine;
  let waitingFor: number | undefined;
  let opening: Promise<Store> | undefined;

  /** Only once there is an owner is the database migrated, and known. */
  function open(): Promise<Store> {
    opening ??= openStore(config);
    return opening;
  }

  function tellIfHeldUp({ pid, services: served }: OwnerInfo): void {
    if (pid === waitingFor || !served || services.every((service) => served.includes(service))) return;
    waitingFor = pid;
    console.error(
      `Another command (process ${pid}) is using ${config.DATA_DIR}. This one goes on when it ends.`,
    );
  }

  async function findOwner(): Promise<boolean> {
    if (ownership) return true;

    const unlock = lockDataDir(config.DATA_DIR);
    if (unlock) {
      ownership = await assumeOwnership(config, unlock, log, services);
      engine = ownership.engine;
      const store = await open();
      await prepareStore(store);
      const context = { config, store, engine, cluster: alone(), log, signal: ending.signal };
      working = runServices(services, context).catch((error: unknown) => ending.abort(error));
      return true;
    }

    const owner = readOwnerInfo(config.DATA_DIR);
    if (!owner) return false;
    tellIfHeldUp(owner);
    engine = owner.engine;
    config.DATABASE_URL = owner.databaseUrl;
    return true;
  }

  const waiting = { signal: ending.signal, everyMs: POLL_MS };
  try {
    await waitOrThrow(findOwner, waiting);
    const store = await open();
    if (ownership) await redactPostings(store);
    const until: Instance['until'] = (check) =>
      waitOrThrow(async () => (await findOwner()) && (await check()), waiting);
    return await task({ config, store, log, engine: () => engine, until });
  } finally {
    ending.abort();
    await working;
    await Promise.allSettled([opening?.then((store) => store.close())]);
    await ownership?.release();
  }
}
