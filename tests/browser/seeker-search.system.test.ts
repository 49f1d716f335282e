import { beforeAll, describe, expect, test } from 'vitest';
import { eventually, seekerSite, titlesOn } from './seeker-site.ts';

const site = seekerSite();

const totalOn = (page) => page.locator('#results h2').first().textContent();
const paramsOf = (page) => new URL(page.url()).searchParams;
const facet = (page, name) => page.locator('#filters').getByRole('link', { name });

describe.each([true, false])('with JavaScript %s', (javaScriptEnabled) => {
  test('a visitor searches, filters, sorts and pages, all of it kept in the address', async () => {
    const page = await site.visit('/', { javaScriptEnabled });
    await page.getByRole('combobox').fill('采购');
    await page.getByRole('button', { name: '搜索', exact: true }).click();
    await eventually(() => totalOn(page)).toBe('25 个职位');
    expect(await titlesOn(page)).toHaveLength(20);

    await page.getByRole('link', { name: '下一页' }).click();
    await eventually(() => titlesOn(page)).toHaveLength(5);

    await facet(page, '成都 10').click();
    await eventually(() => totalOn(page)).toBe('10 个职位');
    expect(await facet(page, '合肥 15').count()).toBe(1);

    await page.getByRole('link', { name: '薪资', exact: true }).click();
    await eventually(async () => (await titlesOn(page))[0]).toBe('采购专员（25号仓）');
    expect([...paramsOf(page)]).toEqual([
      ['q', '采购'],
      ['city', '成都'],
      ['sort', 'pay'],
    ]);

    await page.getByRole('combobox').fill('采购 本科');
    await page.keyboard.press('Enter');
    await eventually(() => paramsOf(page).get('q')).toBe('采购 本科');
    expect(paramsOf(page).get('city')).toBe('成都');
  });

  test('on a phone, the filters open as a sheet', async () => {
    const page = await site.visit('/?q=采购', { javaScriptEnabled, viewport: { width: 375, height: 667 } });
    expect(await page.locator('#filters').isVisible()).toBe(false);

    await page.getByRole('button', { name: '筛选' }).click();
    await facet(page, '合肥 15').click();
    await eventually(() => totalOn(page)).toBe('15 个职位');
  });

  test('the language switch keeps the page, and is remembered', async () => {
    const page = await site.visit('/?q=采购&city=成都', { javaScriptEnabled });
    await page.getByRole('button', { name: 'English' }).click();
    await eventually(() => totalOn(page)).toBe('10 jobs');

    await page.goto('/saved');
    expect(await page.locator('html').getAttribute('lang')).toBe('en');
  });
});

test('the production build finds 数据分析师 for 数据分析, with the native segmenter', async () => {
  const page = await site.visit('/?q=数据分析');
  expect((await titlesOn(page)).sort()).toEqual(['数据分析师', '高级数据分析师']);
  expect(await (await site.get('/api/health')).json()).toMatchObject({ ok: true, segmenter: 'jieba' });
});

test('a card marks the matched word, and shows pay, place, degree, age, days left and source', async () => {
  const page = await site.visit('/?q=分析师&company=青屿数据科技有限公司');
  expect(await page.locator('article h3 mark').allTextContents()).toEqual(['分析师']);
  const card = await page.getByRole('article').innerText();
  for (const fact of ['9–13K · 14薪', '杭州 · 滨江区', '本科', '昨天', '还剩 5 天', 'jobs.qingyu.example']) {
    expect(card).toContain(fact);
  }
});

test('an English browser gets English', async () => {
  const page = await site.visit('/?q=软件工程师', { locale: 'en-GB' });
  expect(await totalOn(page)).toBe('1 job');
  expect(await page.getByRole('article').innerText()).toContain('¥180–300K/yr');
});

test('conditions typed into the query become chips, and removing one rewrites the query', async () => {
  const page = await site.visit('/?q=合肥 采购 8k以上');
  expect(await totalOn(page)).toBe('7 个职位');

  await page.getByRole('link', { name: '去掉条件：合肥' }).click();
  await eventually(() => totalOn(page)).toBe('17 个职位');
  await eventually(() => page.getByRole('combobox').inputValue()).toBe('采购 8k以上');

  await page.goBack();
  await eventually(() => page.getByRole('combobox').inputValue()).toBe('合肥 采购 8k以上');
});

test('the pay chart gives the median of the current search', async () => {
  const page = await site.visit('/?q=采购');
  const chart = await page.getByRole('region', { name: '薪资分布' }).innerText();
  expect(chart).toContain('¥10,000 月薪中位数');
  expect(chart).toContain('25 个职位写明了薪资');
});

test('a search that finds nothing offers the condition to loosen, and what that finds', async () => {
  const page = await site.visit('/?q=采购&education=博士');
  await page.getByRole('link', { name: '去掉“博士” 25 个职位' }).click();
  await eventually(() => totalOn(page)).toBe('25 个职位');
});

test('a sentence shows its refusal as a chip, and the closest jobs with what was let go', async () => {
  const page = await site.visit('/?q=想在拉萨做采购，不去成都');
  expect(await totalOn(page)).toBe('15 个相近职位');
  expect(await page.getByRole('note').innerText()).toContain('不限“拉萨”');

  await page.getByRole('link', { name: '去掉条件：不要 成都' }).click();
  await eventually(() => totalOn(page)).toBe('25 个相近职位');
});

test('closed jobs are shown only when asked for', async () => {
  const page = await site.visit('/?q=仓库管理员');
  expect(await titlesOn(page)).toEqual([]);
  await facet(page, '包括已结束的职位').click();
  await eventually(() => titlesOn(page)).toEqual(['仓库管理员']);
});

test('a page past the last leads back to the first', async () => {
  const page = await site.visit('/?q=采购&page=9');
  await page.getByRole('link', { name: '回到第一页' }).click();
  await eventually(() => titlesOn(page)).toHaveLength(20);
});

test('a bad parameter is named, and the query stays in the box', async () => {
  const page = await site.visit('/?q=采购&payMin=lots');
  expect(await page.getByRole('main').innerText()).toContain('payMin: must be a whole number');
  expect(await page.getByRole('combobox').inputValue()).toBe('采购');
});

describe('suggestions', () => {
  test('are chosen with the arrow keys, and dismissed with Escape', async () => {
    const page = await site.visit('/');
    const box = page.getByRole('combobox');
    await box.fill('数据');
    await page.getByRole('option').first().waitFor();
    await box.press('Escape');
    await eventually(() => page.getByRole('option').count()).toBe(0);
    expect(await box.inputValue()).toBe('数据');

    await box.fill('数据分');
    const first = await page.getByRole('option').first().textContent();
    expect(first).toContain('数据分析');
    await box.press('ArrowDown');
    await box.press('Enter');
    await eventually(() => paramsOf(page).get('q')).toBe(first);
  });

  test('wait for an input method to finish composing', async () => {
    const page = await site.visit('/');
    const asked = [];
    page.on('request', (request) => asked.push(new URL(request.url()).searchParams.get('q')));
    const inputMethod = await page.context().newCDPSession(page);
    await page.clock.install();

    await page.getByRole('combobox').focus();
    for (const text of ['cai', "cai'gou"]) {
      await inputMethod.send('Input.imeSetComposition', {
        text,
        selectionStart: text.length,
        selectionEnd: text.length,
      });
      await page.clock.runFor(1000);
    }
    await inputMethod.send('Input.insertText', { text: '采购' });

    expect(await page.getByRole('option').first().textContent()).toContain('采购');
    expect(asked.filter(Boolean)).toEqual(['采购']);
    expect(await page.getByRole('combobox').inputValue()).toBe('采购');
  });
});

describe('a long facet', () => {
  const cities = ['北京', '上海', '天津', '重庆', '南京', '苏州', '武汉', '长沙', '西安', '郑州', '济南'];
  beforeAll(() =>
    site.add(cities.map((location) => ({ title: '驯鹿饲养员', company: `${location}鹿苑`, location }))),
  );

  test.each([true, false])(
    'lists eight values, and the rest on request (JavaScript %s)',
    async (javaScriptEnabled) => {
      const page = await site.visit('/?q=驯鹿', { javaScriptEnabled });
      const values = page.locator('#filters [data-field=city] li');
      expect(await values.count()).toBe(8);

      await facet(page, '更多').click();
      await eventually(() => values.count()).toBe(11);

      await values.last().getByRole('link').click();
      await eventually(() => totalOn(page)).toBe('1 个职位');
      expect(await values.count()).toBe(11);
    },
  );

  test('unfolds beside an open job, which stays open', async () => {
    const page = await site.visit('/?q=驯鹿', { viewport: { width: 1400, height: 900 } });
    const [{ id }] = (await (await page.request.get('/api/search?q=驯鹿')).json()).hits;
    await page.goto(`/?q=驯鹿&job=${id}`);

    await facet(page, '更多').click();
    await eventually(() => page.locator('#filters [data-field=city] li').count()).toBe(11);
    expect(new URL(page.url()).searchParams.get('job')).toBe(id);
  });
});
