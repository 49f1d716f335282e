import { type ChildProcess, execFile, fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { constants, getPriority, setPriority } from 'node:os';
import { promisify } from 'node:util';
import { adminPasswordIn } from '../lib/auth/prepare.ts';
import { type Config, readConfig } from '../lib/config.ts';
import { InputError } from '../lib/errors/input-error.ts';
import { createLog, type Log } from '../lib/log.ts';
import { entryFile, packageFile } from '../lib/machine/package-files.ts';
import { waitFor } from '../lib/wait.ts';
import type { Ownership } from './owner/ownership.ts';
import { answersOk, STARTING_POLL_MS } from './process/answers-ok.ts';
import { type KeptProcess, keepRunning } from './process/keep-running.ts';
import { shutdownSignal } from './process/lifetime.ts';
import { claimPort, localAddress } from './process/port.ts';
import { tuneV8, WEB_FLAGS } from './process/tune-v8.ts';

export type ProcessName = 'web' | 'worker';

export type Supervision = {
  /** The settings, as environment variables, since the children inherit them. */
  environment: NodeJS.ProcessEnv;
  parts: ProcessName[];
  /** Gets the database and Meilisearch ready. */
  open(config: Config, log: Log): Promise<Ownership>;
  /** Runs once the database is ready, before anything is served. */
  prepare?(config: Config): Promise<void>;
};

const LONGEST_WAIT_FOR_SEARCH_MS = 15_000;

/** By default glibc keeps a pool for each thread, and what is freed there is seldom given back. */
const SPARING_MALLOC = { MALLOC_ARENA_MAX: '2', MALLOC_TRIM_THRESHOLD_: '1048576' };

/** At once, since on Linux only the threads and programs that it starts afterwards take this priority. */
function yieldToSeekers({ pid }: ChildProcess): void {
  if (pid) setPriority(pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
}

/** Runs `cli/web.entry.ts` or `cli/worker.entry.ts`. */
function startChild(
  name: ProcessName,
  env: NodeJS.ProcessEnv,
  hasWeb: boolean,
  log: Log,
): Promise<KeptProcess> {
  function launch(): ChildProcess {
    const child = fork(entryFile(`cli/${name}`), {
      env: { ...SPARING_MALLOC, ...env },
      execArgv: [...process.execArgv, ...(name === 'web' ? WEB_FLAGS : [])],
      cwd: packageFile(),
      stdio: ['ignore', 2, 2, 'ipc'],
    });
    if (name === 'worker' && hasWeb) yieldToSeekers(child);
    return child;
  }

  return keepRunning({
    name: `The ${name} process`,
    launch,
    whenReady: (signal, child) => once(child, 'message', { signal }),
    cure: 'Its own message is above.',
    log,
  });
}

/** @returns the path of a one-time set-up link, while no admin exists */
async function prepareAdmin(env: NodeJS.ProcessEnv): Promise<string | null> {
  const { stdout } = await promisify(execFile)(process.execPath, [entryFile('cli/prepare-admin')], { env });
  return stdout || null;
}

function webMode(): 'development' | 'production' {
  if (process.env.ZHISOU_DEV) return 'development';
  if (existsSync(packageFile('.next', 'BUILD_ID'))) return 'production';
  throw new InputError('The web app has not been built. Run `npm start`, which builds it.');
}

/** A large index that has to be rebuilt takes minutes, and the pages say so meanwhile. */
async function untilSearchable(address: string, signal: AbortSignal): Promise<void> {
  const patience = AbortSignal.timeout(LONGEST_WAIT_FOR_SEARCH_MS);
  const isOver = async (): Promise<boolean> => signal.aborted || answersOk(`${address}/api/health`);
  await waitFor(isOver, { signal: patience, everyMs: STARTING_POLL_MS });
}

function announce(config: Config, address: string, setupPath: string | null): void {
  const lines = [`Zhisou is ready at ${address}`];
  const adminUrl = new URL(setupPath ?? '/admin', config.PUBLIC_URL ?? address);
  lines.push(
    setupPath
      ? `Choose the admin's password at ${adminUrl} (it works once)`
      : `Admins sign in at ${adminUrl}`,
  );
  console.log(lines.join('\n'));
}

/** Runs the parts until told to stop, restarting any that dies. */
export async function supervise({ environment, parts, open, prepare }: Supervision): Promise<void> {
  tuneV8();
  const config = readConfig(environment);
  const log = createLog('supervisor', config.LOG_LEVEL);
  const signal = shutdownSignal();
  const hasWeb = parts.includes('web');
  if (hasWeb) adminPasswordIn(config);
  const mode = hasWeb ? webMode() : 'production';
  const port = hasWeb ? await claimPort(config.HOST, config.PORT) : config.PORT;

  const { engine, release } = await open(config, log);
  const env = {
    ...environment,
    NODE_ENV: mode,
    NEXT_TELEMETRY_DISABLED: '1',
    PORT: String(port),
    DATA_DIR: config.DATA_DIR,
    MEILI_URL: engine.url,
    MEILI_MASTER_KEY: engine.key,
  };

  const children: Array<Promise<KeptProcess>> = [];
  try {
    await prepare?.(config);
    children.push(...parts.map((part) => startChild(part, env, hasWeb, log)));
    const [setupPath] = await Promise.all([hasWeb ? prepareAdmin(env) : null, ...children]);
    if (hasWeb) {
      const address = localAddress(config.HOST, port);
      await untilSearchable(address, signal);
      announce(config, address, setupPath);
    } else console.log('The worker is ready');
    if (!signal.aborted) await once(signal, 'abort');
  } finally {
    await Promise.allSettled(children.map(async (child) => (await child).stop()));
    await release();
  }
}
