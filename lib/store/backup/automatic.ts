import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { backupFolder, type Location, sqliteFile } from '../location.ts';
import { BACKUP_EXTENSION } from './archive.ts';
import { backUp } from './backup.ts';

type Occasion = 'upgrade' | 'restore';

const KEPT_OF_EACH = 3;

/** `20270131T080000.000Z`: it sorts by time, and every file system takes it. */
export function timeLabel(time = new Date()): string {
  return time.toISOString().replace(/[-:]/g, '');
}

export async function makeBackupFolder(location: Location): Promise<string> {
  await mkdir(backupFolder(location), { recursive: true, mode: 0o700 });
  return backupFolder(location);
}

async function deleteOlder(kept: string, occasion: Occasion): Promise<void> {
  const folder = dirname(kept);
  const ours = new RegExp(`^before-${occasion}-.*\\.db(\\.gz)?$`);
  const others = (await readdir(folder)).filter((name) => ours.test(name) && name !== basename(kept));
  const newestFirst = others.sort().reverse();
  for (const name of newestFirst.slice(KEPT_OF_EACH - 1)) {
    for (const ending of ['', '-wal', '-shm']) await rm(join(folder, name + ending), { force: true });
  }
}

/** A label that is used again replaces its backup, so a migration that keeps failing pushes no older one out. */
export async function backUpAutomatically(
  location: Location,
  occasion: Occasion,
  label: string,
): Promise<string> {
  const file = join(await makeBackupFolder(location), `before-${occasion}-${label}${BACKUP_EXTENSION}`);
  await backUp(location, file);
  await deleteOlder(file, occasion);
  return file;
}

/** Moves the SQLite database among the backups. That takes no room, and works for a damaged one too. */
export async function setSqliteAside(location: Location): Promise<string> {
  const live = sqliteFile(location);
  const file = join(await makeBackupFolder(location), `before-restore-${timeLabel()}.db`);
  await rename(live, file);
  if (existsSync(`${live}-wal`)) await rename(`${live}-wal`, `${file}-wal`);
  await deleteOlder(file, 'restore');
  return file;
}
