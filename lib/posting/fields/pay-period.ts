import type { PayPeriod } from '../posting.ts';
import type { Sum } from './sums.ts';

/** Each period with its unit (元/天) and the words for its pay (日薪). Pay by the piece or the week has none of ours. */
const PERIODS: ReadonlyArray<[PayPeriod | null, unit: string, pay: string]> = [
  ['hour', String.raw`小?时|hour|hr?\b`, '时薪|(?<![\\d个] ?)小时工资|hourly'],
  ['day', String.raw`(?:工作)?[天日]|day|d\b`, '日(?:薪|均?工资|均?收入|结(?=[ :]?$))|daily'],
  [
    'month',
    String.raw`月|month|mo\b|m\b`,
    '月(?:度|平?均)?(?:综合|基本|固定|税前|总)?纯?(?:薪|工资|收入|待遇)|月均|月入|月综合|monthly',
  ],
  [
    'year',
    String.raw`年|year|yr\b|y\b|annum`,
    '年(?:度|平?均)?(?:综合|基本|固定|税前|总)?(?:薪|工资|收入|待遇|包)|年度?(?:综合|总)|年均|年入|全年(?!\\d\\d薪)|yearly|annual(?:ly)?',
  ],
  [null, '课时?|周|星期|[单次件节场篇句字趟]|千字|week|wk', '周薪|论件|计件(?![^:]{0,2}工资)|课时费|weekly'],
];

/** What may stand between a sum and its period. */
const AFTER_SUM = String.raw`^(?:[ (+]|[美港欧日台]?[元块币]钱?|人民币|[a-z]{3}\b|yuan|[及或含]?以[上下内]|左右|起|不等|税[前后]\)?|[/每]人|/?人(?=[·./]))*`;
const BEFORE_SUM = `(?:[ :()$¥￥]|每?人|的|税[前后]|综合|平均|基本|实习|工资|底?薪[资酬水]?|收入|待遇|报酬|补[贴助]|津贴|[为约在有是达]|大[约概]|可以?|能|不[低少]于|至少|最[高低]|保底|人民币|rmb)*$`;
/** After 每天 anything else says what is done daily: 每天8小时, 每年调薪, 每周双休. */
const PHRASE_END = String.raw`(?=$|[^一-龥\d a-z]| (?![\da-z])|左右|以[上下]|起|不等|[包含管加]|税[前后]|[日周月现]结|的)`;
/** In a list of tags, a slash may lead to another subject: 8000/周末双休. */
const NOT_A_UNIT = '(?![末终底假休结发]|(?<=周)[一二三四五六日双单])';

const MARKS = PERIODS.map(([period, unit, pay]) => ({
  period,
  after: new RegExp(
    `${AFTER_SUM}(?:[/·按] ?每?个?(?:${unit})${NOT_A_UNIT}|(?:per|an?) (?:${unit})|(?:[每一1]个?(?:${unit})|${pay})${PHRASE_END})`,
    'i',
  ),
  within: new RegExp(`/(?:${unit})`, 'i'),
  before: new RegExp(
    `(?:(?:[/每]|(?<!休息?)一)个?(?:${unit})${BEFORE_SUM}|(?:${pay})(?!.*[年月日时]薪))`,
    'i',
  ),
}));

/** With no period stated, less than this is no month's pay; whether it is a day's or an hour's is unknown. */
const LEAST_MONTHLY = 500;
/** With no period stated, pay that starts here is a year's. Boards write a high month as 60K or 60000, not as 6万. */
const LEAST_YEARLY = { inWan: 60_000, otherwise: 150_000 };

/** The period that the words next to a sum give it; undefined if they give none. */
export function statedPeriodOf({ lead, figures, tail }: Sum): PayPeriod | null | undefined {
  const stated =
    (tail && MARKS.find(({ after }) => after.test(tail))) ||
    (figures.includes('/') && MARKS.find(({ within }) => within.test(figures))) ||
    (lead && MARKS.find(({ before }) => before.test(lead)));
  return stated ? stated.period : undefined;
}

/** Chinese postings leave the period out when they mean a month, or when the sum can only be a year's. */
export function periodOf(sum: Sum, isYuan = true): PayPeriod | null {
  const stated = statedPeriodOf(sum);
  if (stated !== undefined) return stated;

  const { min, max, figures, tail } = sum;
  if ((max ?? min ?? 0) < LEAST_MONTHLY) return null;

  const leastYearly = !isYuan || /[万w]/i.test(figures) ? LEAST_YEARLY.inWan : LEAST_YEARLY.otherwise;
  if ((min ?? max ?? 0) < leastYearly || /\d\d ?薪/.test(tail)) return 'month';
  return isYuan ? 'year' : null;
}
