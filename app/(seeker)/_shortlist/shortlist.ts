import { cookies } from 'next/headers';
import { cache } from 'react';
import { z } from 'zod';
import { LASTING_COOKIE } from '../../_server/lasting-cookie.ts';

/**
 * What a visitor has saved, applied to and hidden, newest first. It lives in their cookies, so that it
 * needs neither an account nor JavaScript, and so that totals can leave hidden employers out.
 */
export type Shortlist = { jobs: SavedJob[]; hidden: string[] };
export type SavedJob = { id: string; applied: boolean };

export const STAGES = ['unsaved', 'saved', 'applied'] as const;
export type Stage = (typeof STAGES)[number];

const JOBS_COOKIE = 'saved';
const HIDDEN_COOKIE = 'hidden';

/** Browsers drop a cookie over 4 kB, and proxies commonly refuse a header over 8 kB. */
const MAX_COOKIE_LENGTH = 3400;
const APPLIED_MARK = '*';

export const postingId = z.string().regex(/^[\w-]{1,64}$/);

export const readShortlist = cache(async (): Promise<Shortlist> => {
  const jar = await cookies();
  const jobs = (jar.get(JOBS_COOKIE)?.value ?? '')
    .split('.')
    .map((entry) => ({ id: entry.replace(APPLIED_MARK, ''), applied: entry.startsWith(APPLIED_MARK) }))
    .filter(({ id }) => postingId.safeParse(id).success);
  const hidden = Buffer.from(jar.get(HIDDEN_COOKIE)?.value ?? '', 'base64url').toString();
  return { jobs, hidden: hidden.split('\n').filter(Boolean) };
});

export function stageOf(id: string, { jobs }: Shortlist): Stage {
  const job = jobs.find((saved) => saved.id === id);
  if (!job) return 'unsaved';
  return job.applied ? 'applied' : 'saved';
}

/** False, with nothing changed, when they do not fit. */
export function writeJobs(jobs: SavedJob[]): Promise<boolean> {
  return write(JOBS_COOKIE, jobs.map(({ id, applied }) => (applied ? APPLIED_MARK : '') + id).join('.'));
}

/** False, with nothing changed, when they do not fit. */
export function writeHidden(companies: string[]): Promise<boolean> {
  return write(HIDDEN_COOKIE, Buffer.from(companies.join('\n')).toString('base64url'));
}

async function write(name: string, value: string): Promise<boolean> {
  if (value.length > MAX_COOKIE_LENGTH) return false;
  (await cookies()).set(name, value, LASTING_COOKIE);
  return true;
}
