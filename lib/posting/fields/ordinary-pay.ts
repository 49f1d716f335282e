import { PERIODS_IN_A_MONTH } from './monthly-pay.ts';
import { periodOf, statedPeriodOf } from './pay-period.ts';
import { type Tier, tagOf, tierOf } from './pay-tiers.ts';
import type { Sum } from './sums.ts';

// Which of several sums is what an ordinary hire is paid.

export type Offer = Sum & { tier: Tier | null };

const PAY_WORD =
  /(?<![带调加涨双\d]|绩效|加班|工龄)(?:薪|工资)|(?<!营业总?|销售总?|财政|业务|经营|广告|项目)收入|[月年]入(?![职住])|年包|待遇|报酬|保底|无责|实习(?:补[贴助]|津贴)|\b(?:salary|pay|wages?|compensation)\b/i;
const TOTAL = /综合|转正|正式|合计|总计|总收入|试用期?[满后]/;
/** Money that comes beside the pay, or that is not the hire's at all. */
const BENEFIT =
  /安家|补[贴助]|津贴|[房餐车饭话]补|经费|启动[金费]|奖|提成|绩效|加班|全勤|工龄|分红|购房|住房|公积金|引进费|资助|报销|基数|涨|[加调]薪|递增|增加|预支|租金|[宿食训装理电]费|扣|业绩|销售额|营收|流水|预算|bonus|allowance|budget|gmv|revenue/i;
const BENEFIT_AFTER =
  /^元?(?:\/[年月天])?(?:不等|左右)?的?(?:安家|科研|启动|购房|住房|生活补|[房餐车饭话]补|补[贴助]|津贴|[全满]勤|绩效|提成|奖)/;
const GRADE_IN_LIST = /(?:[士生科类档]|教授|人才|层次)[ :为]?$/;
const REMARK = /\([^()]*\)/g;

/** How much of the lasting pay a sum is, from the least to the most. */
const STANDINGS = ['trial', 'ceiling', 'base', 'plain', 'total'] as const;
type Standing = (typeof STANDINGS)[number];

const TRIAL =
  /(?<![无过])(?:试用期?|[实见]习期|培训期|学徒期)(?!.*(?:[满后]|结束|合格|转正|正式))|^期间|前[\d一两三六]个月|首月|第[1一]个月|probation/i;
const BASE = {
  lead: /(?:底薪|基[本础](?:工资|薪|[月年]薪)|保底|无责|\bbase\b)(?!.*(?:综合|月均|收入))/i,
  tail: /^[元/月 ]*(?:底薪|[+加➕] ?(?!.{0,2}[险包])[一-龥])/,
};

/** In a sentence about yearly pay, a sum from this one up is a year's too. */
const LEAST_YEARLY = 30_000;
const SENTENCE_REACH = 100;

export function offerOf(sum: Sum, text: string, title: string): Offer {
  // In 年薪:本科8万,硕士10万 the period is said once.
  const isYearly =
    (sum.min ?? sum.max ?? 0) >= LEAST_YEARLY &&
    statedPeriodOf(sum) === undefined &&
    /年薪(?!.*月)/.test(sentenceBefore(sum, text));
  return { ...sum, lead: isYearly ? `${sum.lead}年薪` : sum.lead, tier: tierOf(sum, text, title) };
}

/** What follows the last word for pay; undefined if there is no such word. */
export function wordsAfterPay(words: string): string | undefined {
  return PAY_WORD.test(words) ? words.split(PAY_WORD).at(-1)?.replace(REMARK, '') : undefined;
}

export function isBenefit(sum: Sum, text: string): boolean {
  const { lead, tail } = sum;
  if (BENEFIT_AFTER.test(tail)) return true;
  if (!lead) return false;

  // A list of grades shares the subject before it: 安家费:博士30万,硕士10万.
  const subject = GRADE_IN_LIST.test(lead) ? sentenceBefore(sum, text) : lead;
  const words = subject.replace(REMARK, '');
  const [, ...afterBenefits] = (wordsAfterPay(words) ?? words).split(BENEFIT);
  return afterBenefits.length > 0 && !TOTAL.test(afterBenefits.at(-1) ?? '');
}

function sentenceBefore({ index }: Sum, text: string): string {
  return text.slice(Math.max(0, index - SENTENCE_REACH), index).replace(/^.*[。\n]/s, '');
}

/** 0 when the period is unknown. */
export function monthlyWorth(sum: Sum): number {
  const period = periodOf(sum);
  return period ? (sum.min ?? sum.max ?? 0) * PERIODS_IN_A_MONTH[period] : 0;
}

export function standingOf(sum: Sum): Standing {
  const words = `${sum.lead}${tagOf(sum)}`;
  if (TRIAL.test(words)) return 'trial';
  if (sum.min === null) return 'ceiling';
  if (BASE.lead.test(words) || BASE.tail.test(sum.tail)) return 'base';
  return TOTAL.test(words) ? 'total' : 'plain';
}

/** The first offer, unless a later one is the fuller pay of the same hire, or the pay of a lower grade. */
export function ordinaryPay(offers: Offer[]): Offer | undefined {
  const own = offers.filter(({ tier }) => tier === 'own');
  const [first, ...others] = own.length > 0 ? own : offers.filter(({ tier }) => tier !== 'special');
  return first && others.reduce((chosen, next) => (supersedes(next, chosen) ? next : chosen), first);
}

function supersedes(next: Offer, chosen: Offer): boolean {
  const earlier = standingOf(chosen);
  const rise = STANDINGS.indexOf(standingOf(next)) - STANDINGS.indexOf(earlier);
  const [worth, earlierWorth] = [monthlyWorth(next), monthlyWorth(chosen)];
  if (worth === 0 || rise < 0) return false;

  // What a rate by the hour or the day comes to depends on the shifts, which the employer knows.
  const isRate = periodOf(chosen) !== 'month' && periodOf(chosen) !== 'year';
  if (isRate && periodOf(next) === 'month' && next.lead !== '') return true;

  if (rise === 0) return next.tier === 'grade' && chosen.tier === 'grade' && worth < earlierWorth;
  if (earlier === 'trial' || earlier === 'ceiling') return true;
  // 月薪1.5万,综合年薪21万 says one thing twice.
  return worth >= earlierWorth && (earlier === 'base' || periodOf(next) === periodOf(chosen));
}
