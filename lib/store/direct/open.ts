import { mkdir } from 'node:fs/promises';
import { type Location, sqliteFile } from '../location.ts';
import type { Direct } from './direct.ts';
import { DirectSqlite } from './sqlite.ts';

export async function openDirect(location: Location): Promise<Direct> {
  if (location.DATABASE_URL) {
    const { DirectPostgres } = await import('./postgres.ts');
    return DirectPostgres.open(location.DATABASE_URL);
  }

  await mkdir(location.DATA_DIR, { recursive: true, mode: 0o700 });
  const database = new DirectSqlite(sqliteFile(location));
  await database.run('PRAGMA journal_mode = WAL');
  return database;
}
