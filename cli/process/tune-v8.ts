import { setFlagsFromString } from 'node:v8';

/** Prisma's query compiler and the HTTP parser are WebAssembly that costs more to optimise than to run. */
const WASM_FLAGS = ['--wasm-tiering-budget=200000000', '--wasm-lazy-compilation'];

/** The web process is started with these. Rendering makes much garbage that dies young, if it is given the time. */
export const WEB_FLAGS = [...WASM_FLAGS, '--heap-growing-percent=60', '--max-semi-space-size=32'];

const PIPELINE_FLAGS = [
  ...WASM_FLAGS,
  // By default a heap may grow fourfold between collections, which takes a fast crawl past 1 GB.
  '--heap-growing-percent=30',
  // The pipeline is much code that each runs briefly. Optimised as eagerly as usual, and collected by helper threads,
  // it costs a quarter more CPU, which a small machine has no spare core for.
  '--interrupt-budget=400000',
  '--max-inlined-bytecode-size-cumulative=100',
  '--no-parallel-scavenge',
];

/** For the processes that supervise, crawl and index. It holds for their threads too. */
export function tuneV8(): void {
  for (const flag of PIPELINE_FLAGS) setFlagsFromString(flag);
}
