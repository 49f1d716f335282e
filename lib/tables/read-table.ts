import { decodeText } from '../text/encoding.ts';
import { containerOf } from './container.ts';
import { parseDelimited } from './delimited.ts';
import { readHtmlTables } from './html-tables.ts';
import { checkRows, type Limits, TABLE_LIMITS } from './limits.ts';
import { type ByteSource, bytesUpTo, sourceOf } from './source.ts';
import { refusingDamage, TableError } from './table-error.ts';
import { blocksOfLines, wholeText } from './text.ts';
import { unzipParts } from './unzip.ts';
import { type Row, readWorkbook, type Sheet } from './workbook.ts';

/** People put a title and a few notes above the header, not pages of them. */
const HEADER_WITHIN_ROWS = 20;

/**
 * The sheets of an .xlsx, .xls, CSV or TSV file, whole.
 * @param encoding Overrides the one that a text file's bytes tell.
 * @throws TableError
 */
export async function readTable(source: ByteSource, encoding?: string): Promise<Sheet[]> {
  return sheetsIn(await bytesUpTo(source, TABLE_LIMITS.megabytes), encoding);
}

export async function sheetsIn(bytes: Uint8Array, encoding?: string): Promise<Sheet[]> {
  const contents = await refusingDamage(() => contentsOf(bytes, TABLE_LIMITS, encoding));
  return contents.filter((content) => typeof content !== 'string');
}

/** The sheets of a spreadsheet's file, in whichever form it was saved. HTML has lines between its tables too. */
export async function contentsOf(
  bytes: Uint8Array,
  limits: Limits,
  encoding?: string,
): Promise<Array<string | Sheet>> {
  const container = containerOf(bytes);
  switch (container) {
    case 'zip':
      return readWorkbook(await unzipParts(bytes, limits), limits);
    case 'ole':
      return readWorkbook(bytes, limits);
    case 'xml-spreadsheet':
      return readWorkbook(await wholeText(sourceOf(bytes), encoding), limits);
    case 'html':
      return readHtmlTables(await wholeText(sourceOf(bytes), encoding), limits);
    case 'mhtml': {
      const pages = await (await import('./mhtml.ts')).pagesInMhtml(bytes);
      return readHtmlTables(
        pages.map(({ body, contentType }) => decodeText(body, contentType)).join(''),
        limits,
      );
    }
    case 'pdf':
      throw new TableError('format', 'a PDF cannot be imported; use JSON Lines, CSV or xlsx');
    case 'rar':
    case '7z':
      throw new TableError('format', `a .${container} archive cannot be read; unpack it, or make it a .zip`);
    default:
      return [await delimitedSheet(bytes, limits, encoding)];
  }
}

async function delimitedSheet(bytes: Uint8Array, limits: Limits, encoding?: string): Promise<Sheet> {
  const rows: Row[] = [];
  for await (const block of parseDelimited(blocksOfLines(sourceOf(bytes), encoding))) {
    for (const row of block) checkRows(rows.push(row), limits);
  }
  return { name: null, rows };
}

/**
 * Splits a sheet at its header: of the first rows that name the required column, the one that names the most.
 * @param fieldOf What a header's text stands for, if anything.
 */
export function splitAtHeader<Field>(
  rows: Row[],
  fieldOf: (header: string) => Field | null | undefined,
  required: Field,
): { header: string[]; body: Row[] } | null {
  const counts = rows.slice(0, HEADER_WITHIN_ROWS).map(({ cells }) => {
    const fields = new Set(cells.flatMap((cell) => fieldOf(cell.trim()) ?? []));
    return fields.has(required as NonNullable<Field>) ? fields.size : 0;
  });

  const index = counts.indexOf(Math.max(1, ...counts));
  const header = rows[index]?.cells.map((cell) => cell.trim());
  return header ? { header, body: rows.slice(index + 1) } : null;
}
