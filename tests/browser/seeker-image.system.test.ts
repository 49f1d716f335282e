import sharp from 'sharp';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  ACCOUNTANT,
  blank,
  CAMPUS,
  cropped,
  forwarded,
  GARDENER,
  onPhoneScreen,
  picture,
} from '../posters/pictures.ts';
import { violationsOn } from '../support/browser.ts';
import { page as html, startSite } from '../support/crawler.ts';
import { eventually, seekerSite, titlesOn } from './seeker-site.ts';

const site = seekerSite([
  { title: '高级园艺师', company: '听松苗圃有限公司', location: '杭州' },
  { title: '成本会计', company: '远帆机械有限公司', location: '苏州' },
]);

beforeAll(async () => {
  const web = await startSite({
    '/1': html('青岚园林招聘启事', '<img src="/1.webp">'),
    '/2': html('云溪智能校园招聘', '<img src="/2.webp">'),
    '/1.webp': picture(GARDENER),
    '/2.webp': picture(CAMPUS),
  });
  await site.instance.run('crawl', `${web.origin}/1`, `${web.origin}/2`);
  web.close();
});

const asFile = (buffer: Buffer) => ({ name: '海报.jpg', mimeType: 'image/jpeg', buffer });

function post(image: Buffer) {
  const body = new FormData();
  body.set('image', new Blob([image]), 'poster.jpg');
  return site.get('/api/search/image', { method: 'POST', body });
}

async function found(image: Buffer) {
  const { hits, query } = await (await post(image)).json();
  return { query, hits: hits.map(({ match, title, company }) => `${match} ${title} ${company.slice(0, 2)}`) };
}

describe('the page', () => {
  test('an uploaded poster leads to its posting, with its deadline, thumbnail and QR link', async () => {
    const page = await site.visit('/');
    await page.getByRole('link', { name: '以图搜职位' }).click();
    await page.waitForURL('/image');
    await page.waitForSelector('next-route-announcer', { state: 'attached' });
    await page.getByLabel('选择图片').setInputFiles(asFile(await forwarded(GARDENER)));

    await page.getByRole('heading', { name: '图片中的 1 个职位' }).waitFor();
    expect(await titlesOn(page)).toEqual(['园艺师', '高级园艺师']);
    expect(await page.locator('article').first().textContent()).toMatch(/识别自图片.*127\.0\.0\.1.*2036/);

    await page.getByRole('link', { name: '园艺师', exact: true }).click();
    const apply = page.getByRole('link', { name: '通过海报二维码投递：jobs.qinglan.example' });
    expect(await apply.getAttribute('href')).toBe('https://jobs.qinglan.example/apply/1');
    const poster = page.getByRole('img', { name: '该职位的招聘海报' });
    await poster.scrollIntoViewIfNeeded();
    await eventually(() => poster.evaluate((image) => image.naturalWidth)).toBe(480);
  });

  test.each([
    ['paste', '/'],
    ['drop', '/image'],
  ])('a %s on %s searches at once', async (kind, path) => {
    const page = await site.visit(path);
    await page.evaluate(
      ([type, bytes]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], 'image.webp', { type: 'image/webp' }));
        const init = { bubbles: true, clipboardData: data, dataTransfer: data };
        document.body.dispatchEvent(
          type === 'paste' ? new ClipboardEvent(type, init) : new DragEvent(type, init),
        );
      },
      [kind, [...CAMPUS]],
    );

    await page.getByRole('heading', { name: '图片中的 3 个职位' }).waitFor();
    expect((await titlesOn(page)).sort()).toEqual(['产品经理', '机械工程师', '算法工程师']);
  });

  test('the form works without JavaScript, and says what is wrong with a file', async () => {
    const page = await site.visit('/image', { javaScriptEnabled: false });
    async function send(buffer: Buffer) {
      await page.getByLabel('选择图片').setInputFiles(asFile(buffer));
      await page.getByRole('button', { name: '搜索' }).click();
    }

    await send(Buffer.from('只是文字'));
    await page.getByRole('alert').getByText('不是 JPEG').waitFor();
    await send(Buffer.alloc(12 * 2 ** 20));
    await page.getByRole('alert').getByText('超过 10 MB').waitFor();
    await send(GARDENER);
    await eventually(() => titlesOn(page)).toContain('园艺师');
  });

  test.each([
    ['light, Chinese, wide', { colorScheme: 'light' }],
    [
      'dark, English, on a phone',
      { colorScheme: 'dark', locale: 'en-US', viewport: { width: 375, height: 667 } },
    ],
  ])('it has no axe violation, and does not scroll sideways: %s', async (_, options) => {
    const job = await site.pathOf('青岚 园艺师');
    const [same, other] = [job, await site.pathOf('高级园艺师')].map((path) => path.split('/').at(-1));
    const page = await site.visit('/image', options);
    const states = ['fault=corrupt', 'q=', `q=&same=${same}&similar=${other}`, `q=园艺师&text=${other}`];

    for (const path of [job, ...states.map((state) => `/image?${state}`)]) {
      await page.goto(path);
      expect.soft(await violationsOn(page), path).toEqual([]);
      expect
        .soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), path)
        .toBeLessThanOrEqual(0);
    }
  });
});

describe('POST /api/search/image', () => {
  test.each([
    ['a cropped copy', () => cropped(GARDENER, { left: 0.06, top: 0.09, right: 0.04 })],
    ['a screenshot', () => onPhoneScreen(GARDENER)],
  ])('%s finds the posting, then similar ones', async (_, make) => {
    expect(await found(await make())).toEqual({
      query: null,
      hits: ['same 园艺师 青岚', 'similar 高级园艺师 听松'],
    });
  });

  test('another poster from the template is not taken for it, and its text becomes the search', async () => {
    const { query, hits } = await found(ACCOUNTANT);
    expect(query).toBe('成本会计 苏州');
    expect(hits[0]).toBe('text 成本会计 远帆');
    expect(hits.join()).not.toContain('same');
  });

  test('a picture of nothing finds nothing', async () => {
    expect(await found(await blank(600, 800))).toEqual({ query: null, hits: [] });
  });

  test.each([
    ['tooLarge', 413, () => Buffer.alloc(11 * 2 ** 20)],
    ['tooManyPixels', 413, () => blank(8000, 7000)],
    ['tooSmall', 400, () => blank(8, 8)],
    ['notImage', 415, () => Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99"/>')],
    ['corrupt', 400, async () => (await sharp(GARDENER).jpeg().toBuffer()).subarray(0, 9000)],
    ['missing', 400, () => Buffer.of()],
  ])('an upload is refused as %s', async (refusal, status, make) => {
    const response = await post(await make());
    expect([response.status, await response.json()]).toEqual([
      status,
      { refusal, error: expect.any(String) },
    ]);
  });

  test('a client that sends too many is told to wait', async () => {
    await eventually(async () => {
      const replies = await Promise.all(Array.from({ length: 31 }, () => post(Buffer.of(0))));
      return replies.find(({ status }) => status === 429)?.headers.get('retry-after');
    }).toMatch(/^\d+$/);
  });
});
