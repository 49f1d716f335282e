import type { ReactNode } from 'react';
import { LANGUAGE_TAGS } from '../../../_i18n/locale.ts';
import { LinkedText } from './linked-text.tsx';
import { withLinks } from './links.ts';
import { outline } from './outline.ts';
import styles from './posting.module.css';

export function Description({ description }: { description: string }): ReactNode {
  return (
    <div lang={LANGUAGE_TAGS.zh} className={styles.description}>
      {outline(description).map(({ text, isHeading }, position) => {
        const Line = isHeading ? 'h3' : 'p';
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: lines repeat, and never move
          <Line key={position}>
            <LinkedText runs={withLinks(text)} />
          </Line>
        );
      })}
    </div>
  );
}
