import { basename } from 'node:path';
import { InputError, messageOf } from '../../errors/input-error.ts';
import type { Direct } from '../direct/direct.ts';
import { openDirect } from '../direct/open.ts';
import type { Location } from '../location.ts';
import { applyMigrations, pendingMigrations } from './migrations.ts';

/** The migrations that existing data has had, and the backup from before them. */
export type Upgrade = { migrations: string[]; backup: string };

async function upgrade(database: Direct, location: Location): Promise<Upgrade | null> {
  // Another process may have done the work while this one waited for the lock.
  const applied = await database.applied();
  const migrations = pendingMigrations(applied);
  const [first] = migrations;

  let backup: string | undefined;
  if (first && applied.length > 0) {
    const { backUpAutomatically } = await import('../backup/automatic.ts');
    backup = await backUpAutomatically(location, 'upgrade', basename(first, '.sql'));
  }
  await applyMigrations(database, migrations);
  return backup ? { migrations, backup } : null;
}

/**
 * Backs the data up, and applies the shipped migrations that it lacks, all or none. Prisma's own schema
 * engine is a separate download, which an installation must not need.
 * @returns null unless existing data was changed
 */
export async function migrate(location: Location): Promise<Upgrade | null> {
  const database = await openDirect(location);
  try {
    if (pendingMigrations(await database.applied()).length === 0) return null;

    return await database
      .exclusively(() => upgrade(database, location))
      .catch((cause: unknown) => {
        throw new InputError(
          `The database could not be migrated (${messageOf(cause)}). It is as it was, so the version that wrote it still opens it.`,
          { cause },
        );
      });
  } finally {
    await database.close();
  }
}
