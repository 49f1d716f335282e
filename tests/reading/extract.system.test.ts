import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { makeFolder, removeFolder } from '../support/folders.ts';
import { zhisou } from '../support/instance.ts';
import { board, links, WORK } from './pages.ts';

const folder = makeFolder();
writeFileSync(
  join(folder, 'job.html'),
  board('后端工程师', `<h1>后端工程师</h1><p>15-25K</p><div>${WORK}</div>`),
);
writeFileSync(join(folder, 'list.html'), `<title>招聘信息</title>${links('会计', '测试工程师', '产品经理')}`);
afterAll(() => removeFolder(folder));

const extract = (...args) => zhisou(['extract', ...args], { DATA_DIR: folder });
const rowsOf = (stdout) => stdout.trim().split('\n').map(JSON.parse);

test('extract prints a JSON line for each file, with links resolved against --url', async () => {
  const { code, stdout } = await extract('job.html', 'list.html', '--url', 'https://jobs.example/a/');
  expect(code).toBe(0);
  expect(rowsOf(stdout)).toMatchObject([
    {
      file: 'job.html',
      kind: 'posting',
      postings: [{ title: '后端工程师', url: 'https://jobs.example/a/' }],
    },
    { file: 'list.html', kind: 'list', postings: [] },
  ]);
  expect(rowsOf(stdout)[1].links.map(({ url }) => url)).toContain('https://jobs.example/p/0.html');
});

test('extract names a file that it cannot read, reads the others, and fails', async () => {
  const { code, stdout, stderr } = await extract('missing.html', 'job.html');
  expect(code).toBe(1);
  expect(stderr).toBe('zhisou: missing.html: no such file; check its path\n');
  expect(rowsOf(stdout)).toMatchObject([{ file: 'job.html' }]);
});

test('extract refuses a --url that is no web address', async () => {
  const { code, stderr } = await extract('job.html', '--url', 'jobs.example');
  expect(code).toBe(1);
  expect(stderr).toContain('--url: jobs.example is no web address');
});
