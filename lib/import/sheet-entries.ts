import { labelOfHeader } from '../posting/tables/columns.ts';
import { bodyReader } from '../posting/tables/table-body.ts';
import { splitAtHeader } from '../tables/read-table.ts';
import type { StreamedSheet } from '../tables/stream-workbook.ts';
import { TableError } from '../tables/table-error.ts';
import type { Row, Sheet } from '../tables/workbook.ts';
import type { ImportContext, PlacedEntry } from './entry.ts';
import { entryOfCells, faulty, hasValue, type ImportEntry, layoutOf } from './entry.ts';

/** A comment, or the fence around what was copied from a chat. */
const REMARK = /^\s*(?:#\s|```\s*$)/;

/** The rows of a sheet that follow its header, and what reads one. A row that is no posting has no entry. */
type Table = { body: Row[]; entryOf(cells: string[]): ImportEntry | undefined };

function tableOf({ name, rows }: Sheet, { now, unread }: ImportContext): Table | undefined {
  const split = splitAtHeader(rows, (header) => labelOfHeader(header)?.field, 'title');
  if (!split) return undefined;

  const { header, body } = split;
  const layout = layoutOf(header);
  const title = layout.columns.find(({ field }) => field === 'title')?.index ?? 0;
  for (const column of layout.unread) unread.add(column);

  const readRow = bodyReader(title);
  function entryOf(written: string[]): ImportEntry | undefined {
    const repeatsHeader = written[title]?.trim() === header[title];
    const cells = repeatsHeader || REMARK.test(written[0] ?? '') ? undefined : readRow(written);
    if (!cells?.some(hasValue)) return undefined;

    // In a text file, a cell past the header means an unquoted delimiter has shifted the rest.
    const isShifted = name === null && cells.slice(header.length).some((cell) => cell.trim());
    return isShifted ? faulty('extra-cells') : entryOfCells(layout, cells, now);
  }
  return { body, entryOf };
}

function* entriesOf({ entryOf }: Table, rows: Row[], sheet: string | null): Generator<PlacedEntry> {
  for (const { number, cells } of rows) {
    const entry = entryOf(cells);
    if (entry) yield { sheet, row: number, entry };
  }
}

export function noHeader(): TableError {
  return new TableError('no-header', 'no column is headed "title" or 职位名称; add a header row');
}

/** A sheet's header is in the first of its blocks that holds any rows. */
export async function* sheetEntries(
  sheets: StreamedSheet[],
  reading: ImportContext,
): AsyncGenerator<PlacedEntry> {
  let hasHeader = false;
  for (const { name, blocks } of sheets) {
    let table: Table | undefined;
    for await (const rows of blocks) {
      if (rows.length === 0) continue;

      const isFirst = !table;
      table ??= tableOf({ name, rows }, reading);
      if (!table && name !== null) reading.unread.add(`[${name}]`);
      if (!table) break;
      yield* entriesOf(table, isFirst ? table.body : rows, sheets.length > 1 ? name : null);
    }
    hasHeader ||= table !== undefined;
  }
  if (!hasHeader) throw noHeader();
}
