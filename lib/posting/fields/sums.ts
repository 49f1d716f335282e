import { matchesOf } from './matches.ts';

/** A sum or a range of sums in a text, with the words around it. */
export type Sum = {
  min: number | null;
  max: number | null;
  index: number;
  /** The figures as they are written: `8000-1.2万`. */
  figures: string;
  /** Its clause up to the figures, from the sum before it at most. */
  lead: string;
  /** Its clause after the figures. */
  tail: string;
  /** Whether it has a unit or a currency, and so cannot be a code or a count. */
  hasUnit: boolean;
};

type Range = Pick<Sum, 'min' | 'max'>;

const UNITS: Readonly<Record<string, number>> = {
  百: 100,
  千: 1000,
  k: 1000,
  万: 10_000,
  w: 10_000,
  百万: 1e6,
};

const AMOUNT = String.raw`(\d{1,3}(?:[, ]\d{3})+(?!\d)(?:\.\d+)?|\d{1,9}(?:\.\d+)?)(?: ?(百万|[百千万kw](?![a-z])))?`;
const RANGE_MARK = String.raw`\+? ?(?:元|块|rmb)?(?:/(?:[年月天日]|小?时|hr|hour))? ?(?:[-~–—―〜至到]{1,3}|一|to) ?(?:[a-z]{0,3}[$¥￥€£])?`;
const FIGURES = new RegExp(String.raw`(?<![\d.])${AMOUNT}(?:${RANGE_MARK}${AMOUNT})?`, 'gi');

/** What follows a number that counts something other than money. Few things are counted in thousands. */
const COUNTED = {
  small:
    /^(?:[\d%:\]〕】]| ?(?:亿|薪|个|名|人(?!民)|岁|级|险|金|号|届|类|档|次|倍|点|休|小时|平|天|周|[年月日](?![薪元币])))/,
  large: /^(?:%|[余多+]?(?:人(?!民)|[亿名家户个条次号字]|平[方米]|用户|粉丝))/,
  year: /^(?:[\]〕】]|[./-]\d| ?(?:[届级]|年(?![薪终底假])))/,
};
const YEAR = /^(?:19|20)\d\d(?:\.\d\d?)?$/;
const THOUSAND = 1000;
const ITEM_NUMBER = /^\d\d?[.、)](?!\d)/;
const CURRENCY = {
  before: /(?:[$¥￥€£]|rmb|cny|usd|hkd) ?$/i,
  after: /^ ?(?:[美港欧日]?[元块]|rmb|cny|usd|hkd|yuan)/i,
};

/** A bracket that is still open begins a clause, unless it holds only the sum: 底薪(3000元). */
const CLAUSE_START = /^.*(?:[;。+!\n,]|(?<=[^薪资 ])=|\. |\((?=[^)]+$))/s;
const CLAUSE = /^[^,;。!\n]*/;
const REACH = { lead: 60, tail: 40 };

const AT_LEAST = {
  before: /(?:不[低少]于|至少|最低|保底|[>≥])\D{0,4}$/,
  after: /^[^\d,;]{0,6}(?:以上|起)|^元?\+(?![一-龥\d])/,
};
const AT_MOST = {
  before: /(?:不[高超][于过]|最高|高达|[<≤]|up to)\D{0,4}$/i,
  after: /^[^\d,;]{0,6}以[下内]/,
};

/**
 * The numbers of a folded text that may be money, and not a date, a count or the number of an item.
 * @param least Smaller numbers are passed over, unless they are in thousands.
 */
export function* sumsIn(text: string, least = 0): Generator<Sum> {
  let lastEnd = 0;

  for (const match of matchesOf(FIGURES, text)) {
    const { 0: figures, index } = match;
    const end = index + figures.length;
    const isScaled = Boolean(match[2] ?? match[4]);
    if (!isScaled && Number(match[3] ?? match[1]) < least) continue;

    const after = text.slice(end, end + REACH.tail);
    if (isCount(match, after)) continue;

    const lead = text.slice(Math.max(lastEnd, index - REACH.lead), index).replace(CLAUSE_START, '');
    const tail = CLAUSE.exec(after)?.[0] ?? '';
    const { min, max } = rangeOf(match, lead, tail);
    if (!min && !max) continue;

    const hasUnit = isScaled || CURRENCY.after.test(tail) || CURRENCY.before.test(lead);
    yield { min, max, index, figures, lead, tail, hasUnit };
    lastEnd = end;
  }
}

function isCount([figures, low = '', lowUnit, high, highUnit]: RegExpMatchArray, after: string): boolean {
  if (/^0\d/.test(low)) return true;
  if (lowUnit ?? highUnit) return COUNTED.large.test(after);
  if (YEAR.test(high ?? low) && COUNTED.year.test(after)) return true;
  if (amountOf(high ?? low) >= THOUSAND) return /^\d/.test(after) || COUNTED.large.test(after);
  return COUNTED.small.test(after) || ITEM_NUMBER.test(`${figures}${after}`);
}

function rangeOf([, low = '', lowUnit, high, highUnit]: RegExpMatchArray, lead: string, tail: string): Range {
  if (high === undefined) {
    const amount = amountOf(low, lowUnit);
    if (AT_MOST.before.test(lead) || AT_MOST.after.test(tail)) return { min: null, max: amount };
    if (AT_LEAST.before.test(lead) || AT_LEAST.after.test(tail)) return { min: amount, max: null };
    return { min: amount, max: amount };
  }

  const first = amountOf(low, lowUnit ?? unitLeftOut(amountOf(low), amountOf(high), highUnit));
  const second = amountOf(high, highUnit ?? (amountOf(high) < first ? lowUnit : undefined));
  if (second === 0) return { min: first, max: null };
  return { min: Math.min(first, second) || null, max: Math.max(first, second) };
}

/** One unit serves both ends of 1-1.5万, and of 15-12万. But 8-1.2万 starts at 8千, and 8000-1万 needs none. */
function unitLeftOut(low: number, high: number, highUnit = ''): string | undefined {
  if (low < high * 2) return highUnit;
  return low < 10 && /[万w]/i.test(highUnit) ? '千' : undefined;
}

function amountOf(digits: string, unit = ''): number {
  const cents = Number(digits.replace(/[, ]/g, '')) * (UNITS[unit.toLowerCase()] ?? 1) * 100;
  return Math.round(cents) / 100;
}
