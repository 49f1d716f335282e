import { defineConfig } from 'vitest/config';

const served = { globalSetup: 'tests/support/install.ts', testTimeout: 120_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['tests/**/*.test.ts'],
          exclude: ['tests/**/*.{integration,system}.test.ts'],
          testTimeout: 60_000,
        },
      },
      { test: { name: 'integration', include: ['tests/**/*.integration.test.ts'], ...served } },
      { test: { name: 'system', include: ['tests/**/*.system.test.ts'], ...served } },
    ],
  },
});
