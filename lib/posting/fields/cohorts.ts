import { foldField } from './fold.ts';
import { matchesOf } from './matches.ts';

const YEAR = String.raw`(?:20)?[1-4]\d`;
const YEARS = `${YEAR}(?:[届年]? ?[-~至到/、,和及或 ] ?${YEAR}){0,5}`;
const COHORTS = new RegExp(
  String.raw`(?<![\d第])${YEARS} ?(?:届(?![一-龥]{0,3}(?:全会|大会))|(?<=20\d\d ?)年?度?的?(?:普通)?(?:高校)?(?:应届|毕业生))`,
  'g',
);
const BARE_YEARS = new RegExp(`^${YEARS}年?$`);

/** A class that is named only to be turned away: 不招2026届; 2027届同学请投递校招岗位. */
const REFUSED = {
  before: /(?:不(?:招收?|接[受收]|考虑|面向|要|含|包[括含])|(?<![是除])非|谢绝|(?<![免解])除了?) ?$/,
  after:
    /^[^,;。\n()\d]{0,8}?(?:勿[投扰]|请勿|除外|不(?:要投|[可能得予](?:投|报|申请|参加)|考虑|招|接[受收]|适用|符合|在.{0,6}范围)|(?:请|需|[请可]?(?=移步|转投|改投))(?:移步|[转改]?投递?|申请|关注|前往|选择|通过|参加|走|看)至?(?![本此该]|简历)[^,;。\n]{0,8}(?:校招|校园招聘|[秋春社]招|社会招聘|实习|正式|全职|其[他它]))/,
};
/** A comma joins a list (2026,2027届), but after 届 it may as well open a clause about another class. */
const NEXT_CLAUSE = /(?<=届) ?[, ] ?/;
const REACH = { before: 6, after: 40 };

const MONTH = String.raw`(20[1-4]\d) ?[年./-] ?(\d\d?)(?: ?[月./-] ?(?:\d\d?(?!\d) ?[日号]?|[初底末份])?)?`;
const WINDOW = `${MONTH} ?(?:[-~—–至到]{1,2}|和|与) ?${MONTH}`;
const GRADUATION_WINDOW = new RegExp(
  String.raw`毕业(?:时间|日期|于)[^\d,;。\n]{0,8}${WINDOW}|${WINDOW}[^\d,;。\n]{0,6}毕业`,
  'g',
);
const BARE_WINDOW = new RegExp(`^${WINDOW}`);
const GRADUATION_YEARS = new RegExp(
  String.raw`(?<![\d指含])(?=20\d\d)${YEARS} ?年(?:[5-8]月份?|夏季?)?毕业(?![后前以于典论设])|(?<=毕业(?:时间|年份)[:为在是 ]{0,2})(?=20\d\d)${YEARS} ?年?(?:[5-8]月)?(?=$|[,;。\n)])`,
  'g',
);
/** A class graduates in June. */
const GRADUATION_MONTH = 6;

const CENTURY = 2000;
const LONGEST_SPAN = 5;

/** Graduating years in a field that holds nothing else, where a bare `2027` is one. */
export function parseCohorts(written: string): number[] {
  const text = foldField(written);
  if (BARE_WINDOW.test(text)) return cohortsIn(`毕业时间${text}`);
  return cohortsIn(BARE_YEARS.test(text) ? `${text.replace(/年$/, '')}届` : text);
}

/** The classes that a folded text invites: 2027届, 25-27届, 2026年应届毕业生, or else by when they graduate. */
export function cohortsIn(text: string): number[] {
  if (!/届|毕业/.test(text)) return [];

  const named = /届|毕业生/.test(text)
    ? matchesOf(COHORTS, text).flatMap((match) => invited(match, text))
    : [];
  return [...new Set(named.length > 0 ? named : graduatingIn(text))].sort();
}

function invited({ 0: phrase, index }: RegExpExecArray, text: string): number[] {
  const end = index + phrase.length;
  const clauses = phrase.split(NEXT_CLAUSE);
  if (REFUSED.after.test(text.slice(end, end + REACH.after))) clauses.pop();
  if (REFUSED.before.test(text.slice(Math.max(0, index - REACH.before), index))) clauses.shift();

  const spans = clauses.join().matchAll(/(?:20)?(\d\d)(?:[届年]? ?[-~至到] ?(?:20)?(\d\d))?/g);
  return [...spans].flatMap(([, first, last = first]) =>
    yearsFrom(CENTURY + Number(first), CENTURY + Number(last)),
  );
}

function graduatingIn(text: string): number[] {
  if (!/20[1-4]\d/.test(text)) return [];

  const windows = matchesOf(GRADUATION_WINDOW, text).flatMap(([, ...parts]) => {
    const [firstYear = 0, firstMonth = 0, lastYear = 0, lastMonth = 0] = parts.filter(Boolean).map(Number);
    const first = firstMonth > GRADUATION_MONTH ? firstYear + 1 : firstYear;
    const last = lastMonth < GRADUATION_MONTH ? lastYear - 1 : lastYear;
    // A winter's graduates belong to the class of the summer after.
    return yearsFrom(first, Math.max(first, last));
  });
  if (windows.length > 0) return windows;
  return matchesOf(GRADUATION_YEARS, text).flatMap((match) => invited(match, text));
}

function yearsFrom(first: number, last: number): number[] {
  return Array.from({ length: Math.min(last - first, LONGEST_SPAN) + 1 }, (_, step) => first + step);
}
