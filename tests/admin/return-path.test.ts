import { expect, test } from 'vitest';
import { returnPath, signInPath } from '../../app/admin/_server/return-path.ts';

test('signing in leads back to the admin page that was asked for, with its query', () => {
  expect(signInPath('/admin/seeds?show=paused&_rsc=abc')).toBe(
    '/admin/sign-in?next=%2Fadmin%2Fseeds%3Fshow%3Dpaused',
  );
  expect(returnPath('/admin/seeds?show=paused')).toBe('/admin/seeds?show=paused');
  expect(signInPath('/admin')).toBe('/admin/sign-in');
});

test.each([
  [undefined],
  [['/admin/seeds', '/admin/log']],
  ['https://elsewhere.example/admin/seeds'],
  ['//elsewhere.example/admin/seeds'],
  ['/\\elsewhere.example/admin/seeds'],
  ['javascript:/admin/seeds'],
  ['/admin/../api/admin/export/seeds.csv'],
  ['/admin/%2e%2e/saved'],
  ['/administrator'],
  ['/admin/sign-in?next=/admin/sign-in'],
])('%j leads to the overview', (asked) => {
  expect(returnPath(asked)).toBe('/admin');
});
