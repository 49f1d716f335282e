import { describe, expect, test } from 'vitest';
import { ANALYST, day } from './seeker-postings.ts';
import { downloaded, eventually, press, seekerSite, titlesOn } from './seeker-site.ts';

const site = seekerSite();

const cardOf = (page, company) => page.getByRole('article').filter({ hasText: company });

describe.each([true, false])('with JavaScript %s', (javaScriptEnabled) => {
  test('a job is saved, marked as applied to, and unsaved, which can be undone', async () => {
    const page = await site.visit('/?q=数据分析', { javaScriptEnabled });
    await press(cardOf(page, ANALYST.company), '收藏');
    await page.getByRole('link', { name: '收藏 1' }).click();
    await page.getByRole('heading', { name: '待投递（1）' }).waitFor();
    expect(await titlesOn(page)).toEqual(['数据分析师']);

    await press(page.getByRole('main'), '标为已投递');
    await page.getByRole('heading', { name: '已投递（1）' }).waitFor();

    await press(page.getByRole('main'), '已收藏');
    await page.getByRole('heading', { name: '还没有收藏职位' }).waitFor();
    await page.getByText('已取消收藏 数据分析师').waitFor();

    await press(page.getByRole('main'), '撤销');
    await page.getByRole('heading', { name: '已投递（1）' }).waitFor();
  });

  test('a hidden employer leaves the results and the total, until that is undone', async () => {
    const page = await site.visit('/?q=数据分析', { javaScriptEnabled });
    await press(cardOf(page, ANALYST.company), '屏蔽该单位');
    await eventually(() => titlesOn(page)).toEqual(['高级数据分析师']);
    expect(await page.locator('#results h2').textContent()).toBe('1 个职位');

    await press(page.getByRole('main'), '撤销');
    await eventually(() => titlesOn(page)).toHaveLength(2);
  });
});

test('saving while offline says so and keeps the page, and works once the network is back', async () => {
  const page = await site.visit('/?q=软件工程师');
  await page.context().setOffline(true);
  await page.getByRole('button', { name: '收藏', exact: true }).click();
  await page.getByText('连不上网站').waitFor();
  expect(await titlesOn(page)).toEqual(['急聘软件工程师']);

  await page.context().setOffline(false);
  await press(page.getByRole('main'), '收藏');
  await page.getByRole('button', { name: '已收藏' }).waitFor();
  expect(await page.getByText('连不上网站').count()).toBe(0);
});

test('a search emptied by a hidden employer leads to unhiding it, and names it in no address', async () => {
  const page = await site.visit('/?q=软件工程师');
  await press(page.getByRole('main'), '屏蔽该单位');
  const unhide = page.getByRole('link', { name: '取消屏蔽单位 1 个职位' });
  await unhide.waitFor();
  expect(await page.locator('a[href*="notCompany"]').count()).toBe(0);

  await unhide.click();
  await press(page.locator('#hidden'), '取消屏蔽');
  await page.goto('/?q=软件工程师');
  expect(await titlesOn(page)).toEqual(['急聘软件工程师']);
});

test('saved jobs are exported as a table, and their deadlines and talks as a calendar', async () => {
  const page = await site.visit(await site.pathOf('青屿 数据分析师'));
  await press(page.getByRole('main'), '标为已投递');
  await page.goto(await site.pathOf('管理培训生'));
  await press(page.getByRole('main'), '收藏');
  await page.goto('/saved');

  const [header, trainee, analyst] = (await downloaded(page, '导出表格')).split('\r\n');
  expect(header).toMatch(/^\uFEFF职位,单位,/);
  expect(trainee).toMatch(/^管理培训生,砺行机械集团,/);
  expect(analyst).toContain('已投递');
  expect(analyst).toContain(ANALYST.url);

  const calendar = await downloaded(page, '导出到日历');
  expect(calendar).toContain(`DTSTART;VALUE=DATE:${day(5).replaceAll('-', '')}\r\n`);
  expect(calendar).toContain(`DTSTART:${day(2).replaceAll('-', '')}T063000Z\r\n`);
  expect(calendar).toContain('SUMMARY:报名截止：数据分析师');
});

test('a full list refuses one more job, and loses none', async () => {
  const page = await site.visit('/?q=软件工程师');
  const { hits } = await (await site.get('/api/search?q=采购')).json();
  const value = Array.from({ length: 200 }, (_, number) => hits[number % hits.length].id).join('.');
  await page.context().addCookies([{ name: 'saved', value, url: site.instance.url }]);

  await press(page.getByRole('main'), '收藏');
  await page.getByText('收藏已满').waitFor();
  expect(await page.context().cookies()).toMatchObject([{ name: 'saved', value }]);
});

test('a saved job that has left the site is reported, and can be cleared', async () => {
  const page = await site.visit('/');
  const kept = (await site.pathOf('打字员')).replace('/jobs/', '');
  await page
    .context()
    .addCookies([{ name: 'saved', value: `0000000000000000.*${kept}`, url: site.instance.url }]);
  await page.goto('/saved');
  await page.getByText('有 1 个收藏的职位已从本站删除').waitFor();

  await press(page.getByRole('main'), '清除');
  await eventually(() => page.context().cookies()).toMatchObject([{ name: 'saved', value: `*${kept}` }]);
});

test('damaged cookies count as an empty list', async () => {
  const response = await site.get('/saved', { headers: { cookie: 'saved=..*.%00<>; hidden=!!' } });
  expect(await response.text()).toContain('还没有收藏职位');
});
