import type { JobType } from '../posting.ts';
import { foldField } from './fold.ts';
import { type Marks, markOf } from './marks.ts';

/** The narrower type comes first: a campus internship is an internship. */
const FIELD_MARKS: Marks<JobType> = [
  [/实习|见习|intern/i, '实习'],
  [/校招|校园|应届|[秋春]招|campus/i, '校招'],
  [/^(?!.*全职).*(?:兼职|临时|小时工|part.?time)/i, '兼职'],
  [/全职|正式|社招|社会招聘|full.?time/i, '全职'],
];

/** In a title the same words may name the work (实习基地管理员, 校园招聘经理), so these ask for more. */
const TITLE_MARKS: Marks<JobType> = [
  [/(?<![及和与])实习(?![期基指管带实])|见习生|\bintern(?:ship)?\b/i, '实习'],
  [/(?:校招|校园招聘|[秋春]招)(?!经理|专员|主管|负责人|hr)|(?<!\d)(?:20)?[2-3]\d届/i, '校招'],
  [/(?<!全职[/或、]?)兼职(?![/或、]?全职)|小时工|[暑寒]假工/, '兼职'],
  [/全职/, '全职'],
];

const TYPE = String.raw`(?:(?:实习|见习|兼职|应届|校招|(?:20)?[2-3]\d届)(?:毕业)?生?[/、或和及]?)+`;
/** Those who may also apply, or may not, do not make the job theirs: 前端工程师(接受实习生). */
const ALSO_ADMITTED = new RegExp(
  [
    `(?:接[受收]|欢迎|考虑|可(?:以|招|做|带|提供)?|[也亦兼另不]招|不要|包?含|非|带教?)(?:优秀的?|在校生?|大[三四]|长期)*${TYPE}`,
    `${TYPE}(?:[亦也均皆都]可|可(?:投|以|$|(?=[^一-龥]))|优先|勿|除外|经[验历])`,
  ].join('|'),
  'g',
);
const OR_FULL_TIME = /(?<=全职)[/或、]实习生?|实习生?[/或、](?=全职)/g;

export function parseJobType(written: string): JobType | null {
  const text = foldField(written);
  return markOf(FIELD_MARKS, text.replace(ALSO_ADMITTED, ' ')) ?? markOf(FIELD_MARKS, text);
}

export function jobTypeInTitle(title: string): JobType | null {
  return markOf(TITLE_MARKS, foldField(title).replace(ALSO_ADMITTED, ' ').replace(OR_FULL_TIME, ''));
}
