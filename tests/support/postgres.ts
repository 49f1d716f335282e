import { randomUUID } from 'node:crypto';
import { inject } from 'vitest';
import { databaseUrl, MIGRATED, runClient } from './postgres-server.ts';

/** Databases of one's own on the tier's PostgreSQL. `stop` drops them. */
export async function startPostgres() {
  const server = inject('postgres');
  const names: string[] = [];

  function copyOf(template: string) {
    const name = `test-${randomUUID()}`;
    runClient(server, 'createdb', '--template', template, name);
    names.push(name);
    return databaseUrl(server, name);
  }

  return {
    /** The address of an empty database. */
    newDatabase: () => copyOf('template0'),
    /** The address of a database that has the tables, and no rows. */
    migratedDatabase: () => copyOf(MIGRATED),
    async stop() {
      for (const name of names.splice(0)) runClient(server, 'dropdb', '--force', name);
    },
  };
}
