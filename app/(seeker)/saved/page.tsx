import { Bookmark, CalendarPlus, Download } from 'lucide-react';
import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { Button, buttonClass } from '../../_ui/button.tsx';
import { EmptyState } from '../../_ui/empty-state.tsx';
import { Panel } from '../../_ui/panel.tsx';
import { PendingLink } from '../../_ui/pending-link.tsx';
import { Notice } from '../../_ui/tone.tsx';
import { Cards } from '../_posting/cards.tsx';
import { forgetRemovedJobs } from '../_shortlist/actions.ts';
import { HideButton } from '../_shortlist/buttons.tsx';
import { savedPostings } from '../_shortlist/saved-postings.ts';
import { readShortlist } from '../_shortlist/shortlist.ts';
import { ActionForm } from '../action-form.tsx';
import { employerHref, type PageParams } from '../addresses.ts';
import column from '../column.module.css';
import { PageHeading } from '../page-heading.tsx';
import styles from './saved.module.css';

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations('seeker.shortlist');
  return { title: t('title'), robots: { index: false } };
}

export default async function SavedPage({ searchParams }: { searchParams: PageParams }): Promise<ReactNode> {
  const t = await getTranslations('seeker.shortlist');
  const { full } = await searchParams;
  const { jobs, hidden } = await readShortlist();
  const saved = await savedPostings();
  const stages = [
    { stage: 'toApply', postings: saved.filter(({ applied }) => !applied) },
    { stage: 'appliedTo', postings: saved.filter(({ applied }) => applied) },
  ] as const;

  return (
    <div className={column.column}>
      <PageHeading title={t('title')} hint={t('privacy')}>
        {saved.length > 0 && (
          <a href="/saved/jobs.csv" className={buttonClass()}>
            <Download size={16} />
            {t('csv')}
          </a>
        )}
        {saved.some(({ deadline, talk }) => deadline || talk?.startsAt) && (
          <a href="/saved/deadlines.ics" className={buttonClass()}>
            <CalendarPlus size={16} />
            {t('ics')}
          </a>
        )}
      </PageHeading>
      {full && <Notice tone="danger">{t(full === 'jobs' ? 'fullJobs' : 'fullEmployers')}</Notice>}

      {saved.length < jobs.length && (
        <Notice>
          <ActionForm action={forgetRemovedJobs} className={styles.removed}>
            {t('removed', { count: jobs.length - saved.length })}
            <Button small>{t('forget')}</Button>
          </ActionForm>
        </Notice>
      )}

      {saved.length === 0 && <EmptyState icon={Bookmark} title={t('emptyTitle')} hint={t('emptyHint')} />}
      {stages
        .filter(({ postings }) => postings.length > 0)
        .map(({ stage, postings }) => (
          <section key={stage} className={column.section}>
            <h2>{t(stage, { count: postings.length })}</h2>
            <Cards postings={postings} />
          </section>
        ))}

      {hidden.length > 0 && (
        <Panel title={t('hiddenTitle')}>
          <ul id="hidden" className={styles.hidden}>
            {hidden.map((company) => (
              <li key={company}>
                <PendingLink href={employerHref(company)}>{company}</PendingLink>
                <HideButton company={company} isHidden />
              </li>
            ))}
          </ul>
        </Panel>
      )}
    </div>
  );
}
