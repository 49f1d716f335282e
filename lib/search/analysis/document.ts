import { requirementsOf } from '../../eligibility/read/requirements.ts';
import { type Passage, passageOf } from '../../occupations/dictionary.ts';
import type { Tags } from '../../occupations/tagger.ts';
import type { Taxonomy } from '../../occupations/taxonomy.ts';
import { monthlyPay } from '../../posting/fields/monthly-pay.ts';
import { lastMomentOf } from '../../posting/lifetime.ts';
import { noticeKeyOf } from '../../posting/position.ts';
import type { Posting } from '../../posting/posting.ts';
import { atomsOf } from '../../text/atoms.ts';
import { normalise } from '../../text/normalise.ts';
import type { Segmenter } from '../../text/segmenter.ts';
import type { RangeField } from './condition.ts';
import { requirementTerms } from './eligibility.ts';
import {
  dayNumber,
  districtTerm,
  employerTerm,
  facetTerm,
  firstMomentOf,
  LISTED_FACET_NAMES,
  LISTED_FACETS,
  type ListedFacet,
  levelTerm,
  noticeTerm,
  OPEN,
  PAY_STEPS,
  POSTING,
  provinceTerms,
  REMOTE,
  skillTerm,
  type TaggedPosting,
  tenureTerm,
} from './facets.ts';
import { withoutLegalForm } from './holds.ts';
import { spellingsOf } from './spelling.ts';
import { addTerms, fewestTerms, label, type Term, ZONES } from './terms.ts';
import { addTitleTerms, unitsOf } from './title.ts';

/** What a posting is cut and tagged with. */
export type Analyser = { cut: Segmenter; taxonomy: Taxonomy };

/** What a search reads back. The posting itself comes from the database. */
export type IndexRow = {
  id: string;
  title: string;
  company?: string;
  /** The term of the employer or, failing that, of the notice. */
  employer?: Term;
  /** The key of its notice. */
  notice?: string;
  /** Kept for the hits, since tagging a page of them again would take as long as finding them. */
  tags: Tags;
};

export type Document = IndexRow &
  Partial<Record<RangeField | 'payStep' | 'payMiddle', number>> &
  Partial<Record<ListedFacet, string[]>> & { terms: Term[]; freshness: number; seen: number };

/** The step that the middle of a pay range is rounded to, below each amount. */
const PAY_ROUNDING: ReadonlyArray<[below: number, step: number]> = [
  [10_000, 100],
  [30_000, 500],
  [100_000, 2500],
];
const HIGHEST_PAY_MIDDLE = 100_000;

/** Undated postings follow all dated ones, in the order they were first seen. */
const UNDATED_PENALTY_MS = 1e13;

function payFields({ salary }: Posting): Partial<Document> {
  const { min, max } = monthlyPay(salary) ?? {};
  const payTop = max ?? min;
  if (!payTop) return {};

  const middle = ((min ?? payTop) + payTop) / 2;
  const step = PAY_ROUNDING.find(([below]) => middle < below)?.[1];
  return {
    payFloor: min ?? 0,
    payTop,
    payExact: Math.round(middle),
    payStep: PAY_STEPS.findLast((amount) => amount <= payTop),
    payMiddle: step ? Math.round(middle / step) * step : HIGHEST_PAY_MIDDLE,
  };
}

/** Where a date has no hour, the moment of that day that is nearest to when the posting was first seen. */
function freshnessOf(postedAt: string | null, seen: number): number {
  if (!postedAt) return seen - UNDATED_PENALTY_MS;
  return Math.min(Math.max(seen, firstMomentOf(postedAt)), lastMomentOf(postedAt).getTime());
}

function timeFields({
  postedAt,
  firstSeenAt,
  opensAt,
  examAt,
  deadline,
  talk,
}: Posting): Partial<Document> & Pick<Document, 'freshness' | 'seen'> {
  const seen = Date.parse(firstSeenAt);
  return {
    seen,
    freshness: freshnessOf(postedAt, seen),
    postedDay: postedAt ? dayNumber(firstMomentOf(postedAt)) : undefined,
    opensDay: opensAt ? dayNumber(firstMomentOf(opensAt)) : undefined,
    opening: opensAt ? firstMomentOf(opensAt) : undefined,
    exam: examAt ? firstMomentOf(examAt) : undefined,
    deadline: deadline ? lastMomentOf(deadline).getTime() : undefined,
    talk: talk?.startsAt ? firstMomentOf(talk.startsAt) : undefined,
  };
}

function wordTerms(posting: Posting, description: Passage, cut: Segmenter): Term[] {
  const title = normalise(posting.title);
  const units = unitsOf(title, cut);
  const names = normalise(
    [posting.company, posting.announcement, posting.employerType, posting.remote ? '远程' : ''].join('\n'),
  );
  const details = [
    ...posting.cities,
    ...posting.majors,
    posting.district,
    posting.industry,
    posting.positionCode,
    posting.talk?.venue,
  ];

  const terms = addTerms([], ZONES.text, atomsOf(`${title}\n${names}\n${normalise(details.join('\n'))}`));
  addTerms(terms, ZONES.text, description.atoms);
  addTerms(terms, ZONES.name, atomsOf(withoutLegalForm(names)));
  addTitleTerms(terms, title, units);
  for (const [spelling] of spellingsOf(title, units)) terms.push(label('spelling', spelling));
  return terms;
}

export function withTags(posting: Posting, taxonomy: Taxonomy, tags = taxonomy.tag(posting)): TaggedPosting {
  const occupations = new Set(tags.occupations.flatMap((name) => taxonomy.lineage(name)));
  return { ...posting, ...tags, occupations: [...occupations] };
}

/** A posting as searches see it. */
export function documentOf(posting: Posting, analyser: Analyser): Document {
  const document = documentWithRepeats(posting, analyser);
  document.terms = fewestTerms(document.terms.concat(requirementTerms(requirementsOf(posting))));
  return document;
}

/** The same without its requirements, and a term may be listed twice. Those two are half of the work, and only the index needs them. */
export function documentWithRepeats(untagged: Posting, { cut, taxonomy }: Analyser): Document {
  const description = passageOf(normalise(untagged.description));
  const tags = taxonomy.tag(untagged, description);
  const posting = withTags(untagged, taxonomy, tags);
  const { id, title, company, cities, district, level, tenure } = posting;
  const notice = noticeKeyOf(posting);
  const ofNotice = notice === undefined ? undefined : noticeTerm(notice);
  const employer = company ? employerTerm(company) : ofNotice;

  const terms = wordTerms(posting, description, cut);
  terms.push(POSTING, label('id', id), ...provinceTerms(posting), ...posting.skills.map(skillTerm));
  if (level) terms.push(levelTerm(level));
  if (tenure) terms.push(tenureTerm(tenure));
  if (posting.remote) terms.push(REMOTE);
  if (posting.status === 'open') terms.push(OPEN);
  if (company) terms.push(employerTerm(company));
  if (ofNotice) terms.push(ofNotice);
  if (district) terms.push(districtTerm(cities[0] ?? null, district));

  const document: Document = {
    id,
    // Half a surrogate pair would make Meilisearch refuse the whole batch, each time it was sent.
    title: title.toWellFormed(),
    company: company?.toWellFormed(),
    employer,
    notice,
    tags,
    terms,
    years: posting.experience?.min ?? undefined,
    ...payFields(posting),
    ...timeFields(posting),
  };
  for (const facet of LISTED_FACET_NAMES) {
    const values = LISTED_FACETS[facet](posting);
    if (values.length > 0) document[facet] = values.map((value) => String(value).toWellFormed());
    for (const value of values) terms.push(facetTerm(facet, value));
  }
  return document;
}
