import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { answer, crawlerOf, site } from '../crawl/crawling.ts';
import { page } from '../support/crawler.ts';
import { workbook, zip } from './files.ts';

const TITLE = '云杉区事业单位公开招聘工作人员公告';
const NOTICE = page(
  TITLE,
  `<p>因工作需要，现面向社会公开招聘工作人员，岗位和任职要求见附件。</p>
  <p>一、报名条件：遵纪守法，具有岗位所需的学历和专业。</p><p>二、报名方式：应聘人员请将简历发送至 hr@yunshan.example。</p>
  <p>附件：<a href="/a.zip">图书馆岗位表.zip</a> <a href="/b.xls">医院岗位表.xls</a></p>`,
);

test('a GBK notice that declares nothing gives the positions of its .zip, and of its .xls that is HTML', async () => {
  const rows = [
    ['岗位名称', '招聘人数'],
    ['图书管理员', 1],
  ];
  const html = '<table><tr><td>岗位名称<td>招聘人数<tr><td>护士<td>3</table>';
  const host = await site({
    '/': answer(
      200,
      { 'content-type': 'text/html' },
      iconv.encode(NOTICE.replace(/<meta[^>]*>/g, ''), 'gbk'),
    ),
    '/a.zip': answer(
      200,
      { 'content-type': 'application/zip' },
      await zip({ '岗位表.xls': workbook(rows, 'xls') }),
    ),
    '/b.xls': answer(200, { 'content-type': 'application/vnd.ms-excel' }, iconv.encode(html, 'gbk')),
  });

  const crawler = await crawlerOf([host.url]);
  await crawler.crawl();
  expect(await crawler.titles()).toEqual(['图书管理员', '护士']);
});
