import { setImmediate } from 'node:timers/promises';
import { InputError } from '../errors/input-error.ts';
import { allPostings, countPostings } from '../store/postings/postings.ts';
import type { Store } from '../store/store.ts';
import { MOST_XLSX_ROWS } from '../tables/limits.ts';
import { type CellValue, type TableFormat, writeTable } from '../tables/write-table.ts';
import { SPREADSHEET_HEADER, spreadsheetRow } from './spreadsheet-rows.ts';

/** Searches get their turn between batches. */
async function* rowsOf(store: Store): AsyncGenerator<CellValue[][]> {
  yield [SPREADSHEET_HEADER];
  for await (const batch of allPostings(store)) yield await setImmediate(batch.map(spreadsheetRow));
}

/** Every posting, closed ones too, as the bytes of a spreadsheet's file. */
export async function postingsTable(store: Store, format: TableFormat): Promise<AsyncGenerator<Uint8Array>> {
  if (format === 'xlsx' && (await countPostings(store)) >= MOST_XLSX_ROWS) {
    throw new InputError(`An Excel sheet holds only ${MOST_XLSX_ROWS} rows. Export CSV instead.`);
  }
  return writeTable(rowsOf(store), format);
}
