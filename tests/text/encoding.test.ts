import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { sourceOf } from '../../lib/tables/source.ts';
import { wholeText } from '../../lib/tables/text.ts';
import { decodeText } from '../../lib/text/encoding.ts';

const SIMPLIFIED = '职位名称,公司名称\n会计,星河科技有限公司\n';
const TRADITIONAL = '職位名稱,公司名稱\n會計,星河科技有限公司\n';

const fileText = (bytes: Uint8Array, encoding?: string): Promise<string> =>
  wholeText(sourceOf(bytes), encoding);
const page = (head: string, words: string): string =>
  `<html><head>${head}</head><body>${words}</body></html>`;

test.each([
  ['utf-8', false, SIMPLIFIED],
  ['utf-8', true, SIMPLIFIED],
  ['utf-8', false, 'title\nCafé manager 😀\n'],
  ['gbk', false, SIMPLIFIED],
  ['gbk', false, TRADITIONAL],
  ['gbk', false, 'title\n会计\n'],
  ['gb18030', false, `${SIMPLIFIED}𠮷野家店长,€\n`],
  ['big5', false, TRADITIONAL],
  ['utf-16le', true, SIMPLIFIED],
  ['utf-16be', true, SIMPLIFIED],
  ['utf-16le', true, 'title\nAnalyst\n'],
])('%s (byte order mark: %s) is told from the bytes: %j', async (encoding, addBOM, text) => {
  const bytes = iconv.encode(text, encoding, { addBOM });
  expect(decodeText(bytes)).toBe(text);
  expect(await fileText(bytes)).toBe(text);
});

test.each(['gbk', 'utf-8'])(
  'a %s file may be ASCII for megabytes, and change at the end of a piece',
  async (encoding) => {
    const text = `${'a'.repeat(3 * 2 ** 20 - 1)}${SIMPLIFIED}`;
    expect((await fileText(iconv.encode(text, encoding))).slice(-40)).toBe(text.slice(-40));
  },
);

test.each([
  [
    'GBK that declares nothing, after a long script',
    'gbk',
    `<script>${'run();'.repeat(9000)}</script>`,
    null,
  ],
  ['UTF-8 that declares gb2312', 'utf-8', '<meta charset="gb2312">', null],
  ['UTF-8 that is served as GBK', 'utf-8', '', 'text/html; charset=GBK'],
  ['GBK that declares UTF-8', 'gbk', '<meta charset="utf-8">', 'text/html; charset=utf-8'],
  ['GBK that is served as Latin-1', 'gbk', '', 'text/html; charset=ISO-8859-1'],
])('a page in %s is read', (_, encoding, head, contentType) => {
  const html = page(head, SIMPLIFIED);
  expect(decodeText(iconv.encode(html, encoding), contentType)).toBe(html);
});

test.each([
  ['shift_jis', '上海支社で経理スタッフを募集しています'],
  ['euc-kr', '상하이 지사에서 회계 담당자를 모집합니다'],
  ['windows-1252', 'We’re hiring an ingénieur système – don’t wait'],
])('a page that declares %s, rightly, is read so', (encoding, words) => {
  const html = page(`<meta charset="${encoding}">`, words);
  expect(decodeText(iconv.encode(html, encoding))).toBe(html);
});

test.each(['gbk', 'utf-8'])('a %s page loses only the character that its site cut in half', (encoding) => {
  const half = iconv.encode('招', encoding).subarray(0, -1);
  const start = iconv.encode(`<meta charset="${encoding}"><p>青溪市图书馆公开`, encoding);
  const bytes = Buffer.concat([start, half, iconv.encode('...</p><p>岗位职责：负责借阅。</p>', encoding)]);
  expect(decodeText(bytes)).toContain('青溪市图书馆公开\ufffd...</p><p>岗位职责：负责借阅。');
});

test('a file in a Western encoding, or in two, is refused rather than misread', async () => {
  const western = iconv.encode('title,description\nEngineer,We’re hiring. You’ll lead\n', 'windows-1252');
  await expect(fileText(western)).rejects.toMatchObject({ code: 'encoding' });
  expect(await fileText(western, 'iso-8859-15')).toContain('Engineer');

  const joined = Buffer.concat([Buffer.from(SIMPLIFIED.repeat(100)), iconv.encode(SIMPLIFIED, 'gbk')]);
  await expect(fileText(joined)).rejects.toMatchObject({ code: 'encoding' });
});

test('a named encoding settles a word that is valid in two', async () => {
  expect(await fileText(iconv.encode('title\n校医\n', 'gbk'), 'gbk')).toBe('title\n校医\n');
});
