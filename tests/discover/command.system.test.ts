import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';
import { baiduPage } from '../../cli/demo-web/search-engine.ts';
import { startDemoWeb } from '../../cli/demo-web/server.ts';
import { makeFolder, removeFolder } from '../support/folders.ts';
import { zhisou } from '../support/instance.ts';
import { CAPTCHA_PAGE, startSearchEngine } from '../support/search-engine.ts';

let DATA_DIR: string;
let engine: Awaited<ReturnType<typeof startSearchEngine>>;

beforeEach(async () => {
  DATA_DIR = makeFolder();
  engine = await startSearchEngine();
});
afterEach(() => {
  engine.close();
  removeFolder(DATA_DIR);
});

const discover = (...args: string[]) => zhisou(['discover', ...args], { ...engine.settings, DATA_DIR });

function fromFile(page: string) {
  writeFileSync(join(DATA_DIR, 'saved.html'), page);
  return discover('--from-file', 'saved.html');
}

test('a saved page is printed without the network or a database', async () => {
  const results = [{ url: 'https://hr.xinghe.example/jobs/1', title: '星河招聘' }];
  expect(JSON.parse((await fromFile(baiduPage(results))).stdout)).toEqual({ blocked: false, results });
  expect(await fromFile(CAPTCHA_PAGE)).toMatchObject({ code: 0, stdout: '{"blocked":true,"results":[]}\n' });
  expect([engine.requests, readdirSync(DATA_DIR)]).toEqual([[], ['saved.html']]);
});

test('another kind of file fails with one line that names it', async () => {
  const { code, stdout, stderr } = await fromFile('<p>家常菜</p>');
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/^zhisou: saved.html: This is no result page.*\n$/);
});

test('a search prints its results and what became of each site', async () => {
  const web = await startDemoWeb({ hosts: 1, postings: 6, articles: 10 });
  onTestFinished(web.close);
  engine.results = web.seeds.map(({ url, name }) => ({ url, title: name }));

  const { code, stdout } = await discover('杭州');
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toEqual({
    blocked: false,
    results: engine.results,
    queries: Array(3).fill(expect.stringMatching(/^杭州 /)),
    sites: [
      {
        url: expect.stringContaining(engine.results[0]?.url ?? '?'),
        postings: expect.toSatisfy((estimate) => Math.abs(estimate - 6) <= 1),
        verdict: 'proposed',
      },
    ],
  });
});

test('a block is printed as one, and fails the command', async () => {
  engine.override = () => ({ body: CAPTCHA_PAGE });
  const { code, stdout, stderr } = await discover();
  expect([code, JSON.parse(stdout).blocked]).toEqual([1, true]);
  expect(stderr).toContain('has blocked us');
});
