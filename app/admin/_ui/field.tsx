import { type ComponentProps, type ReactNode, useId } from 'react';
import styles from './form.module.css';

type Labelled = { label: string; hint?: string; width?: 'narrow' | 'wide' };
type Links = { id: string; 'aria-describedby': string | undefined };

function Labelled({
  label,
  hint,
  width,
  control,
}: Labelled & { control(links: Links): ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className={styles.field} data-width={width}>
      <label htmlFor={id}>{label}</label>
      {control({ id, 'aria-describedby': hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

/** Starts afresh when its stored value changes, since the value that it held would then pass for an edit. */
export function Field({
  label,
  hint,
  width,
  ...input
}: Labelled & Omit<ComponentProps<'input'>, 'width'>): ReactNode {
  return (
    <Labelled
      {...{ label, hint, width }}
      control={(links) => <input key={String(input.defaultValue)} autoComplete="off" {...links} {...input} />}
    />
  );
}

export function TextField({ label, hint, width, ...area }: Labelled & ComponentProps<'textarea'>): ReactNode {
  return (
    <Labelled
      {...{ label, hint, width }}
      control={(links) => <textarea key={String(area.defaultValue)} {...links} {...area} />}
    />
  );
}

export function ChoiceField({
  label,
  hint,
  width,
  options,
  ...select
}: Labelled &
  ComponentProps<'select'> & { options: Array<[value: string | number, name: string]> }): ReactNode {
  const control = (links: Links): ReactNode => (
    <select {...links} {...select}>
      {options.map(([value, name]) => (
        <option key={value} value={value}>
          {name}
        </option>
      ))}
    </select>
  );
  return <Labelled {...{ label, hint, width, control }} />;
}
