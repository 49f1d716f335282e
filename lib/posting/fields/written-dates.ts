import { type Moment, momentAt } from './chinese-time.ts';
import { foldField } from './fold.ts';
import { matchesOf } from './matches.ts';
import { withDigits } from './numerals.ts';

/** A date as a text gives it, perhaps without its year. */
export type WrittenDate = Omit<Moment, 'year'> & { year: number | null; start: number; end: number };

const MONTH_NAMES = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MONTH_NAME = `(${MONTH_NAMES.join('|')})(?:r?uary|ch|il|e|y|ust|t|(?:t?em|o)?ber)?(?![a-z])\\.?`;
const YEAR = String.raw`((?:19|20|99)\d\d)`;
const MONTH_FIRST = new RegExp(
  String.raw`\b${MONTH_NAME}[ /-](\d\d?)(?:st|nd|rd|th)?(?:,?(?: [\d:]{8})?[ /-]${YEAR}|(?![\d:/-]))`,
  'g',
);
const DAY_FIRST = new RegExp(
  String.raw`(?<![\w:])(\d\d?)(?:st|nd|rd|th)?(?: of)?[ /-]?${MONTH_NAME}(?:,?[ /-]?((?:19|20|99)?\d\d)(?![\d:])|(?! ?\d))`,
  'g',
);
const YEAR_LAST = new RegExp(String.raw`(?<![\d/.-])(\d\d?)[/.-](\d\d?)[/.-]${YEAR}(?![\d年/.-])`, 'g');
const COMPACT = /(?<!\d)(20\d\d)([01]\d)([0-3]\d)(?!\d)/g;
/** Taiwan counts years from 1912: 115年3月2日, 115/03/02. */
const MINGUO_YEAR = /(?<![\d./-])1[01]\d(?= ?年 ?\d\d? ?月|([./-])\d\d?\1\d\d?(?![\d.]))/g;
const MINGUO_EPOCH = 1911;

const DATE = new RegExp(
  [
    String.raw`(?<!\d)(\d{4}) ?[年./-] ?(\d\d?) ?[月./-] ?(\d\d?)(?!\d)(?: ?[日号])?`,
    String.raw`(?<!\d)(\d\d?) ?月 ?(\d\d?)(?!\d)(?: ?[日号])?`,
    String.raw`(?<![\d:./])(?<!^\d\d?-)(\d\d?)[./-](\d\d?)(?![\d:./年月个万千k人名天岁周点时]|-\d+(?:$| ))`,
  ].join('|'),
  'g',
);

const TIME =
  /(?: ?\(?(?:周|星期)[1-7一二三四五六日天]\)?)?[ ,t]{0,2}\(?(凌晨|上午|早上|中午|下午|傍晚|晚[上间]?|[午半]夜|夜[里间晚]?)? ?([012]?\d) ?(?::([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)?时?|[点时](?:([0-5]?\d)分?|(半)|整)?)(?: ?([ap]m))?/y;
const ZONE =
  /(?:z| ?gmt| ?utc)(?![a-z+])|(?: ?gmt| ?utc)? ?\+(\d\d):?(\d\d)|(?<=t[\d:.]{8,})-(\d\d):?(\d\d)/y;

const NOON = 12;
const LAST_MIDDAY_HOUR = 3;
const LAST_MONTH = 12;
const LAST_DAY = 31;
const LAST_SECOND = 86_400;

/** Folds a field, and respells its dates with digits and the year first. */
export function foldDates(written: string): string {
  const text = withDigits(foldField(written).toLowerCase());
  if (/^20\d\d[-/年]/.test(text)) return text;

  return text
    .replace(MINGUO_YEAR, (year) => String(Number(year) + MINGUO_EPOCH))
    .replace(COMPACT, '$1-$2-$3')
    .replace(DAY_FIRST, (_, day, month, year) => respelled(year, month, day))
    .replace(MONTH_FIRST, (_, month, day, year) => respelled(year, month, day))
    .replace(YEAR_LAST, (_, first, second, year) => {
      if (Number(first) > LAST_MONTH) return `${year}-${second}-${first}`;
      // 01/02/2026 may be either of two days, so it is neither.
      return Number(second) > LAST_MONTH || first === second ? `${year}-${first}-${second}` : '';
    });
}

function respelled(year: string | undefined, monthName: string, day: string): string {
  const month = MONTH_NAMES.indexOf(monthName) + 1;
  return year ? `${year.padStart(4, '20')}-${month}-${day}` : `${month}月${day}日`;
}

/** The dates in a text from `foldDates`, each with the time that follows it. */
export function findDates(text: string): WrittenDate[] {
  const dates: WrittenDate[] = [];

  for (const match of matchesOf(DATE, text)) {
    const month = Number(match[2] ?? match[4] ?? match[6]);
    const day = Number(match[3] ?? match[5] ?? match[7]);
    if (month < 1 || month > LAST_MONTH || day < 1 || day > LAST_DAY) continue;

    const { seconds, end } = timeAt(text, match.index + match[0].length);
    dates.push(
      inChineseTime({ year: Number(match[1]) || null, month, day, seconds, start: match.index, end }, text),
    );
  }
  return dates;
}

/** The time of day written at this index, if any, and the index after it. */
export function timeAt(text: string, index: number): { seconds: number | null; end: number } {
  TIME.lastIndex = index;
  const match = TIME.exec(text);
  if (!match) return { seconds: null, end: index };

  const [, partOfDay = '', hour, minute, second, spokenMinute, half, meridiem] = match;
  const hours = hourOfDay(Number(hour), meridiem ?? partOfDay);
  const minutes = half ? 30 : Number(minute ?? spokenMinute ?? 0);
  const seconds = (hours * 60 + minutes) * 60 + Number(second ?? 0);
  return { seconds: seconds <= LAST_SECOND ? seconds : null, end: TIME.lastIndex };
}

/** Twelve at night is the end of the day that is named. */
function hourOfDay(hour: number, partOfDay: string): number {
  if (hour === NOON) return /[晚夜]|凌晨|am/.test(partOfDay) ? 2 * NOON : NOON;
  const isAfternoon = /下午|[晚夜]|pm/.test(partOfDay) || (partOfDay === '中午' && hour < LAST_MIDDAY_HOUR);
  return isAfternoon && hour > 0 && hour < NOON ? hour + NOON : hour;
}

function inChineseTime(date: WrittenDate, text: string): WrittenDate {
  ZONE.lastIndex = date.end;
  const zone = date.seconds === null ? null : ZONE.exec(text);
  if (!zone || date.year === null) return date;

  const [, eastHours = 0, eastMinutes = 0, westHours = 0, westMinutes = 0] = zone;
  const [hours, minutes] = [Number(westHours) - Number(eastHours), Number(westMinutes) - Number(eastMinutes)];
  const epochMs = Date.UTC(date.year, date.month - 1, date.day, hours, minutes, date.seconds ?? 0);
  return { ...momentAt(epochMs), start: date.start, end: ZONE.lastIndex };
}
