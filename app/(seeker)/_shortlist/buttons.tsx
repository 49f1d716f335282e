'use client';

import { useTranslations } from 'next-intl';
import type { ComponentProps, ReactNode } from 'react';
import { useFormStatus } from 'react-dom';
import { Button } from '../../_ui/button.tsx';
import { ActionForm } from '../action-form.tsx';
import { SpriteIcon } from '../sprite-icon.tsx';
import { changeEmployer, changeJob } from './actions.ts';
import styles from './shortlist.module.css';
import type { Stage } from './shortlist.ts';

const ON_CARD = { variant: 'quiet', small: true } as const;

type JobProps = { id: string; stage: Stage; onCard?: boolean };
type EmployerProps = { company: string; isHidden: boolean; onCard?: boolean };

/** It shows its new state at once, before the server has answered. */
function Toggle({ pressed, ...button }: { pressed: boolean } & ComponentProps<typeof Button>): ReactNode {
  const { pending } = useFormStatus();
  return <Button name="to" aria-pressed={pressed !== pending} {...button} />;
}

export function SaveButton({ id, stage, onCard }: JobProps): ReactNode {
  const t = useTranslations('seeker.shortlist');
  const isSaved = stage !== 'unsaved';
  return (
    <ActionForm action={changeJob} className={styles.save}>
      <input type="hidden" name="id" value={id} />
      <Toggle pressed={isSaved} value={isSaved ? 'unsaved' : 'saved'} {...(onCard && ON_CARD)}>
        <SpriteIcon name="save" />
        {t(isSaved ? 'saved' : 'save')}
      </Toggle>
    </ActionForm>
  );
}

export function AppliedButton({ id, stage, onCard }: JobProps): ReactNode {
  const t = useTranslations('seeker.shortlist');
  const isApplied = stage === 'applied';
  return (
    <ActionForm action={changeJob}>
      <input type="hidden" name="id" value={id} />
      <Toggle pressed={isApplied} value={isApplied ? 'saved' : 'applied'} {...(onCard && ON_CARD)}>
        <SpriteIcon name="applied" />
        {t(isApplied ? 'applied' : 'markApplied')}
      </Toggle>
    </ActionForm>
  );
}

export function HideButton({ company, isHidden, onCard }: EmployerProps): ReactNode {
  const move = isHidden ? 'unhide' : 'hide';
  const label = useTranslations('seeker.shortlist')(move);
  return (
    <ActionForm action={changeEmployer}>
      <input type="hidden" name="company" value={company} />
      <Button
        name="to"
        value={isHidden ? 'shown' : 'hidden'}
        {...(onCard && { ...ON_CARD, title: label, 'aria-label': label })}
      >
        <SpriteIcon name={move} />
        {!onCard && label}
      </Button>
    </ActionForm>
  );
}
