import { setFlagsFromString } from 'node:v8';

const FLAGS = [
  // By default a heap may grow fourfold between collections, which takes a fast crawl past 1 GB.
  '--heap-growing-percent=30',
  // The pipeline is much code that each runs briefly. Optimised as eagerly as usual, and collected by helper threads,
  // it costs a quarter more CPU, which a small machine has no spare core for.
  '--interrupt-budget=400000',
  '--max-inlined-bytecode-size-cumulative=100',
  '--no-parallel-scavenge',
  // Prisma's query compiler and the HTTP parser are WebAssembly that costs more to optimise than to run.
  '--wasm-tiering-budget=200000000',
  '--wasm-lazy-compilation',
];

/** It holds for the process's threads too. */
export function tuneV8(): void {
  for (const flag of FLAGS) setFlagsFromString(flag);
}
