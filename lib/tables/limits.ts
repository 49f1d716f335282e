import { MEGABYTE } from '../units.ts';
import { TableError } from './table-error.ts';

export type Limits = { megabytes: number; unpackedMegabytes: number; rows: number };

/** Cells to the right of this are left unread. It is all that an .xls sheet can hold. */
export const MOST_COLUMNS = 256;

/** Excel's limits. */
export const MOST_XLSX_ROWS = 1_048_576;
export const LONGEST_CELL = 32_767;

/** Characters, in a line of text or a row of CSV. */
export const LONGEST_ROW = 5_000_000;

/** For a table that is held in memory whole. */
export const TABLE_LIMITS: Limits = { megabytes: 200, unpackedMegabytes: 400, rows: 500_000 };

/** For a workbook whose sheets are streamed. Its table of shared texts is still held whole. */
export const STREAMED_LIMITS: Limits = { megabytes: 200, unpackedMegabytes: 2000, rows: MOST_XLSX_ROWS };

export function checkMegabytes(size: number, megabytes: number): void {
  if (size > megabytes * MEGABYTE)
    throw new TableError('too-large', `the file is larger than ${megabytes} MB`);
}

export function checkRows(count: number, { rows }: Limits): void {
  if (count > rows) throw new TableError('too-large', `the file has more than ${rows} rows`);
}
