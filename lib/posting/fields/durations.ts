import { DAY_MS } from '../../units.ts';
import { epochMsOf, lastDayOf, type Moment, momentAt } from './chinese-time.ts';

const COUNT = String.raw`(?<![\d年月./-])(\d{1,3}) ?`;
/** A bare 10日 or 3月 is a date, so those need a word that makes them a length of time. */
const UNIT =
  '(个?工作[日天]|个?(?:自然|日历)[日天]|天|日(?=以?之?内)|(?<=[起后期为]\\d+)日|个?(?:周|星期)|个月|年(?!\\d))';
const DURATION = new RegExp(
  `^[^,;。\\d]{0,24}?(?:,(?:报名时间|期限|为期|共)[为 ]?)?${COUNT}${UNIT}(?![前后]|[^,;。]{0,8}(?:回复|通知|反馈|答复))`,
);
/** Time that is counted from when the page is read, or from something other than its start. */
const OTHER_START = /剩|还有|倒计时|收到|接到|每/;

const SATURDAY = 6;
/** Days off by month and day. The working weekends that make up for them are ignored, so a count errs late. */
const HOLIDAYS = { solar: /^(?:1\/1|5\/[1-5]|10\/[1-7])$/, lunar: /^(?:12\/(?:29|30)|1\/[1-7])$/ };

/**
 * The last day of a length of time that opens a text from `foldDates`: `自公告发布之日起10日内`. As in Chinese
 * law, the day on which it starts is not counted.
 */
export function endOfDuration(text: string, start: Moment): Moment | null {
  const [words = '', digits, unit = ''] =
    DURATION.exec(text.replace('半年', '6个月').replace('半个月', '15天')) ?? [];
  if (!digits || OTHER_START.test(words)) return null;

  const count = Number(digits);
  if (unit.includes('工作')) return afterWorkingDays(start, count);
  if (/[月年]/.test(unit)) return afterMonths(start, unit === '年' ? count * 12 : count);
  return afterDays(start, /周|星期/.test(unit) ? count * 7 : count);
}

function afterDays(start: Moment, days: number): Moment {
  return { ...momentAt(epochMsOf(start) + days * DAY_MS), seconds: null };
}

function afterMonths(start: Moment, months: number): Moment {
  const { year, month } = momentAt(epochMsOf({ ...start, month: start.month + months, day: 1 }));
  return { year, month, day: Math.min(start.day, lastDayOf(year, month)), seconds: null };
}

function afterWorkingDays(start: Moment, count: number): Moment {
  const lunar = new Intl.DateTimeFormat('en-u-ca-chinese', {
    month: 'numeric',
    day: 'numeric',
    timeZone: 'UTC',
  });
  let moment = start;

  for (let left = count; left > 0; ) {
    moment = afterDays(moment, 1);
    const date = new Date(Date.UTC(moment.year, moment.month - 1, moment.day));
    const isWeekend = date.getUTCDay() % SATURDAY === 0;
    const isHoliday =
      HOLIDAYS.solar.test(`${moment.month}/${moment.day}`) || HOLIDAYS.lunar.test(lunar.format(date));
    if (!isWeekend && !isHoliday) left--;
  }
  return moment;
}
