import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { type DemoWeb, startDemoWeb } from '../../cli/demo-web/server.ts';
import { makeFolder, removeFolder } from '../support/folders.ts';
import { testEnvironment, zhisou } from '../support/instance.ts';

let web: DemoWeb;
let DATA_DIR: string;
let seeds: string[];

beforeEach(async () => {
  web = await startDemoWeb({ hosts: 4, postings: 80, articles: 80 });
  seeds = web.seeds.map(({ url }) => url);
  DATA_DIR = makeFolder();
});

afterEach(async () => {
  await web.close();
  removeFolder(DATA_DIR);
});

async function exportedUrls() {
  const { stdout } = await zhisou(['export'], { DATA_DIR });
  const lines = stdout.trim().split('\n');
  return lines.flatMap((line) => JSON.parse(line).sources).sort();
}

function urlsOnTheWeb() {
  return web
    .postings()
    .map(({ url }) => url)
    .sort();
}

test('a crawl from home pages stores every posting, and returns once they can be found', async () => {
  const { stdout } = await zhisou(['crawl', ...seeds], { DATA_DIR });
  expect(JSON.parse(stdout)).toMatchObject({ postings: 80, failed: 0, ending: 'exhausted' });
  expect(await exportedUrls()).toEqual(urlsOnTheWeb());

  const found = await zhisou(['search', '', '--json'], { DATA_DIR });
  expect(JSON.parse(found.stdout).total).toBeGreaterThan(70);
});

test('--max-pages ends the crawl early', async () => {
  const { stdout } = await zhisou(['crawl', ...seeds, '--max-pages', '10'], { DATA_DIR });
  expect(JSON.parse(stdout)).toMatchObject({ fetched: 10, ending: 'page-budget' });
});

test('postings can be found while the crawl runs, and a killed crawl goes on where it was', async () => {
  const env = testEnvironment({ DATA_DIR, CRAWL_HOST_DELAY_MS: '1000' });
  const slow = spawn(process.execPath, ['bin/zhisou.js', 'crawl', ...seeds], { env, stdio: 'ignore' });
  await vi.waitFor(() => expect(web.requests.length).toBeGreaterThan(0), { timeout: 60_000 });
  const early = await vi.waitFor(
    async () => {
      const { hits } = JSON.parse((await zhisou(['search', '', '--json'], { DATA_DIR })).stdout);
      expect(hits.length).toBeGreaterThan(0);
      return hits[0];
    },
    { timeout: 60_000 },
  );
  expect(slow.exitCode).toBeNull();
  slow.kill('SIGKILL');
  await once(slow, 'exit');

  await zhisou(['crawl'], { DATA_DIR });
  expect(await exportedUrls()).toEqual(urlsOnTheWeb());
  expect(web.requests.filter(({ url }) => url === early.url)).toHaveLength(1);
});

test('a private address is not fetched unless it is allowed, and the report says so', async () => {
  const { stdout, stderr } = await zhisou(['crawl', seeds[0]], { DATA_DIR, CRAWL_ALLOW_PRIVATE: '' });
  expect(JSON.parse(stdout)).toMatchObject({ postings: 0, failed: 1 });
  expect(stderr).toContain('CRAWL_ALLOW_PRIVATE');
  expect(web.requests).toEqual([]);
});

test.each([
  [['crawl', 'ftp://files.example/'], /^zhisou: URL "ftp:\/\/files.example\/" must be an http\(s\) address/],
  [['crawl', '--max-pages', 'many'], /^zhisou: --max-pages: must be a whole number from 1 to/],
  [['crawl'], /^zhisou: There is no seed to crawl/],
])('%j fails with its cause', async (args, message) => {
  const { code, stderr } = await zhisou(args, { DATA_DIR });
  expect(code).toBe(1);
  expect(stderr).toMatch(message);
});
