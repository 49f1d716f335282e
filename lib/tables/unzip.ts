import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { sum } from '../sum.ts';
import { decodeText } from '../text/encoding.ts';
import { MEGABYTE } from '../units.ts';
import { asBuffer, containerOf } from './container.ts';
import type { Limits } from './limits.ts';
import { namingFile, TableError } from './table-error.ts';

/** `bytes` is null for a file that was left packed. */
export type ArchivedFile = { name: string; bytes: Buffer | null };

export type Part = { path: string; size: number; open(): Promise<Readable> };

type Listing = { zip: ZipFile; entries: Map<string, Entry> };

const MOST_PARTS = 2000;
const MOST_FILES = 100;
const TEXT_PART = /\.(?:xml|rels)$/i;
const OFFICE_PART = /^(?:\[Content_Types\]\.xml|word\/document\.xml|META-INF\/manifest\.xml)$/;

/** Folders, and what macOS and an open Excel leave beside a file. */
const NO_FILE = /\/$|(?:^|\/)(?:\.|~\$|__MACOSX\/)/;

/** Whether this is a .zip of files. An .xlsx or .docx file is a zip too, of the parts of one document. */
export async function isArchive(bytes: Uint8Array): Promise<boolean> {
  if (containerOf(bytes) !== 'zip') return false;
  return ![...(await list(bytes)).entries.keys()].some((name) => OFFICE_PART.test(name));
}

/** The XML parts of an Office file, by path. */
export async function unzipParts(bytes: Uint8Array, limits: Limits): Promise<Map<string, Buffer>> {
  const listed = await listParts(bytes);
  checkUnpacked(sum(listed.map(({ size }) => size)), limits);

  const parts = new Map<string, Buffer>();
  for (const { path, open } of listed) parts.set(path, await buffer(await open()));
  return parts;
}

/** How large each XML part of an Office file is, and a way to read it piece by piece. */
export async function listParts(bytes: Uint8Array): Promise<Part[]> {
  const { zip, entries } = await list(bytes);
  return textParts(entries).map(([path, entry]) => ({
    path,
    size: entry.uncompressedSize,
    open: () => zip.openReadStreamPromise(entry),
  }));
}

/** The files of an archive, of which the wanted are unpacked. What they unpack to in turn counts towards the limit. */
export async function unzipFiles(
  bytes: Uint8Array,
  isWanted: (name: string) => boolean,
  limits: Limits,
): Promise<ArchivedFile[]> {
  const { zip, entries } = await list(bytes);
  const listed = [...entries].filter(([name]) => !NO_FILE.test(name));
  const wanted = listed.filter(([name]) => isWanted(name));
  if (wanted.length > MOST_FILES)
    throw new TableError('too-large', `the archive holds more than ${MOST_FILES} documents`);

  let size = sizeOf(wanted);
  checkUnpacked(size, limits);

  const files: ArchivedFile[] = [];
  for (const [name, entry] of listed) {
    const content = isWanted(name) ? await namingFile(name, () => unpack(zip, entry)) : null;
    if (content) size += await namingFile(name, () => innerSizeOf(content));
    checkUnpacked(size, limits);
    files.push({ name, bytes: content });
  }
  return files;
}

async function innerSizeOf(file: Buffer): Promise<number> {
  return containerOf(file) === 'zip' ? sizeOf(textParts((await list(file)).entries)) : 0;
}

function textParts(entries: Listing['entries']): Array<[string, Entry]> {
  return [...entries].filter(([name]) => TEXT_PART.test(name));
}

/** The declared size, which is safe to check: yauzl fails on an entry that outgrows its declaration. */
function sizeOf(entries: Array<[string, Entry]>): number {
  return sum(entries.map(([, { uncompressedSize }]) => uncompressedSize));
}

export function checkUnpacked(size: number, { unpackedMegabytes }: Limits): void {
  if (size > unpackedMegabytes * MEGABYTE)
    throw new TableError('too-large', `the file unpacks to more than ${unpackedMegabytes} MB`);
}

async function unpack(zip: ZipFile, entry: Entry): Promise<Buffer> {
  return buffer(await zip.openReadStreamPromise(entry));
}

async function list(bytes: Uint8Array): Promise<Listing> {
  const zip = await yauzl.fromBufferPromise(asBuffer(bytes), { decodeStrings: false });
  if (zip.entryCount > MOST_PARTS)
    throw new TableError('too-large', `the file has more than ${MOST_PARTS} parts`);

  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) entries.push(entry);

  // Windows writes names in the computer's own encoding, and does not say which.
  const written = entries.map(({ fileNameRaw }) => fileNameRaw.toString('latin1').replaceAll('\n', ' '));
  const names = decodeText(Buffer.from(written.join('\n'), 'latin1'))
    .replaceAll('\\', '/')
    .split('\n');
  return { zip, entries: new Map(entries.map((entry, index) => [names[index] ?? '', entry])) };
}
