import type { CellObject, ParsingOptions, Range, WorkBook, WorkSheet } from '@e965/xlsx';
import { asBuffer } from './container.ts';
import { checkRows, type Limits, MOST_COLUMNS } from './limits.ts';
import { sheetJs } from './sheetjs.ts';
import { TableError } from './table-error.ts';

/** `number` is the one that a spreadsheet shows beside the row. */
export type Row = { number: number; cells: string[] };

/** The rows that hold anything. A CSV file is one sheet without a name. */
export type Sheet = { name: string | null; rows: Row[] };

const PARSING: ParsingOptions = {
  dense: true,
  cellNF: true,
  cellText: false,
  cellFormula: false,
  cellHTML: false,
};
export const ZERO_PADDED = /^0{2,}(?:_.)?$/;

/** Merged cells multiply text, so what they spread to is limited as well: this much for each row allowed. */
const SPREAD_CHARACTERS_A_ROW = 1000;

/** What the sheets of one file have come to so far. The limits hold for all of them together. */
export type Usage = { limits: Limits; rows: number; spreadCharacters: number };

export function usageUnder(limits: Limits): Usage {
  return { limits, rows: 0, spreadCharacters: 0 };
}

/** The visible sheets of an .xls file, an .xlsx file's parts or an XML Spreadsheet's text. */
export function readWorkbook(source: Uint8Array | Map<string, Buffer> | string, limits: Limits): Sheet[] {
  const workbook = parse(source);
  const date1904 = Boolean(workbook.Workbook?.WBProps?.date1904);
  const makeSheet = sheetMaker(limits);

  return visibleSheets(workbook).map(([name, sheet]) =>
    makeSheet(name, rowsOf(sheet, date1904), sheet['!merges'] ?? []),
  );
}

export function visibleSheets({ SheetNames, Sheets, Workbook }: WorkBook): Array<[string, WorkSheet]> {
  return SheetNames.flatMap((name, index) => {
    const sheet = Sheets[name];
    return sheet && !Workbook?.Sheets?.[index]?.Hidden ? [[name, sheet]] : [];
  });
}

/** Makes the sheets of one file, with merged cells spread. */
export function sheetMaker(
  limits: Limits,
): (name: string, rows: Map<number, string[]>, merges: Range[]) => Sheet {
  const usage = usageUnder(limits);

  return (name, rows, merges) => {
    usage.rows += rows.size;
    checkRows(usage.rows, limits);
    for (const merge of merges) spread(rows.get(merge.s.r)?.[merge.s.c], merge, rows, usage);
    return { name, rows: numbered(rows) };
  };
}

export function numbered(rows: Map<number, string[]>): Row[] {
  return [...rows].map(([row, cells]) => ({
    number: row + 1,
    cells: Array.from(cells, (cell) => cell ?? ''),
  }));
}

/** Without the blank cells at its end. */
export function trimmed(texts: string[]): string[] {
  return texts.slice(0, texts.findLastIndex((text) => text?.trim()) + 1);
}

function parse(source: Uint8Array | Map<string, Buffer> | string): WorkBook {
  if (source instanceof Map) return parseParts(source);
  if (typeof source === 'string') return sheetJs().read(source.trimStart(), { ...PARSING, type: 'string' });
  return sheetJs().read(asBuffer(source), { ...PARSING });
}

export function parseParts(parts: Map<string, Buffer>): WorkBook {
  const { CFB, parse_zip } = sheetJs();
  const container = CFB.utils.cfb_new();
  for (const [path, content] of parts) CFB.utils.cfb_add(container, path, content, { unsafe: true });
  return parse_zip(container, { ...PARSING });
}

function rowsOf(sheet: WorkSheet, date1904: boolean): Map<number, string[]> {
  const rows = new Map<number, string[]>();
  const data: Record<number, CellObject[] | undefined> = sheet['!data'] ?? [];

  // The array is sparse: one stray cell can sit a million rows down.
  for (const [row, cells = []] of Object.entries(data)) {
    const texts = trimmed(cells.slice(0, MOST_COLUMNS).map((cell) => textOf(cell, date1904)));
    if (texts.length > 0) rows.set(Number(row), texts);
  }
  return rows;
}

function textOf(cell: CellObject | undefined, date1904: boolean): string {
  if (cell?.v === undefined || cell.t === 'e') return '';
  if (typeof cell.v !== 'number' || cell.z === 'General') return String(cell.v);

  // SheetJS names no format for the dates that are built into Chinese Excel (2027年1月5日).
  const { SSF } = sheetJs();
  if (cell.z === undefined || SSF.is_date(cell.z)) {
    return SSF.format(Number.isInteger(cell.v) ? 'yyyy-mm-dd' : 'yyyy-mm-dd hh:mm:ss', cell.v, { date1904 });
  }
  return ZERO_PADDED.test(String(cell.z)) ? SSF.format(cell.z, cell.v).trim() : String(cell.v);
}

/** Puts a merged cell's text into each cell that it covers. */
export function spread(
  text: string | undefined,
  { s: start, e: end }: Range,
  rows: Map<number, string[]>,
  usage: Usage,
): void {
  if (!text) return;

  const width = Math.min(end.c + 1, MOST_COLUMNS) - start.c;
  for (let row = start.r; row <= end.r; row++) {
    const cells = width > 0 ? rows.get(row) : undefined;
    usage.spreadCharacters += cells ? text.length * width : 1;
    if (usage.spreadCharacters > usage.limits.rows * SPREAD_CHARACTERS_A_ROW)
      throw new TableError('too-large', 'the merged cells of the file cover too much');
    if (!cells) continue;

    cells.length = Math.max(cells.length, start.c + width);
    cells.fill(text, start.c, start.c + width);
  }
}
