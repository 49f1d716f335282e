import { createReadStream, existsSync } from 'node:fs';
import { readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { z } from 'zod';
import { MEGABYTE } from '../../lib/units.ts';
import { databasePath } from './folder.ts';

// Meilisearch keeps no checksums, and a garbled file may give wrong answers without any error. So its files
// are summed once it has stopped, and checked before it starts.

/** By each file's path in Meilisearch's database folder. `state` changes whenever a program writes to the file. */
const checksumsSchema = z.record(z.string(), z.object({ crc: z.number().optional(), state: z.string() }));

export type Checksums = z.infer<typeof checksumsSchema>;

/** `unchecked`: there are no checksums, as after a kill or a power cut, or a file too large for one was written to. */
export type FileCheck =
  { verdict: 'sound' | 'unchecked'; checksums: Checksums } | { verdict: 'damaged'; file: string };

/** Meilisearch writes these anew at each start. */
const LOCK_FILE = /lock\.mdb$/;

/** A larger file is known by its `state` alone. Summing takes over a second a gigabyte, and a stop may take ten. */
const MOST_SUMMED_BYTES = 4000 * MEGABYTE;

function checksumsFile(versionFolder: string): string {
  return join(versionFolder, 'checksums.json');
}

async function crcOf(file: string): Promise<number> {
  let crc = 0;
  for await (const chunk of createReadStream(file, { highWaterMark: MEGABYTE })) crc = crc32(chunk, crc);
  return crc;
}

/** A file that nothing has written to since it was `known` is not read again. */
async function sumFiles(versionFolder: string, known: Checksums): Promise<Checksums> {
  const folder = databasePath(versionFolder);
  const checksums: Checksums = {};
  for (const name of await readdir(folder, { recursive: true })) {
    const about = await stat(join(folder, name));
    if (!about.isFile() || LOCK_FILE.test(name)) continue;

    const state = `${about.size} ${about.mtimeMs} ${about.ctimeMs}`;
    const earlier = known[name];
    if (about.size > MOST_SUMMED_BYTES) checksums[name] = { state };
    else if (earlier?.state === state) checksums[name] = earlier;
    else checksums[name] = { crc: await crcOf(join(folder, name)), state };
  }
  return checksums;
}

function readChecksums(versionFolder: string): Promise<Checksums | null> {
  return readFile(checksumsFile(versionFolder), 'utf8')
    .then((text) => checksumsSchema.parse(JSON.parse(text)))
    .catch(() => null);
}

/** @param isQuick reads only the files that were written to, and so misses what a failing disk has changed */
export async function checkFiles(versionFolder: string, isQuick = false): Promise<FileCheck> {
  if (!existsSync(databasePath(versionFolder))) return { verdict: 'sound', checksums: {} };
  const saved = await readChecksums(versionFolder);
  if (!saved) return { verdict: 'unchecked', checksums: {} };

  const checksums = await sumFiles(versionFolder, isQuick ? saved : {});
  let verdict: 'sound' | 'unchecked' = 'sound';
  for (const [file, then] of Object.entries(saved)) {
    const now = checksums[file];
    if (!now || (now.crc !== undefined && now.crc !== then.crc)) return { verdict: 'damaged', file };
    if (now.crc === undefined && now.state !== then.state) verdict = 'unchecked';
  }
  return { verdict, checksums };
}

/** The files are about to change. */
export function deleteChecksums(versionFolder: string): Promise<void> {
  return rm(checksumsFile(versionFolder), { force: true });
}

export async function saveChecksums(versionFolder: string, known: Checksums): Promise<void> {
  await writeFile(checksumsFile(versionFolder), JSON.stringify(await sumFiles(versionFolder, known)));
}
