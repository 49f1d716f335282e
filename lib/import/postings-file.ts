import type { Draft } from '../posting/draft.ts';
import { foldField } from '../posting/fields/fold.ts';
import type { Posting } from '../posting/posting.ts';
import { type ImportedRow, readRow } from '../posting/read-draft.ts';
import { redactPosting } from '../privacy/postings.ts';
import type { ByteSource } from '../tables/source.ts';
import { TableError } from '../tables/table-error.ts';
import type { RowFault } from './entry.ts';
import { type FileOptions, openEntries } from './file-entries.ts';
import { withoutLeftovers } from './leftovers.ts';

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

const MOST_FAULTS_KEPT = 100;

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
export async function checkPostingsFile(
  source: ByteSource,
  { now, ...options }: FileOptions & { now: Date },
): Promise<PostingsFile> {
  const reading = { now, unread: new Set<string>() };
  const entries = await openEntries(source, options, reading);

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
