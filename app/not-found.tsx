import type { ReactNode } from 'react';
import { NotFound } from './_ui/not-found.tsx';
import { Header } from './(seeker)/header.tsx';
import styles from './(seeker)/layout.module.css';

export default function NotFoundPage(): ReactNode {
  return (
    <div className={styles.site}>
      <Header />
      <main id="content" className={styles.main}>
        <NotFound />
      </main>
    </div>
  );
}
