import type { Page, Route } from 'playwright-core';
import { expect, test } from 'vitest';
import { ANALYST } from './seeker-postings.ts';
import { eventually, seekerSite, titlesOn } from './seeker-site.ts';

const site = seekerSite([]);

test('an empty index is healthy, and points the way to the admin pages', async () => {
  expect((await site.get('/api/health')).status).toBe(200);
  const page = await site.visit('/?q=采购');
  expect(await page.getByRole('link', { name: '前往管理后台' }).getAttribute('href')).toBe('/admin');
});

test('a bar shows while a search is on its way', async () => {
  const page = await site.visit('/');
  let held: Route;
  await page.route(/\/\?q=/, (route) => {
    held = route;
  });

  await page.getByRole('combobox').fill('采购');
  await page.keyboard.press('Enter');
  await page.locator('[data-loading]').waitFor({ state: 'attached' });
  await eventually(() => held).toBeDefined();
  await held.continue();
  await page.locator('[data-loading]').waitFor({ state: 'detached' });
});

test('while the search engine is down the page says so, postings still open, and then it recovers', async () => {
  await site.add([ANALYST]);
  const posting = await site.pathOf('数据分析师');
  const engine = site.instance.pidOf('meilisearch');

  // A paused supervisor cannot restart the engine before we have looked.
  process.kill(site.instance.pid, 'SIGSTOP');
  let page: Page;
  try {
    process.kill(engine, 'SIGKILL');
    await eventually(async () => (await site.get('/api/health')).status).toBe(503);
    expect((await site.get('/api/search?q=数据')).status).toBe(503);
    expect(await (await site.get(posting)).text()).toContain('搭建经营报表');

    page = await site.visit('/?q=数据分析');
    await page.getByRole('heading', { name: '搜索暂时不可用' }).waitFor();
  } finally {
    process.kill(site.instance.pid, 'SIGCONT');
  }

  await eventually(() => titlesOn(page)).toEqual(['数据分析师']);
  expect((await site.get('/api/health')).status).toBe(200);
});
