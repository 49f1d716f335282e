import { useTranslations } from 'next-intl';
import { type ReactNode, useEffect, useRef } from 'react';
import { Notice } from '../../_ui/tone.tsx';
import { MOST_UPLOAD_MB } from '../_server/limits.ts';
import type { Failure, FieldFault } from '../_server/reply.ts';
import styles from './form.module.css';

function inputOf(form: HTMLFormElement, field: string): HTMLInputElement | null {
  const input = form.elements.namedItem(field);
  return input instanceof HTMLElement ? (input as HTMLInputElement) : null;
}

/** Marks the fields at fault, and moves to the first. */
export function markFaults(form: HTMLFormElement, faults: FieldFault[] = []): void {
  const faulty = faults.map(({ field }) => inputOf(form, field));
  for (const input of form.elements)
    input.ariaInvalid = faulty.includes(input as HTMLInputElement) ? 'true' : null;
  faulty[0]?.closest('details')?.setAttribute('open', '');
  faulty[0]?.focus();
}

/** A failure in the admin's language, with each field called what its label calls it. */
export function useComplaints(): (failure: Failure | null, form: HTMLFormElement) => string[] {
  const t = useTranslations('admin.form');

  function labelOf(form: HTMLFormElement, { field, fault }: FieldFault): string {
    const input = inputOf(form, field);
    const label = input?.ariaLabel ?? input?.labels?.[0]?.textContent;
    if (label) return label;
    if (fault === 'missing') return t('fields.id');

    const unlabelled = `fields.${field}` as Parameters<typeof t>[0];
    return t.has(unlabelled) ? t(unlabelled) : field;
  }

  return (failure, form) => {
    if (!failure) return [t('unreachable')];
    if (failure.refusal) return [t(`refusals.${failure.refusal}`, { megabytes: MOST_UPLOAD_MB })];
    if (!failure.faults) return [failure.error];

    const complaints = failure.faults.map(({ field, fault, line }) => {
      const values = { field: labelOf(form, { field, fault }), fault: t(`faults.${fault}`) };
      return line ? t('faultOnLine', { ...values, line }) : t('fault', values);
    });
    return [...new Set(complaints)];
  };
}

/** In a long form they would be out of sight, so they scroll into view as they appear. */
export function Complaints({ complaints }: { complaints: string[] }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    element.current?.scrollIntoView({ block: 'nearest' });
  }, []);

  return (
    <div ref={element} className={styles.complaints}>
      <Notice tone="danger">
        {complaints.map((complaint) => (
          <p key={complaint}>{complaint}</p>
        ))}
      </Notice>
    </div>
  );
}
