import { type ChildProcess, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import getPort from 'get-port';
import type { Config } from '../../lib/config.ts';
import { InputError } from '../../lib/errors/input-error.ts';
import type { Log } from '../../lib/log.ts';
import type { DiskConfig } from '../../lib/machine/disk.ts';
import { MEGABYTE } from '../../lib/units.ts';
import { waitOrThrow } from '../../lib/wait.ts';
import { answersOk, STARTING_POLL_MS } from '../process/answers-ok.ts';
import { keepRunning, type ProcessSpec } from '../process/keep-running.ts';
import { meilisearchBinary, minorVersionOf } from './binary.ts';
import type { DownloadConfig } from './download.ts';
import { claimVersionFolder, databasePath } from './folder.ts';
import { isAnswering } from './health.ts';
import { type FaultReader, Watchdog } from './watchdog.ts';

export type Engine = { url: string; key: string };

export type RunningEngine = Engine & { stop(): Promise<void> };

type EngineConfig = DiskConfig & DownloadConfig & Pick<Config, 'MEILI_URL' | 'MEILI_MASTER_KEY'>;

type EngineOptions = {
  /** For a single command, which should not wait for all of a large index to be checked. */
  isBrief?: boolean;
  /** Tells why indexing keeps failing. */
  readFault?: FaultReader;
  /** What Meilisearch may take to sort a batch in. */
  indexingBytes?: number;
};

const KEY_BYTES = 24;

/** By default it takes two thirds of the machine's memory, and is no faster for it. */
const INDEXING_BYTES = 300 * MEGABYTE;

/** Windows ends a process's children with it, unless they are detached, and keeps Ctrl-C from a hidden one. */
const IS_WINDOWS = process.platform === 'win32';

/** Ctrl-C goes to the whole process group, and Meilisearch must outlast those who are still using it. */
const OUT_OF_REACH = { detached: !IS_WINDOWS, windowsHide: true };

/** Meilisearch would outlive an owner that was killed outright. This waits on a pipe, which closes however the owner ends. */
const REAPER = 'read -r line; kill -KILL "$1"';

function launch(binary: string, folder: string, address: string, env: NodeJS.ProcessEnv): ChildProcess {
  mkdirSync(folder, { recursive: true });
  const args = ['--http-addr', address, '--env', 'production', '--no-analytics', '--log-level', 'ERROR'];
  const child = spawn(binary, [...args, '--db-path', databasePath(folder)], {
    ...OUT_OF_REACH,
    cwd: folder,
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (child.pid === undefined || IS_WINDOWS) return child;

  const reaper = spawn('/bin/sh', ['-c', REAPER, 'zhisou-reaper', String(child.pid)], {
    ...OUT_OF_REACH,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  child.once('exit', () => reaper.kill('SIGKILL'));
  return child;
}

/** The Meilisearch at `MEILI_URL`, if one is set. */
export function namedEngine({ MEILI_URL, MEILI_MASTER_KEY = '' }: EngineConfig): Engine | null {
  return MEILI_URL ? { url: MEILI_URL.replace(/\/+$/, ''), key: MEILI_MASTER_KEY } : null;
}

export async function requireEngine({ url, key }: Engine): Promise<void> {
  if (!(await isAnswering({ url }))) {
    throw new InputError(`Meilisearch does not answer at ${url}. Start it, or unset MEILI_URL.`);
  }
  if (!(await answersOk(`${url}/version`, { authorization: `Bearer ${key}` }))) {
    throw new InputError(`Meilisearch at ${url} refuses the key. Set MEILI_MASTER_KEY to its master key.`);
  }
}

/** Uses the Meilisearch at `MEILI_URL`, or else runs one on loopback and restarts it if it dies. */
export async function startEngine(
  config: EngineConfig,
  log: Log,
  { isBrief = false, readFault, indexingBytes = INDEXING_BYTES }: EngineOptions = {},
): Promise<RunningEngine> {
  const named = namedEngine(config);
  if (named) {
    await requireEngine(named);
    return { ...named, stop: async () => {} };
  }

  const binary = await meilisearchBinary(config);
  const folder = claimVersionFolder(config.DATA_DIR, await minorVersionOf(binary));
  const address = `127.0.0.1:${await getPort({ host: '127.0.0.1' })}`;
  const engine = { url: `http://${address}`, key: randomBytes(KEY_BYTES).toString('hex') };

  const env = {
    MEILI_MAX_INDEXING_MEMORY: String(indexingBytes),
    ...process.env,
    MEILI_MASTER_KEY: engine.key,
  };

  const watchdog = new Watchdog({ config, engine, folder, log, readFault });
  await watchdog.checkFiles(isBrief);
  const spec: ProcessSpec = {
    name: 'Meilisearch',
    launch: () => watchdog.launch(() => launch(binary, folder, address, env)),
    whenReady: (signal) => waitOrThrow(() => isAnswering(engine), { signal, everyMs: STARTING_POLL_MS }),
    cure: `If its data is damaged, delete ${folder}: the index is rebuilt from the database.`,
    log,
  };
  // Damage may keep Meilisearch from ever answering, so the watch begins first.
  const stopping = new AbortController();
  void watchdog.watch(stopping.signal);
  const service = await keepRunning(spec)
    .catch((error: unknown) => {
      if (watchdog.hasSeenDamage) return keepRunning(spec);
      throw error;
    })
    .catch((error: unknown) => {
      stopping.abort();
      throw error;
    });
  await watchdog.doubtUncheckedFiles();

  return {
    ...engine,
    async stop(): Promise<void> {
      stopping.abort();
      await service.stop();
      await watchdog.saveChecksums();
    },
  };
}
