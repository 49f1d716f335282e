import { withQualifiers } from './education.ts';
import { matchesOf } from './matches.ts';
import { withoutDoubles } from './numerals.ts';

// What the sentences of a folded description ask of an applicant.

const DEGREE = '(?:博士|硕士|研究生|本科|大专|专科|中专|高中职?|初中|大学(?=[及或]?以上|毕业[,;。\\n]))';
const DEGREES = `${DEGREE}(?:研究生)?(?:[、或/,]${DEGREE}){0,3}`;
/** A degree that is only preferred, or that counts the staff. */
const NOT_ASKED = String.raw`(?![^,;。(\n]{0,8}(?:优先|\d+[余多]?[人名%]|占))`;
const DEGREE_ASKED = new RegExp(
  String.raw`${DEGREES}(?:\(含\))?(?:(?:以?及|或者?|或同等)?其?以上|[以及]{1,2}其?上|(?:院校)?(?:及以上)?学历|学位|毕业(?!生?[于后的])|在[读校])${NOT_ASKED}|学历不限|不限学历`,
  'g',
);
/** A degree as an item of its own: `1、统招本科，英语专业`. */
const DEGREE_LISTED = new RegExp(
  String.raw`(?<=^|[\n,;:、.) ]|统招|全日制|大学|学历|专业)${DEGREES}(?=$|[\n,;。(]|\d+年)${NOT_ASKED}`,
  'g',
);
const NAMES_DEGREE = new RegExp(`${DEGREE}|学历`);
const ENGLISH_DEGREE_ASKED =
  /\b(?:(?:[Bb]achelor|[Mm]aster|[Aa]ssociate)(?:['’]?s)?(?= [Dd]egree| or | in |\/)|[BM]\.?Sc?\.?(?= degree| or | in |\/[BMP])|Ph\.?[Dd]\b|[Dd]octora(?:te|l degree)|[Hh]igh [Ss]chool [Dd]iploma)(?![^,;.\n]{0,30}(?:preferred|a plus))/g;

const COUNT = String.raw`(?:\d\d? ?[-~至到]{1,2} ?)?(?<!\d)[\d一二两三四五六七八九十]{1,2} ?年`;
const NOT_PREFERRED = String.raw`(?![^,;。\n]{0,4}优先)`;
/** The surest first. The last names no experience, so it must open its clause, as a term of service does not. */
const YEARS_ASKED = [
  String.raw`${COUNT}(?:[及或]?以上[^,;。\n]{0,30}?|[^,;。\n\d]{0,20}?)经[验历]${NOT_PREFERRED}|经验不限|限应届`,
  String.raw`(?<=经[验历](?:要求|需|在|不[低少]于|至少)? ?|从事[^,;。\n\d]{2,24}?(?:工作|行业|开发|设计))${COUNT}${NOT_PREFERRED}`,
  String.raw`(?<=(?:^|[\n,;:、.) ])(?:具?有|具备|至少)?)${COUNT}[及或]?以上(?=[^,;。\n]{2})(?![^,;。\n]{0,30}(?:优先|合同|服务期|历史|员工|[奖假]))`,
].map((pattern) => new RegExp(pattern));
const NAMES_YEARS = /[\d一二两三四五六七八九十] ?年|经验不限|限应届/;

const NUMBER_WORDS = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];
const ENGLISH_COUNT = String.raw`(?:\d\d?(?: ?(?:[-–]|to) ?\d\d?)?|${NUMBER_WORDS.join('|')})\+?(?: or more)? years?\b`;
const ENGLISH_YEARS_ASKED = new RegExp(
  String.raw`\b${ENGLISH_COUNT}(?=[^.;\n]{0,40}experience)|\b\d\d?\+ years(?= (?:in|of|as) )|(?<=(?:at least|minimum(?: of)?) )${ENGLISH_COUNT}(?! old| of age)`,
  'i',
);

/** Every phrase that asks for a degree. */
export function degreesAskedIn(text: string): string {
  const phrases = (pattern: RegExp): string =>
    matchesOf(pattern, text)
      .map((match) => withQualifiers(match, text))
      .join(';');

  const chinese = NAMES_DEGREE.test(text) ? phrases(DEGREE_ASKED) || phrases(DEGREE_LISTED) : '';
  return chinese || (isEnglish(text) ? phrases(ENGLISH_DEGREE_ASKED) : '');
}

export function yearsAskedIn(body: string): string {
  const text = withoutDoubles(body);
  const asked = NAMES_YEARS.test(text) ? firstMatch(YEARS_ASKED, text) : '';
  if (asked || !text.includes(' year')) return asked;

  const english = ENGLISH_YEARS_ASKED.exec(text)?.[0].toLowerCase() ?? '';
  return english
    .replace(/^[a-z]+/, (word) => String(NUMBER_WORDS.indexOf(word) + 1))
    .replace(/ ?to ?/, '-')
    .replace(' or more', '');
}

/** What the first pattern that matches finds. Empty if none does. */
function firstMatch(patterns: readonly RegExp[], text: string): string {
  for (const pattern of patterns) {
    const match = pattern.exec(text);
    if (match) return match[0];
  }
  return '';
}

/** Whether the text has English sentences, and not only English terms. */
function isEnglish(text: string): boolean {
  return /[a-z] [a-z]{2,12} [a-z]/.test(text);
}
