// Usage: node dist/bench/search/import.entry.js JOBS_FOLDER WORK_FOLDER
// Zhisou's data folder is made anew, and left in WORK_FOLDER for the other benchmarks.
import { mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { folders, importInto, readRecords } from '../corpus.ts';
import { indexRecords, startStock } from './stock.ts';

async function seconds(work: () => Promise<void>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return Math.round((performance.now() - startedAt) / 1000);
}

function bytesIn(folder: string): number {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return names.reduce((bytes, name) => bytes + statSync(join(folder, name)).size, 0);
}

const { jobs, work } = folders();
const [ours, theirs] = [join(work, 'zhisou'), join(work, 'stock-import')];
for (const folder of [ours, theirs]) rmSync(folder, { recursive: true, force: true });
mkdirSync(work, { recursive: true });

// Zhisou is timed from the start of its process; the peer is running, and has its records in memory.
const zhisou = await seconds(() => importInto(ours, jobs));
const records = readRecords(jobs);
const engine = await startStock(theirs);
const stock = await seconds(() => indexRecords(engine, records)).finally(engine.stop);

const kilobytesEach = (folder: string): string => (bytesIn(folder) / records.length / 1000).toFixed(1);
console.table([
  { name: 'zhisou import: read, store and index', seconds: zhisou, 'kB a posting': kilobytesEach(ours) },
  { name: 'stock Meilisearch: index only', seconds: stock, 'kB a posting': kilobytesEach(theirs) },
]);
rmSync(theirs, { recursive: true });
