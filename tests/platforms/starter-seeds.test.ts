import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { refusalBy } from '../../crawler/fetch/refusals.ts';
import { recognise } from '../../crawler/sources/platforms/recognise.ts';
import { groupBy } from '../../lib/group-by.ts';

// Addresses are only judged here, never fetched.
const seeds = Papa.parse(readFileSync('seeds/sites.csv', 'utf8').trim(), { header: true }).data;

test('the manual counts the starter seeds of each route rightly', () => {
  const manual = readFileSync('docs/crawling.md', 'utf8');
  expect(manual).toContain(`has ${seeds.length} seeds`);
  for (const [route, alike] of groupBy(seeds, (seed) => seed.route))
    expect(manual).toContain(`| \`${route}\` | ${alike.length} |`);
});

test('no starter seed is on a site that refuses us, and none is taken for a platform that it is not on', () => {
  expect(seeds.filter(({ url }) => refusalBy(new URL(url)))).toEqual([]);
  expect(seeds.filter(({ url, route }) => route !== 'platform' && recognise(url, ''))).toEqual([]);
});
