import { Plus } from 'lucide-react';
import { getTranslations } from 'next-intl/server';
import { DEFAULT_REQUEST, MAX_QUERY_LENGTH } from '../../../../lib/search/request.ts';
import {
  amendedPostingIds,
  type Managed,
  managedPostings,
} from '../../../../lib/store/sightings/amendments.ts';
import { isSearchUnavailable, searcher } from '../../../_server/services.ts';
import { buttonClass } from '../../../_ui/button.tsx';
import { Panel } from '../../../_ui/panel.tsx';
import { PendingLink } from '../../../_ui/pending-link.tsx';
import { Notice } from '../../../_ui/tone.tsx';
import { type AdminView, adminPage, titled } from '../../_server/page.ts';
import { Hint, PageHead, Row } from '../../_ui/layout.tsx';
import { ListSearch } from '../../_ui/list-search.tsx';
import { PAGE_SIZE, Paging, pageOf, rangeOf } from '../../_ui/paging.tsx';
import { PostingTable } from './posting-table.tsx';

type Found = { ids: string[]; total: number };

export const generateMetadata = titled('postings');

function wordsOf({ query }: AdminView): string {
  return query.q?.slice(0, MAX_QUERY_LENGTH).trim() ?? '';
}

async function searched(view: AdminView): Promise<Found | null> {
  const { take, skip } = rangeOf(view.query);
  const q = wordsOf(view);
  try {
    const request = { ...DEFAULT_REQUEST, q, closed: true, size: take, page: skip / take + 1 };
    const { postings, total } = await (await searcher()).list(request);
    return { ids: postings.map(({ id }) => id), total };
  } catch (error) {
    if (isSearchUnavailable(error)) return null;
    throw error;
  }
}

async function amended(view: AdminView): Promise<Found> {
  const ids = await amendedPostingIds(view.store.db, { words: wordsOf(view) });
  return { ids: pageOf(ids, view.query), total: ids.length };
}

/** The index does not have them, so a search shows them apart. */
async function takenDown(view: AdminView): Promise<Managed[]> {
  const words = wordsOf(view);
  const ids = words ? await amendedPostingIds(view.store.db, { words, takenDown: true }) : [];
  return managedPostings(view.store.db, ids.slice(0, PAGE_SIZE));
}

export default adminPage(async (view) => {
  const { store, query } = view;
  const t = await getTranslations('admin');
  const showsAmended = query.show === 'amended';
  const found = await (showsAmended ? amended : searched)(view);
  const postings = await managedPostings(store.db, found?.ids ?? []);
  const hidden = showsAmended ? [] : await takenDown(view);

  return (
    <>
      <PageHead section="postings" lead={t('postings.lead')}>
        <PendingLink href="/admin/postings/new" className={buttonClass({ variant: 'primary' })}>
          <Plus size={16} />
          {t('postings.add')}
        </PendingLink>
      </PageHead>
      {!found && <Notice tone="danger">{t('overview.cautions.searchDown')}</Notice>}
      <Panel title={showsAmended ? t('postings.amended') : undefined}>
        <Row spread>
          <ListSearch label={t('postings.search')} query={query}>
            {showsAmended && <input type="hidden" name="show" value="amended" />}
          </ListSearch>
          <Row>
            <Hint>{t('postings.count', { count: found?.total ?? 0 })}</Hint>
            <PendingLink
              href={showsAmended ? '/admin/postings' : '?show=amended'}
              className={buttonClass({ small: true })}
            >
              {t(showsAmended ? 'postings.all' : 'postings.amended')}
            </PendingLink>
          </Row>
        </Row>
        {postings.length > 0 ? (
          <PostingTable label={t('sections.postings')} postings={postings} />
        ) : (
          hidden.length === 0 && <Hint>{t('form.noMatch')}</Hint>
        )}
        <Paging query={query} total={found?.total ?? 0} />
      </Panel>
      {hidden.length > 0 && (
        <Panel title={t('postings.standing.takenDown')}>
          <PostingTable label={t('postings.amended')} postings={hidden} />
        </Panel>
      )}
    </>
  );
});
