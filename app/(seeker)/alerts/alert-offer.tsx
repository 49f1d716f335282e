import { BellPlus } from 'lucide-react';
import { getMessages } from 'next-intl/server';
import type { ReactNode } from 'react';
import type { SearchRequest } from '../../../lib/search/request.ts';
import { buttonClass } from '../../_ui/button.tsx';
import { PendingLink } from '../../_ui/pending-link.tsx';
import { readShortlist } from '../_shortlist/shortlist.ts';
import { refinedHref, searchHref } from '../addresses.ts';
import { FreshJobs } from './fresh-jobs.tsx';

/** The ways in which a results page tells of new jobs: live while it is open, and by an alert afterwards. */
export async function AlertOffer({
  request,
  total,
}: {
  request: SearchRequest;
  total: number;
}): Promise<ReactNode> {
  const { create } = (await getMessages()).alerts;
  const { hidden } = await readShortlist();
  const conditions = { ...request, page: undefined, sort: undefined, size: undefined };
  const notCompany = [...request.notCompany, ...hidden];
  const countHref = searchHref({ ...conditions, notCompany, sort: 'date', size: 1 }, '/api/search');

  return (
    <>
      <PendingLink href={searchHref(conditions, '/alerts')} rel="nofollow" className={buttonClass()}>
        <BellPlus size={16} />
        {create}
      </PendingLink>

      <FreshJobs
        key={`${countHref} ${total}`}
        total={total}
        countHref={countHref}
        href={refinedHref(request, { sort: 'seen' })}
      />
    </>
  );
}
