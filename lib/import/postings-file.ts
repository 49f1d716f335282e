import type { Draft } from '../posting/draft.ts';
import { foldField } from '../posting/fields/fold.ts';
import type { Posting } from '../posting/posting.ts';
import { type ImportedRow, readRow } from '../posting/read-draft.ts';
import { redactPosting } from '../privacy/postings.ts';
import { sum } from '../sum.ts';
import { parseDelimited } from '../tables/delimited.ts';
import { checkMegabytes, TABLE_LIMITS } from '../tables/limits.ts';
import { readTable } from '../tables/read-table.ts';
import { type ByteSource, bytesUpTo, containerOfSource, sourceOf } from '../tables/source.ts';
import { type StreamedSheet, streamWorkbook } from '../tables/stream-workbook.ts';
import { namingFile, refusingDamage, TableError } from '../tables/table-error.ts';
import { blocksOfLines } from '../tables/text.ts';
import { isArchive, unzipFiles } from '../tables/unzip.ts';
import type { ImportContext, PlacedEntry, RowFault } from './entry.ts';
import { isJson, jsonEntries } from './json-entries.ts';
import { withoutLeftovers } from './leftovers.ts';
import { noHeader, sheetEntries } from './sheet-entries.ts';

export type PostingsFile = {
  /** How many rows are good. */
  count: number;
  /** The first of the bad rows. Store nothing from a file that has any. */
  faults: RowFault[];
  faultCount: number;
  /** Columns, and [sheets], that feed no field. */
  unread: string[];
  /** The good rows, read into fields one at a time. A line of `zhisou export` is a whole `Posting`. */
  postings(): AsyncGenerator<ImportedRow | Posting>;
};

type Options = {
  /** Overrides the one that a text file's bytes tell. */
  encoding?: string;
  /** What the files of a .zip may come to. */
  megabytes?: number;
  now: Date;
};

/** The rows of a file, from the first at each call. */
type Entries = () => Iterable<PlacedEntry> | AsyncIterable<PlacedEntry>;

const MOST_FAULTS_KEPT = 100;
const IMPORTED_NAME = /\.(?:xlsx?|et|[ct]sv|jsonl|ndjson)$/i;

/** A file does not say when its 3天前 was written. */
const RELATIVE_DATE = /[前今昨刚剛]|today|yesterday/i;
const BARE_HOST = /^(?:\/\/)?((?:[a-z\d-]+\.)+[a-z]{2,}(?::\d+)?(?:[/?#]\S*)?)$/i;

/** Clears an imported row of what scrapers and typists leave: markup, and an address without `https://`. */
function tidyDraft(draft: Draft): Draft {
  const { title, company, industry, description, conditions, url, postedAt } = draft;
  return {
    ...draft,
    title: withoutLeftovers(title, ' ').trim() || title,
    company: company && withoutLeftovers(company, ' '),
    industry: industry && withoutLeftovers(industry, '、'),
    description: description && withoutLeftovers(description, '\n'),
    conditions: conditions && withoutLeftovers(conditions, '\n'),
    postedAt: postedAt && RELATIVE_DATE.test(postedAt) ? undefined : postedAt,
    url: url && (url.startsWith('http') ? url : foldField(url).replace(BARE_HOST, 'https://$1')),
  };
}

/**
 * Checks every row of a JSON Lines, CSV, TSV or Excel file of postings, or a .zip of them. It stores nothing.
 * @throws TableError when the file as a whole cannot be read
 */
export async function checkPostingsFile(source: ByteSource, options: Options): Promise<PostingsFile> {
  const { encoding, now } = options;
  const reading = { now, unread: new Set<string>() };
  const entries =
    (await openArchive(source, options, reading)) ?? (await openEntries(source, encoding, reading));

  const found = { count: 0, faultCount: 0, faults: [] as RowFault[] };
  for await (const { entry, sheet, row } of entries()) {
    if (!('fault' in entry)) found.count++;
    else if (++found.faultCount <= MOST_FAULTS_KEPT) found.faults.push({ sheet, row, ...entry.fault });
  }

  return {
    ...found,
    unread: [...reading.unread],
    async *postings(): AsyncGenerator<ImportedRow | Posting> {
      let count = 0;
      for await (const { entry } of entries()) {
        if ('fault' in entry) continue;
        count++;
        yield 'exported' in entry ? redactPosting(entry.exported) : readRow(tidyDraft(entry.draft), now);
      }
      if (count !== found.count) {
        throw new TableError('damaged', 'a file changed while it was being stored; import it again');
      }
    },
  };
}

/** The rows of every table in a .zip; undefined for any other file. */
async function openArchive(
  source: ByteSource,
  options: Options,
  reading: ImportContext,
): Promise<Entries | undefined> {
  if ((await containerOfSource(source)) !== 'zip') return undefined;
  const zip = await bytesUpTo(source, TABLE_LIMITS.megabytes);
  if (!(await refusingDamage(() => isArchive(zip)))) return undefined;

  const { encoding, megabytes = TABLE_LIMITS.unpackedMegabytes } = options;
  const files = await refusingDamage(() => unzipFiles(zip, (name) => IMPORTED_NAME.test(name), TABLE_LIMITS));
  checkMegabytes(sum(files.map(({ bytes }) => bytes?.length ?? 0)), megabytes);

  const tables = new Map<string, Entries>();
  for (const { name, bytes } of files) {
    const entries = bytes && (await namingFile(name, () => openIfHeaded(sourceOf(bytes), encoding, reading)));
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
  source: ByteSource,
  encoding: string | undefined,
  reading: ImportContext,
): Promise<Entries | undefined> {
  try {
    const entries = await openEntries(source, encoding, reading);
    // Reading to the end brings out any refusal while the file's name is at hand.
    for await (const _ of entries());
    return entries;
  } catch (error) {
    if (error instanceof TableError && error.code === 'no-header') return undefined;
    throw error;
  }
}

async function sheetsOf(source: ByteSource, encoding: string | undefined): Promise<StreamedSheet[]> {
  const zip =
    (await containerOfSource(source)) === 'zip' && (await bytesUpTo(source, TABLE_LIMITS.megabytes));
  const streamed = zip && (await refusingDamage(() => streamWorkbook(zip)));
  return (
    streamed || (await readTable(source, encoding)).map(({ name, rows }) => ({ name, blocks: () => [rows] }))
  );
}

/** Text and large workbooks are read afresh on each pass, so that their rows are never all in memory. */
async function openEntries(
  source: ByteSource,
  encoding: string | undefined,
  reading: ImportContext,
): Promise<Entries> {
  if (await containerOfSource(source)) {
    const sheets = await sheetsOf(source, encoding);
    return () => sheetEntries(sheets, reading);
  }

  const blocks = (): AsyncGenerator<string> => blocksOfLines(source, encoding);
  if (await isJson(blocks())) return () => jsonEntries(blocks(), reading);
  return () => sheetEntries([{ name: null, blocks: () => parseDelimited(blocks()) }], reading);
}
