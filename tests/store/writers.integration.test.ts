import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { openStore } from '../../lib/store/open.ts';
import { readSetting, writeSetting } from '../../lib/store/settings.ts';
import { describeStore } from '../support/store.ts';

const WRITER = 'node_modules/.cache/zhisou-tests/writer.mjs';

beforeAll(async () => {
  const options = { bundle: true, packages: 'external', platform: 'node', format: 'esm' } as const;
  await build({ ...options, entryPoints: ['tests/store/writer.ts'], outfile: WRITER });
});

describeStore('writing', (store) => {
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
    let waiting: Promise<void>;
    await other.write(async (tx) => {
      waiting = store().write((mine) => writeSetting(mine, 'waited', true));
      await new Promise((resolve) => setTimeout(resolve, 300));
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
