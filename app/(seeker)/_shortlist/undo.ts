import { cookies } from 'next/headers';
import { z } from 'zod';
import { LASTING_COOKIE } from '../../_server/lasting-cookie.ts';
import { postingId, STAGES } from './shortlist.ts';

const UNDO_COOKIE = 'undo';
const OFFER_SECONDS = 10;

/** `position` is where in the list the job goes: first, unless it is being put back. */
export const jobChange = z.object({
  id: postingId,
  to: z.enum(STAGES),
  position: z.coerce.number().int().min(0).default(0),
});
export const employerChange = z.object({
  company: z.string().regex(/^.+$/),
  to: z.enum(['hidden', 'shown']),
});

const undoSchema = z.union([jobChange, employerChange]);

/** The change that would take back the visitor's last one. */
export type Undo = z.output<typeof undoSchema>;

export async function offerUndo(undo: Undo): Promise<void> {
  const fields = new URLSearchParams(Object.entries(undo).map(([name, value]) => [name, String(value)]));
  (await cookies()).set(UNDO_COOKIE, String(fields), { ...LASTING_COOKIE, maxAge: OFFER_SECONDS });
}

export async function withdrawUndo(): Promise<void> {
  (await cookies()).delete(UNDO_COOKIE);
}

export async function readUndo(): Promise<Undo | undefined> {
  const fields = new URLSearchParams((await cookies()).get(UNDO_COOKIE)?.value);
  return undoSchema.safeParse(Object.fromEntries(fields)).data;
}
