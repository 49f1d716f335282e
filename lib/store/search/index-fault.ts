import { z } from 'zod';
import { openDirect } from '../direct/open.ts';
import type { Location } from '../location.ts';
import { deleteSetting, readSetting, writeSetting } from '../settings/settings.ts';
import type { Store } from '../store.ts';

const FAULT = 'index.fault';

/** Why indexing keeps failing, the times of its first and latest failure in milliseconds, and how many of the latest showed damage. */
const faultSchema = z.object({
  message: z.string(),
  since: z.number(),
  at: z.number(),
  damageInARow: z.number().optional(),
});

export type IndexFault = z.infer<typeof faultSchema>;

export function readIndexFault(store: Store): Promise<IndexFault | undefined> {
  return readSetting(store.db, FAULT, faultSchema);
}

/** The same for the supervisor, which would be twice the size with a store. */
export async function readIndexFaultAt(location: Location): Promise<IndexFault | undefined> {
  const database = await openDirect(location);
  try {
    const [fault] = await database.values(`SELECT "value" FROM "Setting" WHERE "key" = '${FAULT}'`);
    return fault ? faultSchema.parse(JSON.parse(fault)) : undefined;
  } finally {
    await database.close();
  }
}

export function writeIndexFault(store: Store, fault: IndexFault): Promise<void> {
  return store.write((tx) => writeSetting(tx, FAULT, fault));
}

export async function clearIndexFault(store: Store): Promise<void> {
  if (await readIndexFault(store)) await store.write((tx) => deleteSetting(tx, FAULT));
}
