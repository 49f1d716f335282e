import { matchesOf } from './matches.ts';
import { withPlainSums } from './numerals.ts';
import {
  isBenefit,
  monthlyWorth,
  type Offer,
  offerOf,
  ordinaryPay,
  standingOf,
  wordsAfterPay,
} from './ordinary-pay.ts';
import { periodOf, statedPeriodOf } from './pay-period.ts';
import { type Sum, sumsIn } from './sums.ts';

// Which sums in a text are offered as pay, and the words that offer them.

/** Words that make the next sum pay, though they do not name it. */
const STAGE =
  /(?:转正|正式(?:员?工)?|[实见]习期|试用期[满后]?|综合|到手|合计|月均)(?:后|以后|之后|到手|税[前后])?(?:[ :为约在]|rmb)*(?:可达到?)?$/i;
/** All that stands before a second figure that goes on from the first: 试用期4000,之后5000. */
const SEQUEL = /^[ (]*(?:之后|以后|后期|此后)?[ :为约]*$/;
const LABEL_END = /^[资酬水]?(?:范围|标准|水平|区间|福利)?[ :】为约在是]*$/;
const NAMED_AFTER = /^元?的?(?:[年月日时底]薪|工资)(?![:\d])/;
/** A lead that gives a sum no subject of its own, and one that only says whose it is. */
const NO_SUBJECT = /^[^一-龥]*(?:(?:一般|平均|大[约概]|范围|每人|每[月年天]|[在为约]|包干价?)[^一-龥]*)*$/;
const HIRE = /(?:[士生科员工岗师]|教授|人才|[类档]|层次)[ :为]?$/;

const GIVEN = /(?:[给拿赚]到?|提供|支付|发放)每[月年天] ?$/;

const MENTIONS_PAY =
  /[薪酬$]|工资|收入|待遇|[月年]入|元 ?[/每]|每月|转正|实习[补津]|salary|pay|wage|compensation/i;
const REACH = { chinese: 16, english: 50, context: 100 };
/** A month's worth, beyond which a sum in a sentence is a slip or something else. */
const BELIEVABLE = { least: 500, most: 300_000, spread: 20 };
const LEAST_BARE_SUM = 10;
const ROUND_SUM = 50;
/** A text states a few sums. Looking no further bounds the work on any input. */
const MOST_SUMS = 300;

const BREAK_IN_LEAD = /[:】 ➕、()]|\d\./g;
const QUALIFIER = /(?:不[低少高超].|至少|最[高低]|高达|[币元]|rmb|usd|hkd)[^一-龥]*$/i;
const OPENING_MARKS = /^[^一-龥a-z$¥￥€£]+/i;
const QUOTED_TAIL =
  /^(?:\([^()\n]{0,24}\)|[a-z /]{1,16}(?=[^一-龥\d]|$)|(?! [^元/]|\. |\d)[^,;。!\n()【_]){0,12}(?:,?[^,;。\n\d]{0,10}(?:\d\d薪|面议))?/i;

/** The pay in a folded field that is known to be about pay, so that its first sum needs no word for it. */
export function payInField(text: string, title: string): Sum | undefined {
  // Some exports write -1 for pay that is not stated.
  if (/^-\d+$/.test(text)) return undefined;

  const sums = [...sumsIn(text)].filter((sum) => !isBenefit(sum, text));
  const [first] = sums;
  if (sums.length === 1 && first?.index === 0 && !first.tail.includes('(')) return first;

  const offers = sums.map((sum) => offerOf(sum, text, title));
  return ordinaryPay(
    offers.filter((offer, at) => at === 0 || offer.tier || isCalledPay(offer) || SEQUEL.test(offer.lead)),
  );
}

/** The words of a folded description that give its pay. Empty if none do. */
export function payOfferedIn(body: string, title: string): string {
  if (!MENTIONS_PAY.test(body)) return '';

  const text = withPlainSums(body);
  const offers: Offer[] = [];
  let count = 0;
  for (const sum of sumsIn(text, LEAST_BARE_SUM)) {
    if (++count > MOST_SUMS) break;
    if (isOffered(sum, text) && !isBenefit(sum, text)) offers.push(offerOf(sum, text, title));
  }

  const pay = ordinaryPay(offers.filter(isBelievable));
  return pay && !(standingOf(pay) === 'trial' && pay.lead.includes('试用')) ? wordsOf(pay, text) : '';
}

/** As little of the sum's clause as keeps its meaning, with a 13薪 or a 面议 that follows. */
export function wordsOf(sum: Sum, text: string): string {
  const keepsMeaning = (lead: string): boolean =>
    !QUALIFIER.test(sum.lead.slice(0, sum.lead.length - lead.length)) &&
    statedPeriodOf({ ...sum, lead }) === statedPeriodOf(sum) &&
    standingOf({ ...sum, lead }) === standingOf(sum);
  const breaks = /[一-龥]/.test(sum.lead) ? matchesOf(BREAK_IN_LEAD, sum.lead) : [];
  const lead = breaks.map(({ 0: mark, index }) => sum.lead.slice(index + mark.length)).findLast(keepsMeaning);

  const end = sum.index + sum.figures.length;
  const tail = QUOTED_TAIL.exec(text.slice(end, end + REACH.context))?.[0] ?? '';
  return `${(lead ?? sum.lead).replace(OPENING_MARKS, '')}${sum.figures}${tail}`.trim();
}

function isCalledPay({ lead, tail }: Sum): boolean {
  const gap = wordsAfterPay(lead);
  if (gap === undefined) return STAGE.test(lead) || NAMED_AFTER.test(tail);
  return gap.length <= (/[一-龥]/.test(gap) ? REACH.chinese : REACH.english);
}

function isLabelled({ lead }: Sum): boolean {
  const gap = wordsAfterPay(lead);
  return gap !== undefined && LABEL_END.test(gap);
}

/** In a description a sum is pay when its clause says so, or when it is shaped like pay and has no other subject. */
function isOffered(sum: Sum, text: string): boolean {
  const { min, max, lead, index, hasUnit } = sum;
  const hasPeriod = Boolean(statedPeriodOf(sum));
  const isRange = min !== null && max !== null && min < max;
  if (isCalledPay(sum)) return hasUnit || hasPeriod || isLabelled(sum) || (min ?? max ?? 0) % ROUND_SUM === 0;
  if (lead.endsWith('$')) return hasPeriod && (isRange || periodOf(sum) === 'hour');

  const isUnexplained = NO_SUBJECT.test(lead) && text[index - lead.length - 1] !== '+';
  if (!isUnexplained && !HIRE.test(lead) && !GIVEN.test(lead)) return false;
  if (hasPeriod && isRange && hasUnit) return true;

  const isUnderPay = wordsAfterPay(text.slice(Math.max(0, index - REACH.context), index)) !== undefined;
  return isUnderPay && (hasPeriod || (isUnexplained ? isRange : hasUnit));
}

function isBelievable(offer: Offer): boolean {
  const { min, max, tail, hasUnit } = offer;
  const isCutShort = /^(?:\.\.|…)/.test(tail);
  const isTooWide = min !== null && max !== null && max > min * BELIEVABLE.spread;
  if (isCutShort || isTooWide) return false;

  const monthly = monthlyWorth(offer);
  if (monthly === 0) return isLabelled(offer) && offer.lead.includes(':') && (hasUnit || min !== max);
  return monthly >= BELIEVABLE.least && monthly <= BELIEVABLE.most;
}
