import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { expect, onTestFinished, test } from 'vitest';
import { makeFolder, removeFolder } from '../support/folders.ts';
import { zhisou } from '../support/instance.ts';

/** Runs commands in a new data folder that holds these files. */
function installation(files) {
  const DATA_DIR = makeFolder();
  onTestFinished(() => removeFolder(DATA_DIR));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(DATA_DIR, name), content);
  return (...args) => zhisou(args, { DATA_DIR });
}

const DUTIES = '负责公司日常账务处理、纳税申报与月度结账，配合年度审计。';
const JOBS = [
  { title: '会计', company: '星河科技', location: '合肥', description: DUTIES, url: 'https://a.example/1' },
  {
    title: '会计',
    company: '星河科技',
    location: '合肥',
    description: DUTIES,
    url: 'https://b.example/9',
    salary: '6-8千',
  },
  { title: '护士', deadline: '2020-01-05' },
]
  .map((job) => JSON.stringify(job))
  .join('\n');

test('imported rows can be found at once, and importing them again adds nothing', async () => {
  const run = installation({ 'jobs.jsonl': JOBS });
  expect(JSON.parse((await run('import', 'jobs.jsonl')).stdout)).toEqual({
    rows: 3,
    added: 2,
    merged: 1,
    updated: 0,
    closed: 1,
  });
  expect(JSON.parse((await run('search', '会计', '--json')).stdout).total).toBe(1);
  expect(JSON.parse((await run('import', 'jobs.jsonl')).stdout)).toMatchObject({ added: 0, updated: 0 });
});

test('a gzipped file is unpacked', async () => {
  const run = installation({ 'jobs.jsonl.gz': gzipSync(JOBS) });
  expect(JSON.parse((await run('import', 'jobs.jsonl.gz')).stdout)).toMatchObject({ rows: 3, added: 2 });
});

test('an export imports again without loss, and an edited line updates its posting', async () => {
  const first = installation({ 'jobs.jsonl': JOBS });
  await first('import', 'jobs.jsonl');
  const { stdout: exported } = await first('export');
  expect(exported).toContain('"sources":["https://');
  expect(exported).toContain('"status":"closed"');

  const edited = exported.replace('"title":"护士"', '"title":"护师"');
  const second = installation({ 'all.jsonl': exported, 'edited.jsonl': edited });
  await second('import', 'all.jsonl');
  expect((await second('export')).stdout).toBe(exported);

  expect(JSON.parse((await second('import', 'edited.jsonl')).stdout)).toEqual({
    rows: 2,
    added: 0,
    merged: 0,
    updated: 1,
    closed: 1,
  });
  expect((await second('export')).stdout).toBe(edited);
});

test('one bad row keeps every file out of the store', async () => {
  const run = installation({ 'good.jsonl': JOBS, 'bad.csv': 'title,company\n出纳,星河\n,星河\n' });
  expect(await run('import', 'good.jsonl', 'bad.csv')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('bad.csv: row 3 has no title'),
  });
  expect(await run('export')).toMatchObject({ code: 0, stdout: '' });
});

test('a GBK file is read, and one that cannot be told is refused with the option that reads it', async () => {
  const run = installation({
    'gbk.csv': iconv.encode('职位名称\n会计\n', 'gbk'),
    'western.csv': iconv.encode('title\nCafé manager\n', 'windows-1252'),
  });
  await run('import', 'gbk.csv');
  expect((await run('import', 'western.csv')).stderr).toContain('--encoding');
  await run('import', 'western.csv', '--encoding', 'windows-1252');

  const { stdout } = await run('export', '--format', 'csv');
  expect(stdout).toContain('\r\n会计,');
  expect(stdout).toContain('\r\nCafé manager,');
});
