import { connectRedis, liveLinks } from '../../lib/cluster/redis.ts';
import type { Config } from '../../lib/config.ts';
import { InputError } from '../../lib/errors/input-error.ts';
import type { Log } from '../../lib/log.ts';
import { packageRequire } from '../../lib/machine/package-files.ts';
import { checkShareable } from '../../lib/store/cluster/presence.ts';
import { liveWorkers } from '../../lib/store/cluster/workers.ts';
import { openStore } from '../../lib/store/open.ts';
import type { Store } from '../../lib/store/store.ts';
import { segmenterName } from '../../lib/text/segmenter.ts';
import { waitFor } from '../../lib/wait.ts';
import { startEngine } from '../engine/start.ts';
import { prepareStore, upgradeDatabase } from '../instance/prepare-database.ts';
import type { Ownership } from '../owner/ownership.ts';

/** Workers whose Redis has just lost its data take about this long to be back in it. */
const REJOINING_MS = { longest: 3000, lookEvery: 500 };

/** Words that one segmenter has indexed are not found by another. */
export function buildName(): string {
  return `Zhisou ${packageRequire()('./package.json').version} with the ${segmenterName()} segmenter`;
}

export async function checkBuild(store: Store): Promise<void> {
  const other = (await liveWorkers(store)).find(({ build }) => build !== buildName());
  if (!other) return;
  throw new InputError(
    `The worker ${other.name} runs ${other.build}, and this is ${buildName()}. Install the same on every machine.`,
  );
}

/** Throws unless Redis answers, and is the one that the other workers use. */
export async function checkSameRedis(store: Store, url: string): Promise<void> {
  const redis = await connectRedis(url);

  async function isSame(): Promise<boolean> {
    const linkIds = (await liveWorkers(store)).flatMap(({ inbox }) => inbox ?? []);
    return linkIds.length === 0 || (await liveLinks(redis, linkIds)).size > 0;
  }

  const waiting = { signal: AbortSignal.timeout(REJOINING_MS.longest), everyMs: REJOINING_MS.lookEvery };
  if (!(await waitFor(isSame, waiting).finally(() => redis.disconnect())))
    throw new InputError('The workers on this database use another Redis. Give them all the same REDIS_URL.');
}

/**
 * Opens an installation that spans machines, or refuses settings that do not fit it. No data folder is owned.
 * @param needsRedis only workers take jobs from it; everything else hands them rows
 */
export async function joinInstallation(
  config: Config,
  log: Log,
  needsRedis = false,
): Promise<Ownership & { store: Store }> {
  await checkShareable(config.DATABASE_URL as string);
  const { url, key } = await startEngine(config, log);
  const store = await openStore(config);
  try {
    await checkBuild(store);
    if (needsRedis) await checkSameRedis(store, config.REDIS_URL as string);
    await upgradeDatabase(config);
    await prepareStore(store);
    return { store, engine: { url, key }, release: store.close };
  } catch (error) {
    await store.close();
    throw error;
  }
}
