import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import * as XLSX from '@e965/xlsx';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { checkPostingsFile } from '../../lib/import/postings-file.ts';
import { SPREADSHEET_HEADER, spreadsheetRow } from '../../lib/import/spreadsheet-rows.ts';
import { readTable } from '../../lib/tables/read-table.ts';
import { gunzipped, sourceOf } from '../../lib/tables/source.ts';
import { writeTable } from '../../lib/tables/write-table.ts';

const now = new Date('2027-01-01T04:00:00Z');
const check = async (content, encoding) =>
  checkPostingsFile(await gunzipped(sourceOf(Buffer.from(content))), { encoding, now });
const postingsIn = async (content, encoding) =>
  Readable.from((await check(content, encoding)).postings()).toArray();

const ROW = {
  title: '会计',
  company: '星河科技',
  location: '合肥',
  salary: '6000-8000',
  postedAt: '2026-11-03',
  url: 'https://jobs.example/1',
};
const HEADER = ['职位名称', '公司名称', '工作地点', '薪资', '发布时间', '链接'];
const CSV = `${HEADER}\n${Object.values(ROW)}\n`;

function workbook(dateCell, bookType) {
  const sheet = XLSX.utils.aoa_to_sheet([
    ['招聘信息汇总'],
    [],
    HEADER,
    Object.values({ ...ROW, postedAt: dateCell }),
  ]);
  return XLSX.write(XLSX.utils.book_new(sheet), { type: 'buffer', bookType });
}

test.each([
  ['JSON Lines', `${JSON.stringify(ROW)}\n`],
  ['JSON Lines with a fence and a comment', `\`\`\`json\n// 十一月\n${JSON.stringify(ROW)}\n\`\`\`\n`],
  ['CSV whose first column is headed #', `#,${CSV.replace('\n', '\n#1,')}`],
  ['gzipped JSON Lines', gzipSync(JSON.stringify(ROW))],
  ['CSV', CSV],
  [
    'CSV with a byte order mark, a title and empty rows',
    `\ufeff招聘信息,汇总\r\n\r\n${CSV.replaceAll('\n', '\r\n,,,,,\r\n')}`,
  ],
  ['CSV with semicolons', CSV.replaceAll(',', ';')],
  ['CSV in GBK', iconv.encode(CSV, 'gbk')],
  ['Excel’s Unicode text', iconv.encode(CSV.replaceAll(',', '\t'), 'utf-16le', { addBOM: true })],
  ['JSON Lines in GBK', iconv.encode(JSON.stringify(ROW), 'gbk')],
  ['TSV', CSV.replaceAll(',', '\t')],
  [
    'CSV with a full-width date and no https://',
    CSV.replace('2026-11-03', '２０２６／１１／３').replace('https://', ''),
  ],
  ['xlsx with a date cell', workbook({ t: 'n', v: 46_329, z: 'yyyy"年"m"月"d"日"' }, 'xlsx')],
  ['xls with a date cell', workbook({ t: 'n', v: 46_329, z: 'm/d/yy' }, 'xls')],
])('%s gives the posting', async (_, content) => {
  expect(await postingsIn(content)).toMatchObject([
    {
      title: '会计',
      company: '星河科技',
      cities: ['合肥'],
      salary: { min: 6000, max: 8000 },
      postedAt: '2026-11-03',
      url: ROW.url,
    },
  ]);
});

test('GBK is read when it is named, and text in another encoding than the one named is refused', async () => {
  const gbk = iconv.encode(CSV, 'gbk');
  expect(await postingsIn(gbk, 'gbk')).toEqual(await postingsIn(CSV));
  await expect(check(gbk, 'utf-8')).rejects.toMatchObject({ code: 'encoding' });
  await expect(check('title\n会计\n', 'gbk')).rejects.toMatchObject({ code: 'encoding' });
});

test('bad rows are named by the number that an editor shows', async () => {
  const table = await check(
    'title,postedAt\n会计,2026-11-03\n\n,2026-11-03\n出纳,03/11/2026\n文员,2026-11-03,多余\n',
  );
  expect(table.faults).toMatchObject([
    { row: 4, code: 'no-title' },
    { row: 5, code: 'bad-date' },
    { row: 6, code: 'extra-cells' },
  ]);

  const lines = await check('{"title":"会计"}\n\n{"title":\n{"title":{"zh":"出纳"}}\n');
  expect(lines.faults).toMatchObject([
    { row: 3, code: 'not-json' },
    { row: 4, code: 'bad-value', detail: 'title' },
  ]);
});

test('a file without a title column, or with an open quotation, is refused whole', async () => {
  await expect(check('姓名,电话\n某甲,1\n')).rejects.toMatchObject({ code: 'no-header' });
  await expect(check('title,company\n"会计,星河\n出纳,星河\n')).rejects.toThrow(/row 2 has a quotation mark/);
});

/** A file that arrives in pieces of this many bytes. */
const inPieces = (content, size) =>
  function* () {
    for (let at = 0; at < content.length; at += size) yield content.subarray(at, at + size);
  };

const LONG_CSV = `title,description\r\n${Array.from(
  { length: 3000 },
  (_, row) => `会计${row},"${'记账𠮷\r\n""报税""，对账\r\n'.repeat(20)}完"\r\n`,
).join('')}`;

test.each([
  ['utf-8', 4099, (bytes) => bytes],
  ['gb18030', 65_537, (bytes) => bytes],
  ['utf-16le', 1001, gzipSync],
])('a long %s table reads the same wherever its pieces end', async (encoding, size, pack) => {
  const content = pack(iconv.encode(`${LONG_CSV},没有标题\r\n`, encoding));
  const file = await checkPostingsFile(await gunzipped(inPieces(content, size)), { encoding, now });
  const postings = await Readable.from(file.postings()).toArray();

  expect(file.faults).toMatchObject([{ row: 3002, code: 'no-title' }]);
  expect(postings.map(({ title }) => title)).toEqual(Array.from({ length: 3000 }, (_, row) => `会计${row}`));
  expect([...new Set(postings.map(({ description }) => description))]).toEqual([
    `${'记账𠮷\n"报税"，对账\n'.repeat(20)}完`,
  ]);
});

test('a fault deep in a long file is named by its row', async () => {
  await expect(check(`${LONG_CSV}"出纳,记账\r\n`)).rejects.toThrow(/row 3002 has a quotation mark/);
  expect((await check(`${'{"title":"会计"}\r\n'.repeat(90_000)}{\r\n`)).faults).toMatchObject([
    { row: 90_001 },
  ]);
  await expect(check(gzipSync(LONG_CSV).subarray(0, -20))).rejects.toThrow(/gzip file is damaged/);
});

test.each([
  ['{"title":"', 'x', /a line has over 5000000 characters/],
  ['title\n"', 'x\n', /row 2 has a quotation mark/],
])('a row that never ends is refused without reading on: %j', async (opening, filler, message) => {
  function* endless() {
    yield Buffer.from(opening);
    for (;;) yield Buffer.alloc(1_000_000, filler);
  }
  await expect(checkPostingsFile(endless, { now })).rejects.toThrow(message);
});

test('only one layer of gzip is unpacked, so a second cannot get past the limit on an upload', async () => {
  await expect(check(gzipSync(gzipSync(CSV)))).rejects.toMatchObject({ code: 'encoding' });
});

test('a file that changes after it was checked is not taken for stored', async () => {
  let content = Buffer.from('title\n会计\n出纳\n');
  const file = await checkPostingsFile(() => [content], { now });
  content = Buffer.from('title\n会计\n');
  await expect(Readable.from(file.postings()).toArray()).rejects.toThrow(/changed while it was being stored/);
});

test('columns that feed no field are reported', async () => {
  expect((await check('title,内部编号\n会计,7\n')).unread).toEqual(['内部编号']);
});

test('markup in a description becomes text, and code in it stays', async () => {
  const [posting] = await postingsIn(
    JSON.stringify({ title: 'R&amp;D', description: '<p>职责：</p><p>熟悉 List<String></p>' }),
  );
  expect(posting).toMatchObject({ title: 'R&D', description: '职责：\n熟悉 List<String>' });
});

test('a table copied from a chat, with its fence and thousands marks, reads as a clean one', async () => {
  const postings = await postingsIn('```csv\ntitle,headcount\n普工,"1,200"\n骑手,1 500人\n会计,2.000\n```\n');
  expect(postings.map(({ headcount }) => headcount)).toEqual([1200, 1500, 2]);
});

test('a date that is relative to an unknown day is left unstated', async () => {
  expect(await postingsIn('title,postedAt\n会计,3天前\n')).toMatchObject([{ postedAt: null }]);
});

test('pay may come as two columns', async () => {
  const [posting] = await postingsIn('岗位,最低薪资(K),最高薪资(K)\n会计,6,8\n');
  expect(posting.salary).toMatchObject({ min: 6000, max: 8000 });
});

/** A batch for each row, and an empty one. */
const written = (rows, format) => buffer(writeTable([...rows.map((row) => [row]), []], format));

test('a workbook gives back any text, in any column', async () => {
  const texts = ['<b>&amp;</b>', '𠮷😀', ' a\tb\n', 'x\u0001y', '_x0041_', '007'];
  const rows = [texts, [...Array(27).fill(null), 12.5]];
  const [sheet] = await readTable(sourceOf(await written(rows, 'xlsx')));
  expect(sheet.rows.map(({ cells }) => cells)).toEqual([texts, [...Array(27).fill(''), '12.5']]);
});

test.each(['csv', 'xlsx'])('writing %s fails when its rows do', async (format) => {
  function* failing() {
    yield [['职位名称']];
    throw new Error('The database has gone');
  }
  await expect(buffer(writeTable(failing(), format))).rejects.toThrow('The database has gone');
});

const FORMULAS = ['=1+1', '+1', '-1\n-2', '@SUM(A1)', "'=1"];

test('no cell of a written table is a formula, and each reads back as it was', async () => {
  expect(String(await written([FORMULAS], 'csv'))).toBe(
    `\ufeff"'=1+1","'+1","'-1\n-2","'@SUM(A1)","''=1"\r\n`,
  );
  const { A1 } = XLSX.read(await written([FORMULAS], 'xlsx')).Sheets.Sheet1;
  expect([A1.t, A1.f]).toEqual(['s', undefined]);

  for (const format of ['csv', 'xlsx']) {
    expect((await readTable(sourceOf(await written([FORMULAS], format))))[0].rows).toEqual([
      { number: 1, cells: FORMULAS },
    ]);
  }
});

test.each(['csv', 'xlsx'])('postings written as %s read back with the same fields', async (format) => {
  const details = {
    location: '吉林市船营区',
    education: '本科',
    experience: '1-3年',
    jobType: '校招',
    cohort: '2027',
    majors: '会计学、审计学',
    employerType: '国企',
    headcount: 2,
    contact: '林老师 0432-55500100 hr@jobs.example',
    deadline: '2027-01-05 17:00',
    status: 'closed',
    description: '- 记账\n- "报税"',
  };
  const postings = await postingsIn(JSON.stringify({ ...ROW, ...details }));
  expect(
    await postingsIn(await written([SPREADSHEET_HEADER, ...postings.map(spreadsheetRow)], format)),
  ).toEqual(postings);
});

test('the NaN that Python writes for a missing value is none, and the word in a text stays', async () => {
  expect(await postingsIn('{"title":"处理 \\"NaN\\" 的工程师","headcount":NaN}')).toMatchObject([
    { title: '处理 "NaN" 的工程师', headcount: null },
  ]);
});
