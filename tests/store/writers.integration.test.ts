import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import Database from 'libsql';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { insertRows } from '../../lib/store/bulk.ts';
import { openStore } from '../../lib/store/open.ts';
import { readSetting, writeSetting } from '../../lib/store/settings/settings.ts';
import type { Store } from '../../lib/store/store.ts';
import { describeStore } from '../support/store.ts';

const WRITER = 'node_modules/.cache/zhisou-tests/writer.mjs';

beforeAll(async () => {
  const options = { bundle: true, packages: 'external', platform: 'node', format: 'esm' } as const;
  await build({ ...options, entryPoints: ['tests/store/writer.ts'], outfile: WRITER });
});

/** Gives a check that holds once a writer has asked for the write lock and not got it. */
function watchForWaitingWriter({ provider, db }: Store) {
  if (provider === 'postgresql') {
    return async () => {
      const locks = await db.$queryRaw`SELECT 1 FROM pg_locks JOIN pg_database ON oid = database
        WHERE NOT granted AND datname = current_database()`;
      return locks.length > 0;
    };
  }

  const exec = vi.spyOn(Database.prototype, 'exec');
  onTestFinished(() => exec.mockRestore());
  return () => exec.mock.results.some(({ type }) => type === 'throw');
}

describeStore('writing', (store) => {
  test('a bulk insert that comes after its write has ended stores nothing', async () => {
    const { leaked } = await store().write(async (tx) => ({ leaked: tx }));
    await expect(insertRows(leaked, 'Setting', [{ key: 'late', value: '1' }])).rejects.toThrow();
    expect(await store().db.setting.findUnique({ where: { key: 'late' } })).toBeNull();
  });

  test('two processes writing at once lose no acknowledged write and leak no descriptors', async () => {
    const settings = JSON.stringify(store().settings);
    const runs = await Promise.all(
      ['first', 'second'].map((name) =>
        promisify(execFile)(process.execPath, [WRITER, name, '200', settings]),
      ),
    );

    expect(await readSetting(store().db, 'counter', z.number())).toBe(400);
    expect(await store().db.setting.count()).toBe(401);
    for (const { early, late } of runs.map(({ stdout }) => JSON.parse(stdout))) {
      // PostgreSQL's pool may still grow to the three connections that the writer uses at once.
      expect(late - early).toBeLessThanOrEqual(2);
    }
  });

  test('a write that had to wait for another is stored, and so are those after it', async () => {
    const other = await openStore(store().settings);
    const isWaiting = watchForWaitingWriter(other);
    let waiting: Promise<void>;
    await other.write(async (tx) => {
      waiting = store().write((mine) => writeSetting(mine, 'waited', true));
      await vi.waitUntil(isWaiting, { timeout: 60_000 });
      expect(await tx.setting.count()).toBe(0);
    });
    await waiting;
    await store().write((tx) => writeSetting(tx, 'later', true));

    expect(await other.db.setting.count()).toBe(2);
    await other.close();
  });

  test('a refused write names its cause, and the same statement works afterwards', async () => {
    const add = (key) => store().write((tx) => tx.setting.create({ data: { key, value: '1' } }));
    await add('taken');

    await expect(add('taken')).rejects.toMatchObject({ code: 'P2002' });
    await add('free');
    expect(await store().db.setting.count()).toBe(2);
  });
});
