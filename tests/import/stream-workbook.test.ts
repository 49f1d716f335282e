import { buffer } from 'node:stream/consumers';
import * as XLSX from '@e965/xlsx';
import { expect, test } from 'vitest';
import { readTable } from '../../lib/tables/read-table.ts';
import { sourceOf } from '../../lib/tables/source.ts';
import { streamWorkbook } from '../../lib/tables/stream-workbook.ts';
import { writeTable } from '../../lib/tables/write-table.ts';

const ROWS = 2500;

/** Large enough to be streamed, with all that the two readers might see differently. */
function largeWorkbook({ codeFormat = 'General', bookSST = false } = {}) {
  const rows = Array.from({ length: ROWS }, (_, row) => [
    `实验员${row}`,
    row % 700 === 0 ? `星河学院${row}` : null,
    { t: 'n', v: 46392 + (row % 2) / 2, z: 'yyyy"年"m"月"d"日"' },
    { t: 'n', v: row, z: codeFormat },
    row % 3 === 0 ? { t: 'e', v: 0x2a } : row % 3 === 1,
    `第${row}条 <甲&乙>\n${'负责实验室的日常管理。'.repeat(120)}`,
  ]);
  const sheet = XLSX.utils.aoa_to_sheet([
    ['岗位表'],
    [],
    ['职位名称', '单位', '日期', '代码', '备用', '描述'],
    ...rows,
  ]);
  sheet['!merges'] = ['A1:F1', 'B4:B703', 'B704:B1403', 'B1404:B2103'].map(XLSX.utils.decode_range);

  const workbook = XLSX.utils.book_new();
  XLSX.utils.book_append_sheet(workbook, XLSX.utils.aoa_to_sheet([['职位名称'], ['草稿']]), '草稿');
  XLSX.utils.book_append_sheet(workbook, sheet, '岗位');
  XLSX.utils.book_append_sheet(workbook, XLSX.utils.aoa_to_sheet([]), '空');
  workbook.Workbook = { Sheets: [{ Hidden: 1 }, {}, {}] };
  return XLSX.write(workbook, { type: 'buffer', compression: true, bookSST });
}

test.each([false, true])(
  'a streamed workbook has the rows of one read whole (shared texts: %s)',
  async (bookSST) => {
    const bytes = largeWorkbook({ bookSST });
    const sheets = [];
    for (const { name, blocks } of (await streamWorkbook(bytes))()) {
      const rows = [];
      for await (const block of blocks) rows.push(...block);
      sheets.push({ name, rows });
    }

    expect(sheets.map(({ name }) => name)).toEqual(['岗位', '空']);
    expect(sheets[0].rows[1203].number).toBe(1205);
    expect(sheets[0].rows[1203].cells.slice(0, 5)).toEqual([
      '实验员1201',
      '星河学院700',
      '2027-01-05 12:00:00',
      '1201',
      'true',
    ]);
    expect(sheets).toEqual(await readTable(sourceOf(bytes)));
  },
  60_000,
);

test('the sheets of a streamed workbook share one limit on merged cells, which each pass starts afresh', async () => {
  const sheet = XLSX.utils.aoa_to_sheet([
    ['长'.repeat(1000)],
    ...Array(ROWS).fill(['负责实验室的日常管理。'.repeat(60)]),
  ]);
  sheet['!merges'] = [XLSX.utils.decode_range(`A1:IV${ROWS}`)];
  const workbook = XLSX.utils.book_new();
  for (const name of ['甲', '乙']) XLSX.utils.book_append_sheet(workbook, sheet, name);
  const sheets = await streamWorkbook(XLSX.write(workbook, { type: 'buffer', compression: true }));

  async function countRows(...read) {
    let count = 0;
    for (const { blocks } of read) for await (const block of blocks) count += block.length;
    return count;
  }
  expect([await countRows(sheets()[0]), await countRows(sheets()[1])]).toEqual([ROWS + 1, ROWS + 1]);
  await expect(countRows(...sheets())).rejects.toThrow('the merged cells of the file cover too much');
}, 60_000);

test('a workbook that pads numbers with zeros is left to be read whole', async () => {
  expect(await streamWorkbook(largeWorkbook({ codeFormat: '00000' }))).toBeNull();
}, 60_000);

test('a large export is streamed back as it was written, with texts that look like errors or escapes', async () => {
  const cells = ['#NAME?', ' _x0041_\u0001\r\n', '负责实验室的日常管理。'.repeat(120)];
  const sheets = await streamWorkbook(await buffer(writeTable([Array(ROWS).fill(cells)], 'xlsx')));
  const rows = [];
  for await (const block of sheets()[0].blocks) rows.push(...block);

  expect(rows).toHaveLength(ROWS);
  expect(rows.at(-1)).toEqual({ number: ROWS, cells });
}, 60_000);
