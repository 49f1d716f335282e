import type { Draft } from '../posting/draft.ts';
import { foldField } from '../posting/fields/fold.ts';
import { withoutLeftovers } from './leftovers.ts';

/** A file does not say when its 3天前 was written. */
const RELATIVE_DATE = /[前今昨刚剛]|today|yesterday/i;
const BARE_HOST = /^(?:\/\/)?((?:[a-z\d-]+\.)+[a-z]{2,}(?::\d+)?(?:[/?#]\S*)?)$/i;

/** Clears an imported row of what scrapers and typists leave: markup, and an address without `https://`. */
export function tidyDraft(draft: Draft): Draft {
  const { title, company, industry, description, url, postedAt } = draft;
  return {
    ...draft,
    title: withoutLeftovers(title, ' ').trim() || title,
    company: company && withoutLeftovers(company, ' '),
    industry: industry && withoutLeftovers(industry, '、'),
    description: description && withoutLeftovers(description, '\n'),
    postedAt: postedAt && RELATIVE_DATE.test(postedAt) ? undefined : postedAt,
    url: url && (url.startsWith('http') ? url : foldField(url).replace(BARE_HOST, 'https://$1')),
  };
}
