import { expect, onTestFinished, test } from 'vitest';
import { formatInstant } from '../../lib/posting/fields/chinese-time.ts';
import { DAY_MS } from '../../lib/units.ts';
import { jobPage, linkPage, page, startCrawler, startSite } from '../support/crawler.ts';
import { openTestStore } from '../support/store.ts';

const day = (offset: number) => formatInstant(Date.now() + offset * DAY_MS).slice(0, 10);

async function crawling(routes: Record<string, string>) {
  const [store, site] = await Promise.all([openTestStore(), startSite(routes)]);
  const crawler = await startCrawler(store);
  onTestFinished(() => crawler.stop().then(site.close).then(store.close));
  await crawler.seed(site.url);
  await crawler.crawl();
  return { ...crawler, site };
}

test('two shops’ pages that differ only in their street are two jobs', async () => {
  const shop = (street: string) =>
    jobPage('店长').replace('工作地点：杭州', `工作地点：杭州市西湖区${street}`);
  const { postings } = await crawling({
    '/': linkPage('招聘职位', { '/job/1': '招聘店长', '/job/2': '招聘店长' }),
    '/job/1': shop('梧桐路18号'),
    '/job/2': shop('银杏大道6号'),
  });
  expect(await postings()).toHaveLength(2);
});

test('a follow-up that a later crawl finds opens a notice’s positions again', async () => {
  const [title, followUp] = [
    '云岭学院公开招聘工作人员公告',
    '关于延长云岭学院公开招聘工作人员报名时间的公告',
  ];
  const { site, crawl, postings } = await crawling({
    '/': linkPage('人才招聘', { '/news/1': title }),
    '/news/1': page(
      title,
      `<p>发布时间：${day(-20)}</p><p>因工作需要，云岭学院现面向社会公开招聘工作人员。</p><h2>一、招聘岗位</h2>
<table><tr><th>岗位名称</th><th>招聘人数</th><th>学历</th></tr>
<tr><td>会计</td><td>1</td><td>本科</td></tr><tr><td>实验员</td><td>2</td><td>硕士</td></tr></table>
<h2>二、报名方式</h2><p>报名截止时间：${day(-3)}。请将简历发送至 hr@yunling.example</p>`,
    ),
  });
  const before = await postings();
  expect(before).toMatchObject([{ status: 'closed' }, { status: 'closed' }]);

  site.routes['/'] = linkPage('人才招聘', { '/news/2': followUp, '/news/1': title });
  site.routes['/news/2'] = page(
    followUp,
    `<p>发布时间：${day(-1)}</p><p>经研究，本次招聘的报名截止时间延长至${day(10)}，其他事项不变。</p>`,
  );
  await crawl();
  expect(await postings()).toMatchObject(before.map(({ id }) => ({ id, status: 'open', deadline: day(10) })));
});
