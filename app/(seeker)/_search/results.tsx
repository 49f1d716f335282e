import { Rss } from 'lucide-react';
import type { ReactNode } from 'react';
import { type SearchRequest, SORT_ORDERS, toSearchParams } from '../../../lib/search/request.ts';
import type { SearchResult } from '../../../lib/search/result.ts';
import { buttonClass } from '../../_ui/button.tsx';
import { Pagination } from '../../_ui/pagination.tsx';
import { PendingLink } from '../../_ui/pending-link.tsx';
import { Cards } from '../_posting/cards.tsx';
import { getWords } from '../_wording/words.ts';
import { exportHref, feedHref, refinedHref, searchHref, withParams } from '../addresses.ts';
import { AlertOffer } from '../alerts/alert-offer.tsx';
import { ExportLink } from '../export.xlsx/link.tsx';
import { JobPane } from '../jobs/[id]/pane.tsx';
import { PayPanel } from '../pay/panel.tsx';
import { EligibleSwitch } from '../profile/switch.tsx';
import { Chips } from './chips.tsx';
import { Filters, FiltersButton } from './filters.tsx';
import { Closest, NoResults } from './no-results.tsx';
import { PayChart } from './pay-chart.tsx';
import styles from './results.module.css';
import { Tips } from './tips.tsx';

const bold = (text: ReactNode): ReactNode => <b>{text}</b>;

/** `job` is the id of the posting that is open beside the list. */
type Props = { request: SearchRequest; result: SearchResult; job?: string; more: string[] };

export async function Results({ request, result, job, more }: Props): Promise<ReactNode> {
  const { t } = await getWords();
  const { total, hits, chips, corrections, pay, relaxed, foldedAway = 0 } = result;
  const isRelaxed = relaxed.length > 0;
  const shown = isRelaxed ? result.closestTotal : total;
  // "N new jobs" leads to this order, which is too like the one by date to be offered beside it.
  const orders = SORT_ORDERS.filter((sort) => sort !== 'seen' || sort === request.sort);
  // One element in two places is rendered and sent once.
  const chart = !result.asksPay && <PayChart pay={pay} href={searchHref({ ...request, page: 1 }, '/pay')} />;

  return (
    <div className={styles.columns} data-pane={job && true}>
      <Filters request={request} result={result} more={more} job={job} />

      <section id="results" aria-label={t('search.results')} className={styles.results}>
        <div className={styles.toolbar}>
          <h2 aria-live="polite" aria-atomic>
            {t.rich(isRelaxed ? 'search.closestTotal' : 'search.total', { total: shown, b: bold })}
          </h2>
          <nav aria-label={t('sort.label')} hidden={shown === 0} className={styles.sort}>
            {orders.map((sort) => (
              <PendingLink
                key={sort}
                href={refinedHref(request, { sort })}
                rel="nofollow"
                scroll={false}
                aria-current={sort === request.sort}
              >
                {t(`sort.${sort}`)}
              </PendingLink>
            ))}
          </nav>
          <FiltersButton request={request} />
        </div>
        {(request.eligible || total > 0) && <EligibleSwitch request={request} counts={result.eligibility} />}
        <Chips request={request} chips={chips} />
        {corrections.map((correction) => (
          <p key={correction.typed} className={styles.correction}>
            {t.rich('search.corrected', { ...correction, b: bold })}
          </p>
        ))}

        {hits.length === 0 ? (
          <NoResults request={request} result={result} />
        ) : (
          <>
            {isRelaxed && <Closest request={request} result={result} />}
            {result.asksPay && request.page === 1 && <PayPanel request={request} />}
            <div className={styles.narrowOnly}>{chart}</div>
            <Cards
              postings={hits}
              kept={toSearchParams({ ...request, page: undefined, size: undefined })}
              pane={{ href: withParams(searchHref(request), { job: '' }), open: job }}
            />
            <Pagination
              page={request.page}
              pageCount={Math.ceil((shown - foldedAway) / request.size)}
              hrefOf={(page) => searchHref({ ...request, page })}
            />
          </>
        )}
      </section>

      {job && (
        <div key={job} className={styles.pane}>
          <JobPane id={job} closeHref={searchHref(request)} />
        </div>
      )}

      <div className={styles.rail}>
        <AlertOffer request={request} total={total} />
        <div className={styles.wideOnly}>{chart}</div>
        <Tips />
        {total > 0 && <ExportLink href={exportHref(request)} total={total} />}
        <a href={feedHref(request)} className={buttonClass({ variant: 'quiet', small: true })}>
          <Rss size={16} />
          {t('search.feed')}
        </a>
      </div>
    </div>
  );
}
