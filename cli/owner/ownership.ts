import type { Config } from '../../lib/config.ts';
import type { Log } from '../../lib/log.ts';
import { readIndexFaultAt } from '../../lib/store/search/index-fault.ts';
import { type Engine, startEngine } from '../engine/start.ts';
import { upgradeDatabase } from '../instance/prepare-database.ts';
import { removeOwnerInfo, writeOwnerInfo } from './owner-info.ts';

export type Ownership = { engine: Engine; release(): Promise<void> };

/** Two owners of one database would both crawl, and each index half of what is stored. */
async function claim({ DATABASE_URL }: Config, log: Log): Promise<(() => Promise<void>) | undefined> {
  if (!DATABASE_URL) return undefined;
  const { claimDatabase } = await import('../../lib/store/cluster/presence.ts');
  return claimDatabase(DATABASE_URL, log, () => process.exit(1));
}

/** Does what the holder of the lock must: migrates the database, starts Meilisearch, and writes the owner info. */
export async function assumeOwnership(
  config: Config,
  unlock: () => void,
  log: Log,
  services?: string[],
): Promise<Ownership> {
  const claiming = claim(config, log);
  const upgrading = claiming.then(() => upgradeDatabase(config));
  const starting = startEngine(config, log, {
    isBrief: services !== undefined,
    readFault: () => upgrading.then(() => readIndexFaultAt(config)),
  });

  async function release(): Promise<void> {
    removeOwnerInfo(config.DATA_DIR);
    await Promise.allSettled([
      starting.then((engine) => engine.stop()),
      upgrading.finally(() => claiming.then((giveUp) => giveUp?.())),
    ]);
    unlock();
  }

  try {
    const [{ url, key }] = await Promise.all([starting, upgrading]);
    const engine = { url, key };
    writeOwnerInfo(config.DATA_DIR, { pid: process.pid, engine, databaseUrl: config.DATABASE_URL, services });
    return { engine, release };
  } catch (error) {
    await release();
    throw error;
  }
}
