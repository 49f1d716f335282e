import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { OcrPool } from '../../lib/images/ocr/pool.ts';

test('an idle process that is killed harms nobody, and the next image is read', async () => {
  const pool = new OcrPool({ size: 1, inBackground: false });
  onTestFinished(() => pool.close());
  const poster = readFileSync('seeds/demo-posters/gardener.webp');
  const first = await pool.readImage(poster);

  const { process: child } = pool.processes.threads[0];
  child.kill('SIGKILL');
  await once(child, 'close').catch(() => {});

  expect(await pool.readImage(poster)).toEqual(first);
});
