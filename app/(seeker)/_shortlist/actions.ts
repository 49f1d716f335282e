'use server';

import { redirect } from 'next/navigation';
import { savedPostings } from './saved-postings.ts';
import { readShortlist, stageOf, writeHidden, writeJobs } from './shortlist.ts';
import { employerChange, jobChange, offerUndo, withdrawUndo } from './undo.ts';

export async function changeJob(form: FormData): Promise<void> {
  const { id, to, position } = jobChange.parse(Object.fromEntries(form));
  const before = await readShortlist();
  const others = before.jobs.filter((job) => job.id !== id);

  const jobs = to === 'unsaved' ? others : others.toSpliced(position, 0, { id, applied: to === 'applied' });
  if (!(await writeJobs(jobs))) redirect('/saved?full=jobs');
  if (to !== 'unsaved') return withdrawUndo();

  const formerPosition = before.jobs.findIndex((job) => job.id === id);
  if (formerPosition >= 0) await offerUndo({ id, to: stageOf(id, before), position: formerPosition });
}

export async function forgetRemovedJobs(): Promise<void> {
  await writeJobs(await savedPostings());
}

export async function changeEmployer(form: FormData): Promise<void> {
  const { company, to } = employerChange.parse(Object.fromEntries(form));
  const others = (await readShortlist()).hidden.filter((name) => name !== company);

  if (!(await writeHidden(to === 'hidden' ? [company, ...others] : others)))
    redirect('/saved?full=employers');
  await (to === 'hidden' ? offerUndo({ company, to: 'shown' }) : withdrawUndo());
}

export async function dismissUndo(): Promise<void> {
  await withdrawUndo();
}
