import { sum } from '../sum.ts';
import { containerOf } from '../tables/container.ts';
import { parseDelimited } from '../tables/delimited.ts';
import { checkMegabytes, TABLE_LIMITS } from '../tables/limits.ts';
import { sheetsIn } from '../tables/read-table.ts';
import { type ByteSource, bytesUpTo, containerOfSource, sourceOf } from '../tables/source.ts';
import { streamWorkbook } from '../tables/stream-workbook.ts';
import { namingFile, refusingDamage, TableError } from '../tables/table-error.ts';
import { blocksOfLines } from '../tables/text.ts';
import { isArchive, unzipFiles } from '../tables/unzip.ts';
import type { ImportContext, PlacedEntry } from './entry.ts';
import { isJson, jsonEntries } from './json-entries.ts';
import { noHeader, sheetEntries } from './sheet-entries.ts';

export type FileOptions = {
  /** Overrides the one that a text file's bytes tell. */
  encoding?: string;
  /** What the files of a .zip may come to. */
  megabytes?: number;
};

/** The rows of a file, from the first at each call. */
type Entries = () => Iterable<PlacedEntry> | AsyncIterable<PlacedEntry>;

const IMPORTED_NAME = /\.(?:xlsx?|et|[ct]sv|jsonl|ndjson)$/i;

/** Text and large workbooks are read afresh on each pass, so that their rows are never all in memory. */
export async function openEntries(
  source: ByteSource,
  options: FileOptions,
  reading: ImportContext,
): Promise<Entries> {
  if (!(await containerOfSource(source))) return openText(source, options, reading);

  const bytes = await bytesUpTo(source, TABLE_LIMITS.megabytes);
  const open = (await refusingDamage(() => isArchive(bytes))) ? openArchive : openWorkbook;
  return open(bytes, options, reading);
}

async function openText(
  source: ByteSource,
  { encoding }: FileOptions,
  reading: ImportContext,
): Promise<Entries> {
  const blocks = (): AsyncGenerator<string> => blocksOfLines(source, encoding);
  if (await isJson(blocks())) return () => jsonEntries(blocks(), reading);
  return () => sheetEntries([{ name: null, blocks: parseDelimited(blocks()) }], reading);
}

async function openWorkbook(
  bytes: Buffer,
  { encoding }: FileOptions,
  reading: ImportContext,
): Promise<Entries> {
  const streamed = containerOf(bytes) === 'zip' && (await refusingDamage(() => streamWorkbook(bytes)));
  if (streamed) return () => sheetEntries(streamed(), reading);

  const sheets = (await sheetsIn(bytes, encoding)).map(({ name, rows }) => ({ name, blocks: [rows] }));
  return () => sheetEntries(sheets, reading);
}

/** The rows of every table in a .zip. */
async function openArchive(zip: Buffer, options: FileOptions, reading: ImportContext): Promise<Entries> {
  const { megabytes = TABLE_LIMITS.unpackedMegabytes } = options;
  const files = await refusingDamage(() => unzipFiles(zip, (name) => IMPORTED_NAME.test(name), TABLE_LIMITS));
  checkMegabytes(sum(files.map(({ bytes }) => bytes?.length ?? 0)), megabytes);

  const tables = new Map<string, Entries>();
  for (const { name, bytes } of files) {
    const entries = bytes && (await namingFile(name, () => openIfHeaded(bytes, options, reading)));
    if (entries) tables.set(name, entries);
    else reading.unread.add(`[${name}]`);
  }
  if (tables.size === 0) throw noHeader();

  return async function* (): AsyncGenerator<PlacedEntry> {
    for (const [name, entries] of tables) {
      for await (const placed of entries())
        yield { ...placed, sheet: `${name} ${placed.sheet ?? ''}`.trim() };
    }
  };
}

/** An archive holds guides and lists of telephones beside its tables of postings. */
async function openIfHeaded(
  bytes: Buffer,
  options: FileOptions,
  reading: ImportContext,
): Promise<Entries | undefined> {
  try {
    const entries = containerOf(bytes)
      ? await openWorkbook(bytes, options, reading)
      : await openText(sourceOf(bytes), options, reading);
    // Reading to the end brings out any refusal while the file's name is at hand.
    for await (const _ of entries());
    return entries;
  } catch (error) {
    if (error instanceof TableError && error.code === 'no-header') return undefined;
    throw error;
  }
}
