import { namesOtherDate } from './applying-period.ts';
import { parseDeadline } from './dates.ts';
import { matchesOf } from './matches.ts';
import { findDates, foldDates } from './written-dates.ts';

const PUT_OFF = '延[长期迟后至到]|顺延|推[迟后]|展延|[Ee]xtended|[Pp]ostponed';
const MOVED = '(?:调整|变更|更[改正新]|[修现]改|提前)(?=[为至到成后]|如下)|(?:时间|日期)改(?=[为至到])';
const CHANGE = new RegExp(`(${PUT_OFF})|${MOVED}`, 'g');
/** Few texts have a new date, and a mark of one is found much faster than a change. */
const MAY_NAME_DATE = /月|20\d\d|\d[./-]\d/;

const APPLYING =
  /报名|报考|网申|投递|应聘|申[请报]|简历|招聘(?:时间|期限)|公告有?效?期|截[止至]|deadline|applications?\b/i;
/** What may yet happen, or will not: 如报名人数不足,报名时间延长至…. */
const NOT_DECIDED = /(?:^|[,:(、.)])(?:若|如(?![下期])|倘)|视情|酌情|可能|有权|(?:不再?予?|可以?(?:适当)?)$/;
/** What may stand between the change and its date: 延长[报名时间,截止日期为]1月20日. */
const LINK = /^[^\d,]{0,24}(?:\d\d?个?(?:工作日|[天日周月]))?(?:,[^\d,]{0,16}){0,2}$/;
const SENTENCE_END = /[。;\n]|\. /;
const REACH = 100;
/** A page says it a few times at most. Looking no further bounds the work on any input. */
const MOST_CHANGES = 50;

/**
 * The deadline that a folded text moves applications to: `报名截止时间延长至1月20日`. The latest, if it does so
 * several times; null if it does not, or moves only an exam or a fee.
 * @param announced The deadline before the change, where it is known. An extension never comes before it.
 */
export function extendedDeadlineIn(
  text: string,
  now: Date,
  postedAt: string | null,
  announced: string | null = null,
): string | null {
  if (!MAY_NAME_DATE.test(text)) return null;

  let latest: string | null = null;

  for (const { 0: change, 1: putOff, index } of matchesOf(CHANGE, text).slice(0, MOST_CHANGES)) {
    const end = index + change.length;
    const before =
      text
        .slice(Math.max(0, index - REACH), index)
        .split(SENTENCE_END)
        .at(-1) ?? '';
    const period = newPeriod(before, text.slice(end, end + REACH));
    const deadline = period && parseDeadline(period, now, announced ?? postedAt);
    if (!deadline || (putOff && isAfter(announced, deadline))) continue;
    if (!isAfter(latest, deadline)) latest = deadline;
  }
  return latest;
}

/** The words that give the new date, when the change is decided and is about applying. */
function newPeriod(before: string, after: string): string | null {
  // The date may be on a line of its own, under 现将报名时间调整如下:.
  const [rest = ''] = after.replace(/:\s+/g, ':').split(SENTENCE_END, 1);
  const words = foldDates(rest);
  const [date] = findDates(words);
  const link = words.slice(0, date?.start);
  if (!date || !LINK.test(link) || /[原由从]/.test(link) || NOT_DECIDED.test(before)) return null;

  // What is changed is named in the change's own clause, or else in the last one that names anything.
  const subject = `${before}${link}`
    .split(',')
    .findLast((words) => APPLYING.test(words) || namesOtherDate(words));
  return subject && !namesOtherDate(subject)
    ? (words.slice(date.start).split(/,(?! ?\d)/, 1)[0] ?? null)
    : null;
}

/** ISO dates in one zone sort as text, once a bare day is given its end. */
function isAfter(date: string | null, other: string): boolean {
  return date !== null && `${date}T24` > `${other}T24`;
}
