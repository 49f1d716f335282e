import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import yauzl, { type Entry } from 'yauzl';
import { sum } from '../sum.ts';
import { decodeText } from '../text/encoding.ts';
import { MEGABYTE } from '../units.ts';
import { asBuffer, containerOf } from './container.ts';
import type { Limits } from './limits.ts';
import { namingFile, TableError } from './table-error.ts';

/** `bytes` is null for a file that was left packed. */
export type ArchivedFile = { name: string; bytes: Buffer | null };

export type Part = { path: string; size: number; open(): Promise<Readable> };

const MOST_PARTS = 2000;
const MOST_FILES = 100;
const TEXT_PART = /\.(?:xml|rels)$/i;
const OFFICE_PART = /^(?:\[Content_Types\]\.xml|word\/document\.xml|META-INF\/manifest\.xml)$/;

/** Folders, and what macOS and an open Excel leave beside a file. */
const NO_FILE = /\/$|(?:^|\/)(?:\.|~\$|__MACOSX\/)/;

/** Whether this is a .zip of files. An .xlsx or .docx file is a zip too, of the parts of one document. */
export async function isArchive(bytes: Uint8Array): Promise<boolean> {
  if (containerOf(bytes) !== 'zip') return false;
  return !(await list(bytes)).some(({ path }) => OFFICE_PART.test(path));
}

/** The XML parts of an Office file, by path. */
export async function unzipParts(bytes: Uint8Array, limits: Limits): Promise<Map<string, Buffer>> {
  const listed = await listParts(bytes);
  checkUnpacked(sizeOf(listed), limits);

  const parts = new Map<string, Buffer>();
  for (const part of listed) parts.set(part.path, await unpack(part));
  return parts;
}

/** The XML parts of an Office file, still packed. */
export async function listParts(bytes: Uint8Array): Promise<Part[]> {
  return (await list(bytes)).filter(({ path }) => TEXT_PART.test(path));
}

/** The files of an archive, of which the wanted are unpacked. What they unpack to in turn counts towards the limit. */
export async function unzipFiles(
  bytes: Uint8Array,
  isWanted: (name: string) => boolean,
  limits: Limits,
): Promise<ArchivedFile[]> {
  const listed = (await list(bytes)).filter(({ path }) => !NO_FILE.test(path));
  const wanted = listed.filter(({ path }) => isWanted(path));
  if (wanted.length > MOST_FILES)
    throw new TableError('too-large', `the archive holds more than ${MOST_FILES} documents`);

  let size = sizeOf(wanted);
  checkUnpacked(size, limits);

  const files: ArchivedFile[] = [];
  for (const part of listed) {
    const name = part.path;
    const content = isWanted(name) ? await namingFile(name, () => unpack(part)) : null;
    if (content) size += await namingFile(name, () => innerSizeOf(content));
    checkUnpacked(size, limits);
    files.push({ name, bytes: content });
  }
  return files;
}

async function innerSizeOf(file: Buffer): Promise<number> {
  return containerOf(file) === 'zip' ? sizeOf(await listParts(file)) : 0;
}

/** The declared size, which is safe to check: yauzl fails on an entry that outgrows its declaration. */
export function sizeOf(parts: Part[]): number {
  return sum(parts.map(({ size }) => size));
}

export function checkUnpacked(size: number, { unpackedMegabytes }: Limits): void {
  if (size > unpackedMegabytes * MEGABYTE)
    throw new TableError('too-large', `the file unpacks to more than ${unpackedMegabytes} MB`);
}

export async function unpack(part: Part): Promise<Buffer> {
  return buffer(await part.open());
}

async function list(bytes: Uint8Array): Promise<Part[]> {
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
  const byPath = new Map(entries.map((entry, index) => [names[index] ?? '', entry]));
  return [...byPath].map(([path, entry]) => ({
    path,
    size: entry.uncompressedSize,
    open: () => zip.openReadStreamPromise(entry),
  }));
}
