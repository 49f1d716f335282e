import { execFile } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { meilisearchBinary } from '../../cli/engine/binary.ts';
import { readConfig } from '../../lib/config.ts';
import { makeFolder, removeFolder } from '../support/folders.ts';
import { startInstance } from '../support/instance.ts';

const INSTALL_TIMEOUT_MS = 900_000;
const folder = makeFolder();
const bin = join(folder, 'node_modules', 'zhisou', 'bin', 'zhisou.js');

function npm(cwd, ...args) {
  return promisify(execFile)('npm', args, { cwd, maxBuffer: 2 ** 26 });
}

beforeAll(async () => {
  const { stdout } = await npm('.', 'pack', '--ignore-scripts', '--silent', '--pack-destination', folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  // With no install scripts nothing is compiled, as on a machine without a compiler.
  await npm(folder, 'install', '--ignore-scripts', '--prefer-offline', '--no-audit', `./${stdout.trim()}`);
}, INSTALL_TIMEOUT_MS);

afterAll(() => removeFolder(folder), INSTALL_TIMEOUT_MS);

test('the packed package, installed elsewhere without a compiler, crawls the demo and serves searches', async () => {
  // As in a small container image, there is no `ps`, nor any other program.
  symlinkSync(await meilisearchBinary(readConfig({})), join(folder, 'meilisearch'));
  const demo = await startInstance({ PATH: folder }, { command: 'demo', bin });
  onTestFinished(() => demo.stop());

  const hit = await vi.waitFor(
    async () => {
      const { hits } = await (await fetch(`${demo.url}/api/search?q=工程师`)).json();
      expect(hits.length).toBeGreaterThan(0);
      return hits[0];
    },
    { timeout: 90_000, interval: 250 },
  );

  const page = await fetch(`${demo.url}/?q=工程师`);
  expect(await page.text()).toContain(hit.id);
  expect((await fetch(`${demo.url}/admin/sign-in`)).status).toBe(200);
});
