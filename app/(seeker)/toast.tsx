import type { ReactNode } from 'react';
import styles from './toast.module.css';

/** Floats above the page for some seconds. An alert covers any other. */
export function Toast({ isAlert, children }: { isAlert?: true; children: ReactNode }): ReactNode {
  return (
    <div role={isAlert && 'alert'} className={styles.toast}>
      {children}
    </div>
  );
}
