import { NextIntlClientProvider } from 'next-intl';
import { getMessages } from 'next-intl/server';
import type { ReactNode } from 'react';
import { UndoOffer } from './_shortlist/undo-offer.tsx';
import { FormFaults } from './action-form.tsx';
import { Footer } from './footer.tsx';
import { Header } from './header.tsx';
import styles from './layout.module.css';
import { Sprite } from './sprite.tsx';

export default async function SeekerLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { seeker, alerts } = await getMessages();
  const { save, saved, applied, markApplied, hide, unhide } = seeker.shortlist;
  const browserMessages = {
    seeker: { shortlist: { save, saved, applied, markApplied, hide, unhide } },
    alerts: { fresh: alerts.fresh },
  };

  return (
    <div className={styles.site}>
      <Header />

      <main id="content" className={styles.main}>
        <FormFaults texts={seeker.unsent}>
          <NextIntlClientProvider messages={browserMessages}>{children}</NextIntlClientProvider>
          <UndoOffer />
        </FormFaults>
      </main>

      <Footer />
      <Sprite />
    </div>
  );
}
