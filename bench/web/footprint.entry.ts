// Usage: node dist/bench/web/footprint.entry.js [DATA_DIR], on Linux.
// The memory and CPU of all of an installation's processes. Without DATA_DIR it is empty and idle. With one, which
// should be a copy, it crawls a fictional web at full speed while twenty seekers use it.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { startDemoWeb } from '../../cli/demo-web/server.ts';
import { sum } from '../../lib/sum.ts';
import { runZhisou } from '../crawl/run.ts';
import { inNewFolder } from '../scratch.ts';
import { whileServing } from './instance.ts';
import { sendSeekers } from './seekers.ts';

const IDLE_MS = { settling: 90_000, measured: 60_000 };
const SEEKERS = { seekers: 20, pauseMs: 1000 };
const LOOK_EVERY_MS = 500;
const MS_A_TICK = 10;
/** Where the user's and the system's ticks stand in `stat`, after the program's name. */
const TICKS_AT = [11, 12];

/** Empty for a process that has just ended. */
function procFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

function descendantsOf(pid: number): number[] {
  const children = procFile(pid, `task/${pid}/children`).split(' ').filter(Boolean).map(Number);
  return children.flatMap((child) => [child, ...descendantsOf(child)]);
}

/** `RssAnon` leaves out the mapped index, and programs' code. */
function megabytes(pids: number[], field: 'VmRSS' | 'RssAnon'): number {
  const line = new RegExp(`^${field}:\\s*(\\d+)`, 'm');
  return Math.round(sum(pids.map((pid) => Number(line.exec(procFile(pid, 'status'))?.[1] ?? 0))) / 1024);
}

function cpuMs(pids: number[]): number {
  const stats = pids.map((pid) => procFile(pid, 'stat').replace(/.*\) /, '').split(' '));
  return MS_A_TICK * sum(stats.flatMap((fields) => TICKS_AT.map((at) => Number(fields[at] ?? 0))));
}

async function whileIdle(): Promise<object> {
  await sleep(IDLE_MS.settling);
  const pids = descendantsOf(process.pid);
  const before = cpuMs(pids);
  await sleep(IDLE_MS.measured);
  return {
    megabytes: megabytes(pids, 'VmRSS'),
    percentOfCore: (100 * (cpuMs(pids) - before)) / IDLE_MS.measured,
  };
}

async function whileBusy(origin: string, folder: string): Promise<object> {
  const web = await startDemoWeb({ hosts: 20, postings: 5000, articles: 1000 });
  let peakMegabytes = 0;
  const watch = setInterval(() => {
    peakMegabytes = Math.max(peakMegabytes, megabytes(descendantsOf(process.pid), 'RssAnon'));
  }, LOOK_EVERY_MS);

  const crawl = runZhisou(web, folder);
  const { faults } = await sendSeekers(origin, { ...SEEKERS, until: crawl });
  clearInterval(watch);
  await web.close();
  return { peakMegabytes, crawlSeconds: Math.round((await crawl).seconds), errors: faults.length };
}

const [folder] = process.argv.slice(2);
const crawling = { CRAWL_ALLOW_PRIVATE: '127.0.0.1', CRAWL_HOST_DELAY_MS: '0' };
console.log(
  folder
    ? await whileServing({ ...crawling, DATA_DIR: folder }, (origin) => whileBusy(origin, folder))
    : await inNewFolder((DATA_DIR) => whileServing({ DATA_DIR }, whileIdle)),
);
