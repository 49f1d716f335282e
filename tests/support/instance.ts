import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { makeFolder, removeFolder } from './folders.ts';

const BIN = resolve('bin/zhisou.js');

/** From Node 22 on, the hundreds of processes that the tests start compile each module once. */
const NODE_COMPILE_CACHE = resolve('node_modules/.cache/zhisou-tests/compiled');

export const ADMIN_PASSWORD = 'correct horse battery staple';

type Settings = Record<string, string | undefined>;

/** Settings that keep a test on loopback, and away from any installation on this machine. */
export function testEnvironment(settings: Settings) {
  const { PATH, HOME, TMPDIR, XDG_CACHE_HOME, SystemRoot, CHROMIUM_PATH, ZHISOU_DEV } = process.env;
  const machine = { PATH, HOME, TMPDIR, XDG_CACHE_HOME, SystemRoot, CHROMIUM_PATH, ZHISOU_DEV };
  const loopback = { PORT: '0', CRAWL_ALLOW_PRIVATE: '127.0.0.1/32', CRAWL_HOST_DELAY_MS: '0' };
  // Nothing can listen on port 0.
  const noBaidu = { BAIDU_URL: 'http://127.0.0.1:0', BAIDU_API_URL: 'http://127.0.0.1:0' };
  return { ...machine, ...loopback, ...noBaidu, NODE_COMPILE_CACHE, ADMIN_PASSWORD, ...settings };
}

/** Runs a command to its end. */
export function zhisou(args: string[], settings: Settings & { DATA_DIR: string }) {
  return new Promise<{ code: number; stdout: string; stderr: string }>((done) => {
    const options = { env: testEnvironment(settings), cwd: settings.DATA_DIR, maxBuffer: 2 ** 28 };
    execFile(process.execPath, [BIN, ...args], options, (error, stdout, stderr) =>
      done({ code: error ? Number(error.code ?? 1) : 0, stdout, stderr }),
    );
  });
}

/** The children of a process, each with its command line. */
export function childrenOf(parent: number) {
  const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n');
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([, ppid]) => Number(ppid) === parent)
    .map(([pid, , ...args]) => ({ pid: Number(pid), command: args.join(' ') }));
}

/** `zhisou start` on a free port, in a new data folder unless the settings name one. */
export async function startInstance(settings: Settings = {}, { command = 'start', bin = BIN } = {}) {
  const DATA_DIR = settings.DATA_DIR ?? makeFolder();
  const child = spawn(process.execPath, [bin, command], {
    env: testEnvironment({ ...settings, DATA_DIR }),
    cwd: DATA_DIR,
  });
  const exited = once(child, 'exit');

  let output = '';
  const url = await new Promise<string>((ready, fail) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        output += text;
        const announcement = /is ready(?: at (\S+))?\n/.exec(output);
        if (announcement) ready(announcement[1] ?? '');
      });
    }
    void exited.then(() => fail(new Error(`zhisou ${command} ended:\n${output}`)));
  });

  return {
    url,
    dataDir: DATA_DIR,
    pid: child.pid,
    output: () => output,
    /** Runs a command against this instance. */
    run: (...args: string[]) => zhisou(args, { ...settings, DATA_DIR }),
    pidOf: (part: 'meilisearch' | 'worker.entry' | 'web.entry') =>
      childrenOf(child.pid).find((process) => process.command.includes(part))?.pid,
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      await exited;
      if (!settings.DATA_DIR) removeFolder(DATA_DIR);
    },
  };
}
