import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import type { Poster } from '../images/poster.ts';
import { sum } from '../sum.ts';

/** All that postings are read from. Every source gives one, and the reader needs nothing else. */
export type Snapshot = {
  /** A `record` is a platform's job, whose body is a `Draft` as JSON. Anything else is a page. */
  kind?: 'page' | 'record';
  body: Uint8Array;
  url: string | null;
  /** The Content-Type header, when there was one. */
  contentType: string | null;
  /** The text of the link that led here. */
  anchorText: string;
  /** The ISO day that a list shows beside that link. It dates a page that gives no date of its own. */
  listedOn?: string | null;
  fetchedAt: Date;
  /** It was saved at some unknown time before `fetchedAt`, so its `3天前` names no day. */
  isSavedCopy?: boolean;
  /** The documents that it shows in viewers, once they have been fetched. Their text is kept in the page. */
  embedded?: Uint8Array[];
  /** The files that a notice keeps its positions in, once they have been fetched. One that could not be is empty. */
  attachments?: Uint8Array[];
  /** Its images, once they have been read. An image on its own is these with an empty body. */
  posters?: Poster[];
};

/** A page and its attachments in the form in which they are kept. */
export type PackedFiles = { archive: Uint8Array; sizes: string };

/** A snapshot as it is kept. Its link is on the page's record, and its images have rows of their own. */
export type PackedSnapshot = PackedFiles &
  Required<Pick<Snapshot, 'kind' | 'contentType' | 'fetchedAt'>> & {
    url: string;
    /** Of the reader and the keyword table that last read it. */
    version: string;
  };

/** The small window spares the encoder setting up megabytes for each page. */
const QUICK = { params: { [constants.BROTLI_PARAM_QUALITY]: 1, [constants.BROTLI_PARAM_LGWIN]: 18 } };

/** @param files the page, then its attachments */
export function packFiles(files: Uint8Array[]): PackedFiles {
  // A copy, because a view would carry zlib's whole buffer along to another thread.
  const archive = new Uint8Array(brotliCompressSync(Buffer.concat(files), QUICK));
  return { archive, sizes: files.map((file) => file.length).join(' ') };
}

export function unpackFiles({ archive, sizes }: PackedFiles): Uint8Array[] {
  const lengths = sizes.split(' ').map(Number);
  const joined = brotliDecompressSync(archive, { maxOutputLength: Math.max(1, sum(lengths)) });
  let end = 0;
  return lengths.map((length) => {
    const start = end;
    end += length;
    return joined.subarray(start, end);
  });
}

/** @param page where it was fetched from, and the link that led there */
export function unpackSnapshot(
  packed: PackedFiles & Pick<Snapshot, 'kind' | 'contentType' | 'fetchedAt' | 'posters'>,
  page: Pick<Snapshot, 'anchorText' | 'listedOn'> & { url: string; address?: string | null },
): Snapshot {
  const [body = new Uint8Array(), ...attachments] = unpackFiles(packed);
  const { kind, contentType, fetchedAt, posters } = packed;
  const { url, address, anchorText, listedOn } = page;
  return {
    kind,
    contentType,
    fetchedAt,
    posters,
    body,
    attachments,
    url: address ?? url,
    anchorText,
    listedOn,
  };
}
