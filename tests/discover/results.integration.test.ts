import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { baiduPage } from '../../cli/demo-web/search-engine.ts';
import { readResults, readSavedResults } from '../../crawler/discover/results/read.ts';
import { CAPTCHA_PAGE } from '../support/search-engine.ts';

const read = (text: string) => readResults(Buffer.from(text));
const urlsIn = (text: string) => read(text).hits.map(({ url }) => url);
const baidu = (items: string) => `<title>招聘_百度搜索</title><div id="content_left">${items}</div>`;

const LINK = 'http://www.baidu.com/link?url=abc';
const result = (inside = '', attributes = '') =>
  `<div class="result c-container" ${attributes}><h3><a href="${LINK}">星河<em>招聘</em></a></h3>${inside}</div>`;

describe("Baidu's result page", () => {
  test('a result gives its true target and its title', () => {
    expect(read(baidu(result('', 'mu="https://hr.xinghe.example/jobs?a=1&amp;b=2"')))).toEqual({
      outcome: 'answered',
      hits: [{ url: 'https://hr.xinghe.example/jobs?a=1&b=2', title: '星河招聘' }],
    });
  });

  test.each([
    ['www.xinghe.example/jobs/1.html&nbsp;2026-11-03', 'http://www.xinghe.example/jobs/1.html'],
    ['https://www.xinghe.example/jobs/20...', 'https://www.xinghe.example/jobs/'],
    ['<b>xinghe</b>.example/', 'http://xinghe.example/'],
    ['www.xinghe-keji.com....', LINK],
    ['星河科技 2026.11.3', LINK],
  ])('a hidden target shown as %s is known as far as %s', (shown, url) => {
    const page = baidu(result(`<a class="c-showurl">${shown}</a>`, 'mu="http://nourl.ubs.baidu.com/1"'));
    expect(read(page).hits).toEqual([{ url, title: '星河招聘', link: LINK }]);
  });

  test.each([
    result('<div><a><span>广告</span></a></div>'),
    result('<span data-tuiguang="1"></span>'),
    `<div cmatchid="222">${result()}</div>`,
    result().replace('/link?', '/baidu.php?'),
    result().replace('"result ', '"result-op '),
  ])('an advert or a card is left out: %s', (item) => {
    expect(urlsIn(baidu(item + result('', 'mu="https://a.example/"')))).toEqual(['https://a.example/']);
  });

  test('a job in advertising is no advert', () => {
    const snippet = '<div class="c-abstract">诚聘<font>广告</font>策划</div><span>负责<em>推广</em></span>';
    expect(urlsIn(baidu(result(snippet, 'mu="https://a.example/"')))).toEqual(['https://a.example/']);
  });

  test('the page for phones and the old page of tables are read', () => {
    const phone = `<div class="c-result result" data-log="{'mu':'https://a.example/1'}"><h3>星河招聘</h3></div>`;
    const tables = `<title>百度搜索_招聘</title><table class="result"><tr><td>
      <h3><a href="http://b.example/2">星河招聘</a></h3></td></tr></table>`;
    expect([...urlsIn(phone), ...urlsIn(tables)]).toEqual(['https://a.example/1', 'http://b.example/2']);
  });

  test('a page in GBK is decoded', () => {
    const page = baiduPage([{ url: 'https://a.example/', title: '招聘公告' }]).replace('utf-8', 'gb2312');
    expect(readResults(iconv.encode(page, 'gbk')).hits[0]?.title).toBe('招聘公告');
  });

  test('a captcha, no results, and a page that says neither are told apart', () => {
    const forwarding =
      '<noscript><meta http-equiv="refresh" content="0;url=http://www.baidu.com/"></noscript>';
    const pages = [CAPTCHA_PAGE, baiduPage([]), baidu('<div class="new-layout">星河</div>'), forwarding];
    expect(pages.map((page) => read(page).outcome)).toEqual(['blocked', 'answered', 'blank', 'blank']);
  });

  test('results about the captcha are no block', () => {
    const page = baidu(result('', 'mu="https://a.example/"')).replace('招聘_', '百度安全验证_');
    expect(read(page).outcome).toBe('answered');
  });
});

describe("Baidu's JSON form", () => {
  test('empty entries, entities and raw control characters are taken in stride', () => {
    const feed = `{"feed":{"entry":[{"title":"R&amp;D\u0001\n招聘 \\'26","url":"https://a.example/?a=1&copy=2"},{}]}}`;
    expect(read(feed).hits).toEqual([{ url: 'https://a.example/?a=1&copy=2', title: "R&D 招聘 '26" }]);
  });

  test.each([
    ['{"antiFlag":1}', 'blocked'],
    ['{"feed":{"entry":[{}]}}', 'answered'],
    ['{"feed":{"entry":[{"title":"招聘","href":"https://a.example/"}]}}', 'foreign'],
    ['{"feed":', 'foreign'],
  ])('%s is %s', (feed, outcome) => {
    expect(read(feed)).toEqual({ outcome, hits: [] });
  });
});

describe('pages of other engines', () => {
  test("Bing's forwarding links are decoded, and its adverts left out", () => {
    const link = `https://www.bing.com/ck/a?p=1&u=a1${Buffer.from('https://a.example/jobs').toString('base64url')}`;
    const item = `<li class="b_algo"><h2><a href="${link}">招聘</a></h2></li>`;
    const page = `<ol id="b_results"><li class="b_ad"><ul>${item}</ul></li>${item}</ol>`;
    expect(urlsIn(page)).toEqual(['https://a.example/jobs']);
  });

  test('Sogou and 360 give their targets', () => {
    const sogou = `<div class="results"><div class="vrwrap"><h3><a href="/link?url=x">招聘</a></h3>
      <cite>星河 - a.example/jobs/1... - 2026-1-4</cite></div></div>`;
    const so = `<li class="res-list"><h3>
      <a href="https://www.so.com/link?m=x" data-mdurl="http://b.example/2">招聘</a></h3></li>`;
    expect([...urlsIn(sogou), ...urlsIn(so)]).toEqual(['http://a.example/jobs/', 'http://b.example/2']);
  });

  test('a link that is no web address is dropped', () => {
    expect(urlsIn('<ol id="b_results"><li class="b_algo"><h2><a href="javascript:go()">招聘</a>')).toEqual(
      [],
    );
  });
});

describe('a saved file', () => {
  test.each([
    '',
    '%PDF-1.7',
    '<title>星河科技</title><p>招聘</p>',
    `MIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\r\n${baiduPage([])}`,
  ])('%j is refused as no result page', (text) => {
    expect(() => readSavedResults(Buffer.from(text))).toThrow(/no result page/);
  });

  test('one past the limits is refused with the reason', () => {
    expect(() => readSavedResults(Buffer.alloc(11 * 2 ** 20))).toThrow(/larger than 10 MB/);
    expect(() => readSavedResults(Buffer.from('<div>'.repeat(300)))).toThrow(/200 deep/);
    expect(() => readSavedResults(Buffer.from('<br>'.repeat(40_000)))).toThrow(/30000 elements/);
  });
});
