import Papa from 'papaparse';
import { FORMULA_START } from './delimited.ts';
import { LONGEST_CELL } from './limits.ts';

export type CellValue = string | number | null;
type RowBatches = Iterable<CellValue[][]> | AsyncIterable<CellValue[][]>;
export type TableFormat = 'csv' | 'xlsx';

/** Without it, Excel reads a CSV file in the computer's own encoding. */
const BYTE_ORDER_MARK = '\ufeff';

async function* writeCsv(batches: RowBatches): AsyncGenerator<Buffer> {
  yield Buffer.from(BYTE_ORDER_MARK);
  for await (const rows of batches) {
    if (rows.length > 0) yield Buffer.from(`${Papa.unparse(rows, { escapeFormulae: FORMULA_START })}\r\n`);
  }
}

/** What XML cannot hold, and text that looks like Excel's escape for that. The library escapes the rest. */
const NEEDS_ESCAPE = /[\ufffe\uffff]|_(?=x[\da-fA-F]{4}_)/g;

function workbookCell(cell: CellValue): CellValue {
  if (typeof cell !== 'string') return cell;
  const escaped = (mark: string): string =>
    `_x${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
  return cell.slice(0, LONGEST_CELL).replace(NEEDS_ESCAPE, escaped) || null;
}

/** A string becomes a text cell, which a spreadsheet never evaluates. */
async function* writeWorkbook(batches: RowBatches): AsyncGenerator<Uint8Array> {
  async function* rows(): AsyncGenerator<CellValue[]> {
    for await (const batch of batches) yield* batch.map((cells) => cells.map(workbookCell));
  }
  const { writeXlsxStream } = await import('hucre/xlsx');
  yield* writeXlsxStream(rows(), { name: 'Sheet1' });
}

/**
 * A file for a spreadsheet, in which no cell runs as a formula. `readTable` gives the cells back.
 * A batch is asked for only as the bytes are read.
 */
export function writeTable(batches: RowBatches, format: TableFormat): AsyncGenerator<Uint8Array> {
  return format === 'csv' ? writeCsv(batches) : writeWorkbook(batches);
}
