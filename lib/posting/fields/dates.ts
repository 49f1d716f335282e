import { DAY_MS } from '../../units.ts';
import { epochMsOf, formatMoment, lastDayOf, type Moment, momentAt } from './chinese-time.ts';
import { endOfDuration } from './durations.ts';
import { findDates, foldDates, timeAt, type WrittenDate } from './written-dates.ts';

const DAYS_IN: Readonly<Record<string, number>> = {
  秒: 0,
  分钟: 1 / 1440,
  小时: 1 / 24,
  天: 1,
  日: 1,
  周: 7,
  星期: 7,
  月: 30,
  年: 365,
};
const AGO = new RegExp(String.raw`(?<![\d月])(\d{1,3}) ?个?(${Object.keys(DAYS_IN).join('|')})之?前`);

const NAMED_DAYS: ReadonlyArray<[RegExp, number]> = [
  [/刚刚|今[天日]|半小时前|today/, 0],
  [/昨[天日]|yesterday/, 1],
  [/前天/, 2],
];

/** Seconds or milliseconds since 1970, as platforms' replies give them. */
const TIMESTAMP = /^([12]\d{9})(?:\d{3})?$/;

/** Days since 1900, which a spreadsheet shows for a date that has lost its format. */
const SPREADSHEET_DAY = /^[45]\d{4}(?:\.\d+)?$/;
const SPREADSHEET_1970 = 25_569;

const RANGE_MARK =
  /^[日止) ]{0,3}(?:\([^()]{0,12}\))?[起始, ]{0,3}(?:开始)?,?(?:[-~–—―〜至到]{1,3}|、|to|截[止至][至到于]?) ?/;
const END_DAY = /^(\d\d?)(?: ?[日号]|(?!\d| ?[:点时月年./-]))/;
const NEXT_HOURS = /^ ?[-~–—至到,;、]{1,2}/;
const CLOSING_WORD = /(?:截[止至](?:时间|日期)?[为至到于:]{0,2}|[至到]) ?$/;
const OPENING_ONLY = /^ ?(?:起|开始|[-~至到])/;

/** A deadline that names only a part of a month, or of a year, is that part's last day. */
const PART_OF_MONTH = /(?:(?<!\d)(20\d\d) ?年 ?)?(?:(?<!\d)(\d\d?) ?月份?([底末]|[上中下]旬)|(?<=年)[底末])/g;
const WHOLE_MONTH = /(?<!\d)(20\d\d) ?[年./-] ?(\d\d?)(?: ?月份?|$)(?![初前以之])/g;
const LAST_DAYS: Readonly<Record<string, number>> = { 上旬: 10, 中旬: 20 };
const DECEMBER = 12;

/** Databases write "no date" as one long ago or far ahead: 0001-01-01, 1970-01-01, 9999-12-31. */
const REAL_YEARS = { first: 1971, last: 2099 };

/** A date without its year is looked for from this long before the day that it was written or read. */
const LOOK_BACK_DAYS = { knownStart: 31, unknownStart: 182 };

export function unlessPlaceholder(date: string | null): string | null {
  const year = Number.parseInt(date ?? '', 10);
  return year >= REAL_YEARS.first && year <= REAL_YEARS.last ? date : null;
}

/** When something was posted: a date, a timestamp, or `3天前`. Without a year it is the latest such day. */
export function parseDate(written: string, now: Date): string | null {
  const text = foldDates(written);
  const [date] = findDates(text);
  if (date) return formatMoment(firstAfter(date, tomorrowLastYearMs(now)));

  const ago = AGO.exec(text);
  const days = ago
    ? Number(ago[1]) * (DAYS_IN[ago[2] ?? ''] ?? 0)
    : NAMED_DAYS.find(([mark]) => mark.test(text))?.[1];
  if (days === undefined) return parseTimestamp(text);
  return formatMoment({ ...momentAt(now.getTime() - days * DAY_MS), seconds: null });
}

/** When an event starts. Without a year it is the day nearest to the posting's own. */
export function parseStart(written: string, now: Date, postedAt: string | null = null): string | null {
  const text = foldDates(written);
  const [date] = findDates(text);
  return unlessPlaceholder(
    date ? formatMoment(firstAfter(date, earliestMs(now, postedAt))) : parseTimestamp(text),
  );
}

/**
 * The last moment to apply, from a date, a period (`2026年12月28日9:00至1月5日17:00`), or a length of time,
 * which is counted from the posting date.
 */
export function parseDeadline(written: string, now: Date, postedAt: string | null = null): string | null {
  const fromMs = earliestMs(now, postedAt);
  const text = withLastDays(foldDates(written), fromMs);
  const dates = findDates(text);
  const [first] = dates;
  if (!first && !postedAt) return parseTimestamp(text);

  const closing = first
    ? closingOf(text, first, dates, fromMs)
    : endOfDuration(text, momentAt(Date.parse(postedAt ?? '')));
  return closing ? unlessPlaceholder(formatMoment(closing)) : parseTimestamp(text);
}

function closingOf(text: string, first: WrittenDate, dates: WrittenDate[], fromMs: number): Moment | null {
  const opening = firstAfter(first, fromMs);
  const last =
    endOfRange(text, first, dates) ?? dates.find(({ start }) => CLOSING_WORD.test(text.slice(0, start)));
  const rest = text.slice(first.end);
  if (!last && OPENING_ONLY.test(rest) && lastHour(text, first) === first.seconds)
    return endOfDuration(rest, opening);

  const closing = firstAfter(last ?? first, epochMsOf({ ...opening, seconds: null }));
  return { ...closing, seconds: lastHour(text, last ?? first) };
}

/** Respells 3月底 as 3月31日; and 2027年3月 too, in a text that names no day at all. */
function withLastDays(text: string, fromMs: number): string {
  const lastDay = (stated: string | undefined, month: number, part = ''): string => {
    const { year } = firstAfter({ year: Number(stated) || null, month, day: 28, seconds: null }, fromMs);
    return `${stated ? `${stated}年` : ''}${month}月${LAST_DAYS[part] ?? lastDayOf(year, month)}日`;
  };

  const parts = text.replace(PART_OF_MONTH, (words, year, month, part) =>
    year || month ? lastDay(year, Number(month ?? DECEMBER), part) : words,
  );
  if (parts !== text || findDates(text).length > 0) return parts;
  return text.replace(WHOLE_MONTH, (_, year, month) => lastDay(year, Number(month)));
}

function endOfRange(text: string, first: WrittenDate, dates: WrittenDate[]): WrittenDate | undefined {
  const mark = RANGE_MARK.exec(text.slice(first.end));
  if (!mark) return undefined;

  const start = first.end + mark[0].length;
  const day = END_DAY.exec(text.slice(start));
  const last = day
    ? { ...first, ...dayAfter(first, Number(day[1])), start, ...timeAt(text, start + day[0].length) }
    : dates.find((date) => date.start === start);

  // The days may be listed one by one: 5月14日、15日、16日.
  return last && (endOfRange(text, last, dates) ?? last);
}

/** In 12月28日至3日 the second day is of the next month. */
function dayAfter({ year, month, day: firstDay }: WrittenDate, day: number): Partial<WrittenDate> {
  if (day >= firstDay) return { day };
  return month === DECEMBER ? { year: year && year + 1, month: 1, day } : { month: month + 1, day };
}

/** Office hours may follow the day (8:30-11:30,14:00-17:00); the last of them closes it. */
function lastHour(text: string, date: WrittenDate): number | null {
  let last = { seconds: date.seconds, end: date.end };
  while (last.seconds !== null) {
    const mark = NEXT_HOURS.exec(text.slice(last.end));
    const next = mark && timeAt(text, last.end + mark[0].length);
    if (!next?.seconds) break;

    // In 下午2:00-5:00 the second time leaves the afternoon unsaid.
    last = next.seconds < last.seconds ? { seconds: null, end: next.end } : next;
  }
  return last.seconds;
}

function tomorrowLastYearMs(now: Date): number {
  const tomorrow = momentAt(now.getTime() + DAY_MS);
  return epochMsOf({ ...tomorrow, year: tomorrow.year - 1, seconds: null });
}

function earliestMs(now: Date, postedAt: string | null): number {
  if (postedAt) return Date.parse(postedAt) - LOOK_BACK_DAYS.knownStart * DAY_MS;
  return now.getTime() - LOOK_BACK_DAYS.unknownStart * DAY_MS;
}

/** Gives a date without a year the first one in which it is not before this instant. */
function firstAfter(
  { year: stated, month, day, seconds }: Omit<WrittenDate, 'start' | 'end'>,
  epochMs: number,
): Moment {
  const year = stated ?? momentAt(epochMs).year;
  const moment = { year, month, day, seconds };
  return stated || epochMsOf(moment) >= epochMs ? moment : { ...moment, year: year + 1 };
}

function parseTimestamp(text: string): string | null {
  if (SPREADSHEET_DAY.test(text)) {
    return formatMoment({
      ...momentAt((Number.parseInt(text, 10) - SPREADSHEET_1970) * DAY_MS),
      seconds: null,
    });
  }

  const seconds = TIMESTAMP.exec(text)?.[1];
  return seconds ? formatMoment(momentAt(Number(seconds) * 1000)) : null;
}
