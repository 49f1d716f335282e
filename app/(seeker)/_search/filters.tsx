import { SlidersHorizontal, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SearchRequest } from '../../../lib/search/request.ts';
import type { Chip, FacetName, SearchResult } from '../../../lib/search/result.ts';
import { Button } from '../../_ui/button.tsx';
import { PendingLink } from '../../_ui/pending-link.tsx';
import { getWords, type Words } from '../_wording/words.ts';
import { refinedHref, searchHref, withParams } from '../addresses.ts';
import { SpriteIcon } from '../sprite-icon.tsx';
import { type Choice, Choices } from './choices.tsx';
import { type ChosenFilter, chosenConditions, chosenValues, conditionText, toggled } from './conditions.ts';
import { facetsByUse } from './facet-order.ts';
import styles from './filters.module.css';

const SHEET_ID = 'filters';
const VALUES_IN_VIEW = 8;

/** Those that have values, and divide the results least, are folded. */
const FACETS_UNFOLDED = 8;

type Props = {
  request: SearchRequest;
  result: SearchResult;
  /** The facets whose values are all listed. Listing every facet's would double the size of the page. */
  more: string[];
  /** The posting that is open beside the list. */
  job?: string;
};

/** A column on a wide screen. On a narrow one it is a sheet, which opens without JavaScript. */
export async function Filters(props: Props): Promise<ReactNode> {
  const { request, result } = props;
  const words = await getWords();
  const { t } = words;

  return (
    <section id={SHEET_ID} popover="auto" aria-label={t('filters.title')} className={styles.filters}>
      <a href="#results" className={styles.skip}>
        {t('filters.skip')}
      </a>
      <div className={styles.sheetHead}>
        <h2>{t('filters.title')}</h2>
        <Button type="button" variant="quiet" small popoverTarget={SHEET_ID} aria-label={t('filters.close')}>
          <X size={18} />
        </Button>
      </div>

      {facetsByUse(result).map((field, place) => (
        <Facet
          key={field}
          field={field}
          folded={place >= FACETS_UNFOLDED || field === 'source'}
          words={words}
          {...props}
        />
      ))}
      <Choices
        choices={[choiceOf({ field: 'closed', value: 'true' }, request, words)]}
        className={styles.closed}
      />

      <div className={styles.sheetFoot}>
        <Button type="button" variant="primary" popoverTarget={SHEET_ID}>
          {t('filters.show', { total: result.total })}
        </Button>
      </div>
    </section>
  );
}

export async function FiltersButton({ request }: { request: SearchRequest }): Promise<ReactNode> {
  const { t } = await getWords();
  const { length } = chosenConditions(request);
  return (
    <span className={styles.opener}>
      <Button type="button" small popoverTarget={SHEET_ID}>
        <SlidersHorizontal size={16} />
        {t('filters.title')} {length > 0 && length}
      </Button>
    </span>
  );
}

/** The same page, with all of one more facet's values. */
function moreHref({ request, more, job }: Props, field: FacetName): string {
  const params = new URLSearchParams([...more, field].map((each) => ['more', each]));
  if (job) params.set('job', job);
  return withParams(searchHref(request), params);
}

function Facet(props: Props & { field: FacetName; folded: boolean; words: Words }): ReactNode {
  const { field, folded, request, result, more, words } = props;
  const chosen = chosenValues(request, field);
  const listed = result.facets[field].filter(({ value, count }) => count > 0 || chosen.includes(value));
  if (listed.length === 0) return null;

  const typed = result.chips.filter(
    ({ kind, role }) => !role && kind !== 'occupation' && (kind === 'place' ? 'city' : kind) === field,
  );
  const isWhole =
    more.includes(field) || listed.slice(VALUES_IN_VIEW).some(({ value }) => chosen.includes(value));
  const choices = listed.slice(0, isWhole ? undefined : VALUES_IN_VIEW).map(({ value, count }) => ({
    ...choiceOf({ field, value }, request, words, typed),
    count: words.format.number(count),
  }));
  const single = !Array.isArray(request[field]);

  return (
    <details open={!folded || isWhole || chosen.length > 0} data-field={field} className={styles.facet}>
      <summary>
        {words.t(`field.${field}`)}
        <SpriteIcon name="unfold" />
      </summary>
      <Choices choices={choices} single={single} />
      {listed.length > choices.length && (
        <PendingLink
          href={moreHref(props, field)}
          rel="nofollow"
          replace
          scroll={false}
          className={styles.more}
        >
          {words.t('filters.more')}
        </PendingLink>
      )}
    </details>
  );
}

/** A value that was typed into the query shows as chosen too, and is taken off in the same way. */
function choiceOf(condition: ChosenFilter, request: SearchRequest, words: Words, chips: Chip[] = []): Choice {
  const text = conditionText(condition, words);
  const typed = chips.find(({ label }) => label === condition.value || label === text);
  const isTicked = chosenValues(request, condition.field).includes(condition.value);
  const change = typed && !isTicked ? {} : toggled(request, condition);
  return {
    href: refinedHref(request, { ...change, q: typed?.queryWithout ?? request.q }),
    text,
    ...((isTicked || typed) && { chosen: words.t('filters.chosen') }),
  };
}
