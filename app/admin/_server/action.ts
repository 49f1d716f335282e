import type { z } from 'zod';
import type { Store, Tables } from '../../../lib/store/store.ts';
import type { Consequences } from './reply.ts';
import type { Caller } from './route.ts';

export type ActionContext = {
  store: Store;
  caller: Caller;
  request: Request;
  replyHeaders: Headers;
  /** Makes a change and logs it, in one commit. `subject` is what was changed: an address, a word, a title. */
  change<Result>(subject: string, work: (tx: Tables) => Promise<Result>): Promise<Result>;
  /** Logs a change that has made its own commit. */
  log(subject?: string): Promise<void>;
};

/** One thing that an admin can do, from a page or from a script, at `POST /api/admin/NAME`. */
export type Action<Schema extends z.ZodType = z.ZodType, Result = unknown> = {
  input: Schema;
  /** Makes the action ask first: it runs only when sent again with `confirmed`. `null` if there is no need this time. */
  consequences?(input: z.output<Schema>, context: ActionContext): Promise<Consequences | null>;
  run(input: z.output<Schema>, context: ActionContext): Promise<Result>;
  /** A leaked token must not become an account. */
  notForTokens?: true;
};

export function action<Schema extends z.ZodType, Result>(
  definition: Action<Schema, Result>,
): Action<Schema, Result> {
  return definition;
}
