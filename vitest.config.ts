import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** A worker may run several servers and a browser, which take about 2 GB. */
const MOST_WORKERS = 8;

/** It takes the whole machine, so it runs last and alone. */
const LOAD_TEST = 'tests/web/load.system.test.ts';

/** The longest files start first, so that no worker is left alone with one at the end. */
const STARTING_ORDER = [
  /\/(package|crashes|faults|images|sharing)\.system\./,
  /\/browser\/admin-/,
  /\.system\./,
  /\.integration\./,
  /\.test\./,
];

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number =>
      STARTING_ORDER.findIndex((pattern) => pattern.test(moduleId));
    return (await super.sort(files)).sort((one, other) => rank(one) - rank(other));
  }
}

/** Files share a worker, and so load each package once. The set-up file keeps them apart. */
const everyTier = { isolate: false, setupFiles: 'tests/support/fresh-start.ts' };

const served = {
  ...everyTier,
  globalSetup: 'tests/support/shared-servers.ts',
  testTimeout: 180_000,
  hookTimeout: 180_000,
  expect: { poll: { timeout: 60_000 } },
};

/** Whole installations share the cores, and one may starve another. The report marks a test that needed its second try. */
const system = { ...served, retry: process.env.CI ? 1 : 0 };

export default defineConfig({
  test: {
    // One more than there are cores, as a test spends part of its time waiting.
    maxWorkers: Math.min(availableParallelism() + 1, MOST_WORKERS),
    sequence: { sequencer: LongestFirst },
    projects: [
      {
        test: {
          name: 'unit',
          include: ['tests/**/*.test.ts'],
          exclude: ['tests/**/*.{integration,system}.test.ts'],
          testTimeout: 60_000,
          ...everyTier,
        },
      },
      { test: { name: 'integration', include: ['tests/**/*.integration.test.ts'], ...served } },
      { test: { name: 'system', include: ['tests/**/*.system.test.ts'], exclude: [LOAD_TEST], ...system } },
      { test: { name: 'system load', include: [LOAD_TEST], ...system, sequence: { groupOrder: 1 } } },
    ],
  },
});
