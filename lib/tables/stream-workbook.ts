import type { Range, WorkBook } from '@e965/xlsx';
import { MEGABYTE } from '../units.ts';
import { checkRows, MOST_COLUMNS, STREAMED_LIMITS, TABLE_LIMITS } from './limits.ts';
import { refusingDamage } from './table-error.ts';
import { checkUnpacked, listParts, type Part, sizeOf, unpack } from './unzip.ts';
import {
  numbered,
  parseParts,
  type Row,
  spread,
  trimmed,
  type Usage,
  usageUnder,
  visibleSheets,
  ZERO_PADDED,
} from './workbook.ts';

/** Its rows come a block at a time, and only once. */
export type StreamedSheet = { name: string | null; blocks: Iterable<Row[]> | AsyncIterable<Row[]> };

/** The streaming reader gives an error as its text, so #REF! counts as one only in a file that `hasErrors`. */
type Outline = WorkBook & { SSF?: Record<number, string>; hasErrors: boolean };

/** A smaller workbook is read whole by SheetJS, which forgives more faults, and needs twenty times its size. */
const LEAST_STREAMED_BYTES = 8 * MEGABYTE;
const ROWS_A_BLOCK = 1000;

const WORKSHEET = /^xl\/worksheets\/[^/]+\.xml$/;
const SHARED_TEXTS = 'xl/sharedStrings.xml';
const END_OF_ROWS = /<\/(?:\w+:)?sheetData>/;
const MOST_TAG_LENGTH = 40;
const ERROR_CELL = / t=["']e["']/;
const ERROR_VALUE = /^#(?:N\/A|(?:NULL|DIV\/0|VALUE|REF|NUM)!|NAME\?)$/;

/**
 * The visible sheets of a large .xlsx file, afresh at each call. Null for one that is better read whole: a small one,
 * or one that pads numbers with zeros (007), which the streaming reader would lose.
 */
export async function streamWorkbook(bytes: Uint8Array): Promise<(() => StreamedSheet[]) | null> {
  const parts = await listParts(bytes);
  const hasSheets = parts.some(({ path }) => WORKSHEET.test(path));
  if (!hasSheets || sizeOf(parts) < LEAST_STREAMED_BYTES) return null;

  checkUnpacked(sizeOf(parts), STREAMED_LIMITS);
  checkUnpacked(sizeOf(parts.filter(({ path }) => !WORKSHEET.test(path))), TABLE_LIMITS);
  const outline = await outlineOf(parts);
  if (Object.values<string>(outline.SSF ?? {}).some((format) => ZERO_PADDED.test(format))) return null;

  return () => {
    const usage = usageUnder(STREAMED_LIMITS);
    return visibleSheets(outline).map(([name, sheet]) => ({
      name,
      blocks: withMerges(sheet['!merges'] ?? [], blocksOf(bytes, name, outline, usage), usage),
    }));
  };
}

/** The workbook without its cells. The streaming reader tells nothing of hidden sheets, merged cells, formats or errors. */
async function outlineOf(parts: Part[]): Promise<Outline> {
  const outline = new Map<string, Buffer>();
  let hasErrors = false;
  for (const part of parts) {
    if (WORKSHEET.test(part.path)) {
      const sheet = await withoutRows(part);
      outline.set(part.path, sheet.xml);
      hasErrors ||= sheet.hasErrors;
    } else {
      outline.set(part.path, part.path === SHARED_TEXTS ? Buffer.from('<sst/>') : await unpack(part));
    }
  }
  return { ...parseParts(outline), hasErrors };
}

/** A sheet lists its merged cells after its rows. */
async function withoutRows(sheet: Part): Promise<{ xml: Buffer; hasErrors: boolean }> {
  let tail = '';
  let isPastRows = false;
  let hasErrors = false;
  for await (const piece of await sheet.open()) {
    tail = (isPastRows ? tail : tail.slice(-MOST_TAG_LENGTH)) + piece.toString('latin1');
    checkUnpacked(tail.length, TABLE_LIMITS);
    if (isPastRows) continue;

    hasErrors ||= ERROR_CELL.test(tail);
    const end = tail.search(END_OF_ROWS);
    if (end >= 0) [tail, isPastRows] = [tail.slice(end), true];
  }
  const xml = `<worksheet><sheetData>${isPastRows ? tail : '</sheetData></worksheet>'}`;
  return { xml: Buffer.from(xml, 'latin1'), hasErrors };
}

async function* blocksOf(
  bytes: Uint8Array,
  sheet: string,
  { hasErrors }: Outline,
  usage: Usage,
): AsyncGenerator<Map<number, string[]>> {
  const { streamXlsxRows } = await import('hucre/xlsx');
  const rows = streamXlsxRows(bytes, { sheet });
  let block = new Map<number, string[]>();
  try {
    while (true) {
      const { done, value: row } = await refusingDamage(() => rows.next());
      if (done) break;

      checkRows(++usage.rows, usage.limits);
      const texts = trimmed(row.values.slice(0, MOST_COLUMNS).map((value) => textOf(value, hasErrors)));
      if (texts.length > 0) block.set(row.index, texts);
      if (block.size < ROWS_A_BLOCK) continue;
      yield block;
      block = new Map();
    }
  } finally {
    await rows.return();
  }
  if (block.size > 0) yield block;
}

function textOf(value: unknown, hasErrors: boolean): string {
  if (value instanceof Date)
    return value
      .toISOString()
      .replace(/T00:00:00.*|\..*/, '')
      .replace('T', ' ');
  const text = String(value ?? '');
  return hasErrors && ERROR_VALUE.test(text) ? '' : text;
}

async function* withMerges(
  merges: Range[],
  blocks: AsyncIterable<Map<number, string[]>>,
  usage: Usage,
): AsyncGenerator<Row[]> {
  const waiting = merges.toSorted((a, b) => b.s.r - a.s.r);
  let begun: Array<Range & { text?: string }> = [];

  for await (const rows of blocks) {
    const [first, last] = [Math.min(...rows.keys()), Math.max(...rows.keys())];
    while ((waiting.at(-1)?.s.r ?? Infinity) <= last) {
      const merge = waiting.pop() as Range;
      begun.push({ ...merge, text: rows.get(merge.s.r)?.[merge.s.c] });
    }
    for (const { s, e, text } of begun) {
      const within = { s: { r: Math.max(s.r, first), c: s.c }, e: { r: Math.min(e.r, last), c: e.c } };
      spread(text, within, rows, usage);
    }
    begun = begun.filter(({ e }) => e.r > last);
    yield numbered(rows);
  }
}
