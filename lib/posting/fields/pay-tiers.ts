import type { Sum } from './sums.ts';

/**
 * Whom a sum is for, where a text pays hires differently: the job that is being read, one of several
 * grades, or the exceptional few.
 */
export type Tier = 'own' | 'grade' | 'special';

const TALENT =
  /拔尖|领军|[杰突]出(?:青年)?人才|卓越人才|顶尖|高[层端]次?人才|高层次|特殊人才|英才|带头人|院士|首席|学者|杰青|优青|特聘|讲席|名(?:师|校长|医)|特级教师|[国省]家?级人才|第[一二12]层次|博新|超级博士后/;
/** A condition that few hires meet, or meet only years later. */
const MERIT =
  /(?:优[秀异]|突出|出色|能力强)(?:者|的)|特别优秀|表现优[秀异]|优秀(?:员工|人员)|入选|获[得批].{0,12}(?:资助|项目|计划|称号)|销冠|头部|精英|老员工|晋升(?:为|至|到|.{0,4}后)|(?:入职|工作|做)满?[\d一两三五]年|[\d一两三五]年以?后/;
const GRADE =
  /副?教授|讲师|助教|研究员|博士后?|硕士|研究生|本科|[大中]专|专科|[正副]高|[初中高]级|骨干|教师|第.层次|[A-E一二三四][类档岗]|其[他余]|普通|一般|应届/i;
/** Words that ask for a degree, rather than say whose pay follows. */
const REQUIREMENT = /具[有备]|取得|须|要求/;

/** From the highest level down. */
const NUMBERINGS = [
  /^[一二三四五六七八九十]+[、.]/,
  /^\([一二三四五六七八九十]+\)/,
  /^\d\d?[、.](?!\d)/,
  /^\(?\d\d?\)/,
];
const UNNUMBERED = NUMBERINGS.length;
const LABEL = /^[^:,;。]{2,24}(?=:|$)/;
const HAS_SUM = /\d ?[万元kw]/i;
const REACH = 1500;

/** @param title Of the job that is being read. The pay of a tier is no exception for a job of that tier. */
export function tierOf(sum: Sum, text: string, title: string): Tier | null {
  if (title.includes('实习') && sum.lead.includes('转正')) return 'special';

  const holder = holderOf(sum, text);
  if (!holder) return null;
  if (title && holder.includes(title)) return 'own';

  // Everyone who is hired into a scheme for talent has been chosen for it.
  const isForTalent = TALENT.test(title) && !GRADE.test(title);
  if (MERIT.test(isForTalent ? holder.replace('入选', '') : holder)) return 'special';

  const talent = TALENT.exec(holder)?.[0];
  return talent && !(isForTalent && title.includes(talent)) ? 'special' : 'grade';
}

/** A bracket after a sum may say what it is: 4000元(试用期), 70万(领军人才). */
export function tagOf({ tail }: Sum): string {
  return /^[元/年月天 ]*\(((?:(?![议折可不另含同全])[一-龥]){2,6})\)/.exec(tail)?.[1] ?? '';
}

/** The nearest words that name a tier: in the sum's clause, its sentence, or a heading over it. */
function holderOf(sum: Sum, text: string): string | undefined {
  const lines = text.slice(Math.max(0, sum.index - REACH), sum.index).split('\n');
  const sentence =
    lines
      .at(-1)
      ?.split(/[。;!]/)
      .at(-1) ?? '';
  const clauses = sentence.split(',');

  const own = `${sum.lead}${tagOf(sum)}`;
  if (isSpecial(own)) return own;
  const heading = headingsOver(lines).find(namesTier);
  // A grade within a special tier is as special: 领军人才:A类80万,B类60万.
  const special =
    clauses.findLast(isSpecialSubject) ?? (heading && TALENT.test(heading) ? heading : undefined);
  if (namesGrade(own) && !(special && /^[^一-龥]*[A-E一二三四][类档岗]/i.test(own))) return own;
  return special ?? clauses.findLast(namesGrade) ?? heading;
}

function isSpecial(words: string): boolean {
  return TALENT.test(words) || MERIT.test(words);
}

/** A clause that the rest of its sentence is about, and not one that is complete in itself. */
function isSpecialSubject(clause: string): boolean {
  if (TALENT.test(clause)) return !/[面一另]议|协商/.test(clause);
  return MERIT.test(clause) && /(?:[者的后]|人员|员工|博士后?)$|:/.test(clause);
}

function namesGrade(words: string): boolean {
  return GRADE.test(words) && !REQUIREMENT.test(words);
}

function namesTier(heading: string): boolean {
  return TALENT.test(heading) || namesGrade(heading);
}

/** The label of the last line, then the headings of the sections that hold it, from the nearest out. */
function headingsOver(lines: string[]): string[] {
  const headings: string[] = [];
  let level = Number.POSITIVE_INFINITY;

  for (const [distance, line] of lines
    .map((each) => each.trim())
    .reverse()
    .entries()) {
    const numbering = NUMBERINGS.findIndex((pattern) => pattern.test(line));
    const label = LABEL.exec(line)?.[0] ?? '';
    if (numbering >= 0) {
      if (numbering < level) headings.push(label);
      level = Math.min(level, numbering);
      continue;
    }
    // A line without a number heads the lines and the small items below it, unless it has its own pay.
    const isBare = line.length <= label.length + 1;
    if (distance === 0 || (level > UNNUMBERED ? !HAS_SUM.test(line) : level > 1 && isBare))
      headings.push(label);
  }
  return headings;
}
