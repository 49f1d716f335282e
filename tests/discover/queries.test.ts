import { expect, test } from 'vitest';
import { buildQueries } from '../../crawler/discover/queries.ts';
import { isPortal, parentDirectory } from '../../crawler/discover/sites.ts';
import { siteOf } from '../../lib/crawl/tenant.ts';
import { starterTopic } from '../../lib/topic/starter.ts';

const recipe = { ...starterTopic(), words: '', count: 6, earlier: new Set<string>(), random: Math.random };

test('a query joins two words that the table favours, in its main language', () => {
  const keywords = [
    { term: '招聘', weight: 5 },
    { term: '岗位', weight: 3 },
    { term: 'jobs', weight: 5 },
    { term: '招标', weight: -9 },
  ];
  expect(buildQueries({ ...recipe, keywords })).toEqual(['岗位 招聘']);
});

test('a run repeats no query of its own or of the run before', () => {
  const first = buildQueries(recipe);
  const second = buildQueries({ ...recipe, earlier: new Set(first) });
  expect(new Set([...first, ...second]).size).toBe(12);
});

test('a table of one word is still searched, again and again', () => {
  const keywords = [{ term: '招聘', weight: 1 }];
  expect(buildQueries({ ...recipe, keywords, earlier: new Set(['招聘']) })).toEqual(['招聘']);
});

test("the admin's words lead each query, and those parted by commas take turns", () => {
  const queries = buildQueries({ ...recipe, words: '杭州 教师，宁波' });
  expect(queries.filter((query) => query.startsWith('杭州 教师 '))).toHaveLength(3);
  expect(queries.filter((query) => query.startsWith('宁波 '))).toHaveLength(3);
});

test("a query stays within the length that Baidu's API reads", () => {
  expect(buildQueries({ ...recipe, words: '杭'.repeat(50) })).toEqual(['杭'.repeat(36)]);
});

test('a table without a favoured word is an error', () => {
  expect(() => buildQueries({ ...recipe, keywords: [{ term: '招标', weight: -3 }] })).toThrow(/no word/);
});

test.each([
  ['/rczp/57.htm', '/rczp/'],
  ['/rczp/202611/t20261103_57.html', '/rczp/'],
  ['/2026/1103/c14462a572215/page.htm', '/'],
  ['/hr/jobs/57/', '/hr/jobs/'],
  ['/hr/jobs/index.html', '/hr/'],
  ['/hr/index.php?id=57', '/hr/'],
  ['/info/1043/57.htm', '/info/1043/'],
  ['/', '/'],
])('the directory above %s is %s', (path, directory) => {
  expect(parentDirectory(`https://a.example${path}`)).toBe(`https://a.example${directory}`);
});

test("an encyclopedia is a portal, but its owner's careers site is not", () => {
  const hosts = ['baike.baidu.com', 'mp.weixin.qq.com', 'talent.baidu.com', 'join.qq.com', 'espresso.com'];
  expect(hosts.map((host) => isPortal(`https://${host}/`))).toEqual([true, true, false, false, false]);
});

test.each([
  ['https://www.xinghe.example/jobs/1', 'xinghe.example'],
  ['https://hr.xinghe.example:8443/', 'hr.xinghe.example:8443'],
  ['https://app.mokahr.com/m/campus-recruitment/xinghe/57#/job/1', 'app.mokahr.com/xinghe'],
  ['https://jobs.lever.co/xinghe/57', 'jobs.lever.co/xinghe'],
])('%s is on the site %s', (url, site) => {
  expect(siteOf(url)).toBe(site);
});
