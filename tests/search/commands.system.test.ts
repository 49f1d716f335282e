import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { makeFolder, removeFolder } from '../support/folders.ts';
import { testEnvironment } from '../support/instance.ts';

let folder: string;
beforeEach(() => {
  folder = makeFolder();
  const jobs = [
    { title: '数据分析师\u001b[2J', company: '星河科技', location: '合肥' },
    { title: '数据分析外包', location: '合肥' },
  ];
  writeFileSync(join(folder, 'jobs.jsonl'), jobs.map((job) => JSON.stringify(job)).join('\n'));
});
afterEach(() => removeFolder(folder));

function run(args, { flags = [], input = '' } = {}) {
  const env = testEnvironment({ DATA_DIR: join(folder, 'data') });
  return spawnSync(process.execPath, [...flags, resolve('bin/zhisou.js'), ...args], {
    cwd: folder,
    env,
    input,
    encoding: 'utf8',
  });
}

test('segment answers line for line', () => {
  expect(run(['segment'], { input: '\ufeff算法岗大模型\r\n\r\nJava 工程師' }).stdout).toBe(
    '算法 岗 大模型\n\nJava 工程師\n',
  );
  expect(run(['segment', '--engine', 'best'])).toMatchObject({
    status: 1,
    stderr: 'zhisou: engine: must be jieba or mm\n',
  });
});

test('search takes an exclusion as an argument, prints no control character, and rebuilds a lost index', () => {
  run(['import', 'jobs.jsonl']);
  rmSync(join(folder, 'data/index'), { recursive: true });

  expect(run(['search', '合肥', '数据分析', '-外包']).stdout).toBe(
    '1 found [place: 合肥] [refused: 外包]\n\n数据分析师\n  星河科技 · 合肥\n',
  );
  expect(run(['search', '数据', '--jsno']).stderr).toMatch(/unknown option --jsno/);
  expect(run(['reindex']).stdout).toBe('{"postings":2}\n');
});

test('without the addon, maximum matching takes over by itself', () => {
  const flags = ['--require', resolve('tests/support/without-jieba.cjs')];

  expect(run(['segment'], { flags, input: '2027届校招管培生' }).stdout).toBe('2027届 校招 管培生\n');
  expect(run(['segment', '--engine', 'jieba'], { flags, input: '招聘' }).stderr).toMatch(
    /jieba's binary for this machine is not installed/,
  );
  run(['import', 'jobs.jsonl'], { flags });
  expect(JSON.parse(run(['search', '想在合肥找数据分析的工作', '--json'], { flags }).stdout).total).toBe(2);
});
