import { resolve } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startDemoWeb } from '../../cli/demo-web/server.ts';
import { adminDashboard, LANGUAGES } from './admin-dashboard.ts';
import { eventually, titlesOn } from './seeker-site.ts';

describe.each(LANGUAGES)('a first crawl in %s', (language) => {
  const dashboard = adminDashboard();

  test('an admin signs in, adds a seed and a keyword, and a Recrawl finds each new job', async () => {
    const web = await startDemoWeb({ hosts: 1, postings: 12, articles: 10 });
    onTestFinished(() => web.close());
    web.addJob({ title: '量子通信研究员' });
    const { page, t, open, signIn, field, press, row, recrawl, sees } = await dashboard.visitor(language);
    const found = async (query: string) => {
      await page.goto(`/?q=${encodeURIComponent(query)}`);
      return (await titlesOn(page)).join();
    };

    await page.goto('/admin/seeds');
    expect(await field('auth.username').inputValue()).toBe('admin');
    await signIn();
    await page.getByRole('link', { name: t('overview.first.own') }).click();

    await field('seeds.url').fill(web.seeds[0].url);
    await field('seeds.name').fill('示例招聘网');
    await press(t('seeds.add'));
    expect(await row('示例招聘网').innerText()).toContain(t('seeds.diagnoses.unvisited.name'));

    await open('/admin/keywords');
    await field('keywords.term').fill('研究员');
    await field('keywords.weight').fill('３');
    await press(t('keywords.add'));
    expect(await page.getByLabel(t('keywords.weightOf', { term: '研究员' })).inputValue()).toBe('3');
    expect(web.requests).toEqual([]);

    await open('/admin/seeds');
    await press(t('crawl.recrawl'));
    await sees(t('crawl.endings.exhausted'));
    await eventually(() => found('量子通信')).toContain('量子通信研究员');
    expect(await found('深海采矿')).toBe('');

    web.addJob({ title: '深海采矿工程师' });
    await recrawl();
    await eventually(() => found('深海采矿')).toContain('深海采矿工程师');

    await open('/admin/crawls');
    expect(
      await row(t('crawl.number', { id: 2 }))
        .getByRole('cell')
        .nth(5)
        .innerText(),
    ).toBe('1');
  });
});

describe.each(LANGUAGES)('a start without ADMIN_PASSWORD or jieba in %s', (language) => {
  const dashboard = adminDashboard({
    ADMIN_PASSWORD: '',
    NODE_OPTIONS: `--require ${resolve('tests/support/without-jieba.cjs')}`,
  });

  // The starter seeds are real sites, so nothing here may press a button that crawls.
  test('the printed link makes the first admin once, who is led to the starter seeds', async () => {
    const link = /\/admin\/setup\?token=\S+/.exec(dashboard.instance.output())[0];
    const { t, open, field, press, sees, complaint, button, violations } = await dashboard.visitor(language);
    await open('/admin/sign-in');
    await sees(t('auth.noAdmin'));

    await open(link);
    expect(await violations()).toEqual([]);
    await field('auth.password').fill('a long password');
    await field('auth.repeat').fill('another password');
    await press(t('auth.setUp'));
    expect(await complaint()).toContain(t('form.faults.passwordsDiffer'));
    await field('auth.repeat').fill('a long password');
    await press(t('auth.setUp'));

    await sees('--include=optional');
    await open('/admin/system');
    await sees(t('overview.index.segmenters.mm'));
    await open('/admin');
    await press(t('overview.first.starter'));
    await sees(t('overview.first.seedsDone', { count: 86 }));
    expect(await button(t('overview.first.start')).isEnabled()).toBe(true);
    expect(await violations()).toEqual([]);

    const stranger = await dashboard.visitor(language);
    await stranger.open(link);
    await stranger.sees(t('auth.spentLink'));
    const data = {
      token: link.split('=')[1],
      username: 'eve',
      password: 'a long password',
      repeat: 'a long password',
    };
    expect((await stranger.page.request.post('/api/auth/set-up', { data })).status()).toBe(400);
  });
});
