import type { Range } from '@e965/xlsx';
import { Parser } from 'htmlparser2';
import { type Limits, MOST_COLUMNS } from './limits.ts';
import { TableError } from './table-error.ts';
import { type Sheet, sheetMaker } from './workbook.ts';

/** The parser's time grows with the depth. */
const DEEPEST = 500;

const UNSEEN = new Set(['script', 'style', 'title', 'xml', 'noscript', 'template']);
const BREAKS_LINE = /^(?:br|p|div|li|h[1-6]|caption|center)$/;

/** A table whose end has not come yet. `freeFrom` is, for each column, the first row that no cell covers. */
type OpenTable = {
  rows: Map<number, string[]>;
  merges: Range[];
  freeFrom: number[];
  row: number;
  column: number;
  isInCell: boolean;
};

/**
 * The lines and tables of an HTML file. A table inside another comes out by itself. No tree is built, so that
 * a table of thousands of rows takes little more memory than its text.
 */
export function readHtmlTables(html: string, limits: Limits): Array<string | Sheet> {
  const contents: Array<string | Sheet> = [];
  const makeSheet = sheetMaker(limits);
  const tables: OpenTable[] = [];
  let tableCount = 0;
  let depth = 0;
  let unseenDepth = 0;
  let text = '';

  function placeText(): void {
    const lines = text.split('\n').flatMap((line) => line.trim() || []);
    const table = tables.at(-1);
    text = '';
    if (table?.isInCell) fillCell(table, lines.join('\n'));
    else for (const line of lines) contents.push(line);
  }

  function open(name: string, attributes: Record<string, string>): void {
    if (++depth > DEEPEST)
      throw new TableError('too-large', `the file nests more than ${DEEPEST} elements deep`);
    if (UNSEEN.has(name)) unseenDepth++;
    if (BREAKS_LINE.test(name)) text += '\n';

    const table = tables.at(-1);
    if (name === 'table') {
      placeText();
      tables.push({ rows: new Map(), merges: [], freeFrom: [], row: -1, column: -1, isInCell: false });
    } else if (table && name === 'tr') {
      placeText();
      startRow(table);
    } else if (table && (name === 'td' || name === 'th')) {
      placeText();
      startCell(table, attributes);
    }
  }

  function close(name: string): void {
    depth--;
    if (UNSEEN.has(name)) unseenDepth--;
    if (BREAKS_LINE.test(name)) text += '\n';
    if (name !== 'table') return;

    placeText();
    const table = tables.pop();
    if (table?.rows.size) contents.push(makeSheet(`Table ${++tableCount}`, table.rows, table.merges));
  }

  function add(piece: string): void {
    if (unseenDepth === 0) text += piece.replace(/[ \t\r\n\xa0]+/g, ' ');
  }

  new Parser({ onopentag: open, onclosetag: close, ontext: add }).end(html);
  placeText();
  return contents;
}

function startRow(table: OpenTable): void {
  table.row++;
  table.column = -1;
  table.isInCell = false;
}

function startCell(table: OpenTable, { rowspan, colspan }: Record<string, string>): void {
  if (table.row < 0) startRow(table);
  const { row, freeFrom } = table;
  const spanOf = (written = ''): number => Math.max(1, Number.parseInt(written, 10) || 1);

  do table.column++;
  while ((freeFrom[table.column] ?? 0) > row);
  table.isInCell = true;

  const end = { r: row + spanOf(rowspan) - 1, c: Math.min(table.column + spanOf(colspan), MOST_COLUMNS) - 1 };
  for (let column = table.column; column <= end.c; column++) freeFrom[column] = end.r + 1;
  if (end.r > row || end.c > table.column) table.merges.push({ s: { r: row, c: table.column }, e: end });
}

function fillCell({ rows, row, column }: OpenTable, text: string): void {
  if (!text || column >= MOST_COLUMNS) return;
  const cells = rows.get(row) ?? [];
  cells[column] = cells[column] ? `${cells[column]}\n${text}` : text;
  rows.set(row, cells);
}
