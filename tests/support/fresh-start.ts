// Runs before each test file, in a worker that may have run others. Only packages stay loaded.
import { vi } from 'vitest';
import { tuneV8 } from '../../cli/process/tune-v8.ts';

vi.resetModules();
vi.restoreAllMocks();
vi.unstubAllEnvs();
vi.unstubAllGlobals();
vi.useRealTimers();

// The tests run the crawler and the indexer in this process.
tuneV8();
