import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { StoreChanges } from '../../lib/store/drivers/changes.ts';

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => vi.useRealTimers());

async function msUntilLook(changes) {
  const startedAt = performance.now();
  const look = changes.after(changes.count, 2000, new AbortController().signal);
  await Promise.all([look, vi.runAllTimersAsync()]);
  return performance.now() - startedAt;
}

test('looks by the clock grow rarer while the database is quiet, up to a limit, and a change ends that', async () => {
  const changes = new StoreChanges();
  expect(await msUntilLook(changes)).toBe(2000);

  vi.advanceTimersByTime(38_000);
  expect(await msUntilLook(changes)).toBe(10_000);

  vi.advanceTimersByTime(3_600_000);
  expect(await msUntilLook(changes)).toBe(20_000);

  changes.notify();
  expect(await msUntilLook(changes)).toBe(2000);
});
