import { z } from 'zod';
import type { Config } from '../config.ts';
import { FieldError } from '../errors/fault.ts';
import { parseInput } from '../errors/input-error.ts';
import { addAdmin, findPasswordHash, hasAdmins, replacePassword } from '../store/accounts/admins.ts';
import { recordChange } from '../store/accounts/audit.ts';
import { readSetting, writeSetting } from '../store/settings/settings.ts';
import type { Store, Tables } from '../store/store.ts';
import { digestOf, FIRST_USERNAME, newSecret, passwordSchema } from './credentials.ts';

const SETUP_DIGESTS = 'auth.setupDigests';
const APPLIED_PASSWORD = 'auth.appliedPassword';

/** Each of several web processes prints a link, and the admin may take any. */
const MOST_LINKS = 32;

type Options = { store: Store; config: Pick<Config, 'ADMIN_PASSWORD' | 'REDIS_URL'> };

async function setupDigests(db: Tables): Promise<string[]> {
  return (await readSetting(db, SETUP_DIGESTS, z.array(z.string()))) ?? [];
}

/** Throws an `InputError` if it is set, and too weak. */
export function adminPasswordIn(config: Options['config']): string | undefined {
  return parseInput(z.object({ ADMIN_PASSWORD: passwordSchema.optional() }), config).ADMIN_PASSWORD;
}

/** @returns the path of a one-time set-up link, while no admin exists */
export async function prepareAdmin({ store, config }: Options): Promise<string | null> {
  const password = adminPasswordIn(config);
  if (password) await applyPassword(store, password);
  if (await hasAdmins(store.db)) return null;

  const token = newSecret();
  await store.write(async (tx) => {
    const others = config.REDIS_URL ? await setupDigests(tx) : [];
    await writeSetting(tx, SETUP_DIGESTS, [...others, digestOf(token)].slice(-MOST_LINKS));
  });
  return `/admin/setup?token=${token}`;
}

/** Each value is applied once, so that a restart does not undo a change made since. */
async function applyPassword(store: Store, password: string): Promise<void> {
  const { hashPassword, verifyPassword } = await import('better-auth/crypto');
  const applied = await readSetting(store.db, APPLIED_PASSWORD, z.string());
  if (applied && (await verifyPassword({ hash: applied, password }))) return;

  const passwordHash = await hashPassword(password);
  await store.write(async (tx) => {
    const save = (await findPasswordHash(tx, FIRST_USERNAME)) ? replacePassword : addAdmin;
    await save(tx, FIRST_USERNAME, passwordHash);
    await writeSetting(tx, APPLIED_PASSWORD, passwordHash);
    await recordChange(tx, { actor: 'ADMIN_PASSWORD', action: 'reset-password', subject: FIRST_USERNAME });
  });
}

export async function isSetupToken(db: Tables, token: string): Promise<boolean> {
  return !(await hasAdmins(db)) && (await setupDigests(db)).includes(digestOf(token));
}

export async function addFirstAdmin(
  store: Store,
  { token, username, password }: { token: string; username: string; password: string },
): Promise<void> {
  const checkToken = async (db: Tables): Promise<void> => {
    if (!(await isSetupToken(db, token))) throw new FieldError('token', 'spentLink');
  };

  await checkToken(store.db);
  const { hashPassword } = await import('better-auth/crypto');
  const passwordHash = await hashPassword(password);
  await store.write(async (tx) => {
    await checkToken(tx);
    await addAdmin(tx, username, passwordHash);
    await recordChange(tx, { actor: username, action: 'add-admin', subject: username });
  });
}
