import { setFlagsFromString } from 'node:v8';

const FLAGS = [
  // By default a heap may grow fourfold between collections, which takes a fast crawl past 1 GB.
  '--heap-growing-percent=30',
  // Prisma's query compiler and the HTTP parser are WebAssembly that costs more to optimise than to run.
  '--wasm-tiering-budget=200000000',
];

/** For the processes that supervise, crawl and index. It holds for their threads too. */
export function tuneV8(): void {
  for (const flag of FLAGS) setFlagsFromString(flag);
}
