import { toSimplified } from '../text/normalise.ts';
import { NAME } from './names.ts';
import { cutPieces, joined, matchesIn, type Span, spanOf } from './spans.ts';

/** Stands for each character of an ID number while lists are sought. */
const ID = '\uffff';
const MOBILE = String.raw`(?<!\d)1[3-9]\d[ -]?[\d*]{4}[ -]?\d{4}(?!\d)`;
const SEX = '(?<![一-鿿])[男女](?![一-鿿])';
const EXAM_NUMBER = String.raw`(?<!\d)[1-9]\d{8,16}(?!\d)`;

const NAMES = new RegExp(NAME, 'g');
const PARTICULARS = new RegExp(`${ID}+|${MOBILE}`, 'g');
/** What a list of people is made of. */
const ENTRY = new RegExp(`${NAME}|${ID}+|${MOBILE}|${EXAM_NUMBER}|${SEX}`, 'g');
/** What comes after one: a sentence, a chapter, the notice's contacts or a table of positions. */
const OTHER_MATTER =
  /。|^[一二三四五六七八九十]、|联系人|咨询|监督|^.{0,6}(?:电话|手机|热线|邮箱|方式)[:：]|人数|名额|职责|(?:任职|[岗职]位|学历|专业|报[名考]|招聘)(?:要求|条件)|[年月]薪|待遇|附件/m;

const NAME_COLUMN =
  /(?<!联系人|负责人|导师)姓\s{0,4}名(?=[\s|,"(（])|(?<![一-鿿])(?:名字|考生|应聘[人者]|拟[聘录]用?人[员选]?)(?=[\t\n|])/g;
const CELLS_ABOVE = /(?:(?:^|[\s|])[^\d\s|。，]{0,12})*$/;
/** Whether a table with a column of names lists private people, by its other headers. The first that matches decides. */
const HEADERS: ReadonlyArray<[RegExp, boolean]> = [
  [/身份证|证件号|准考|考号|成绩|名次|排名|拟[聘录]/, true],
  [/人数|名额|研究方向|导师/, false],
  [/性别|出生|民族|籍贯|住址|姓.*(?:毕业|报考|应聘)/, true],
  [/联系人|负责人|咨询|联系.*姓|(?:部门|学院|科室).*电话|职务|邮箱|mail/i, false],
];

const LEAD_IN =
  /(?:名单|(?<!联系|工作|招聘)人员|考生|人选)(?:(?:(?!联系|咨询)[^。，,\n:：]){0,12}[:：]|[^一-鿿\n]{0,12}\n|如下\n)/g;
const TWO_NAMES = new RegExp(`${NAME}(?:[(（][^()（）]{1,30}[)）])?\\P{L}{1,24}${NAME}`, 'u');
const FEWEST_SCATTERED_NAMES = 3;

/** A name with what only a list of people would give beside it. */
const RECORD = new RegExp(
  [
    `${NAME}[^。${ID}]{0,24}?(?:${ID}+|(?:准考证|考)号\\D{0,3}\\d{6})`,
    `(?<!${ID})${ID}+\\P{L}{1,3}${NAME}`,
    `${NAME}\\P{L}{1,3}[男女]\\P{L}{1,3}?(?:[汉回满]|(?:19|20)\\d\\d[.年/-]|\\d\\d岁(?!以)|${MOBILE})`,
  ].join('|'),
  'gu',
);
const MAY_HOLD_RECORDS = new RegExp(`${ID}|考号|准考证号|${SEX}`);

/** In characters. */
const REACH = { header: 150, opening: 400, firstName: 30, nextRow: 300, nextName: 60, restOfLine: 120 };

/** Each way in which a list opens, with the list that a match starts, if it starts one. */
const OPENINGS: ReadonlyArray<[RegExp, (text: string, opening: Span) => Span | null]> = [
  [NAME_COLUMN, tableAt],
  [LEAD_IN, namesAfter],
  [RECORD, recordsAt],
];

/**
 * Where a text lists private people, in order. A table may have a row a line with tabs between its cells, a
 * cell a line, or no lines at all.
 */
export function findRosters(written: string, idNumbers: Span[]): Span[] {
  const cuts = idNumbers.map((span) => ({ ...span, mark: ID.repeat(span.end - span.start) }));
  const text = toSimplified(cutPieces([written], cuts).join(''));

  const lists: Span[] = [];
  for (const [opening, listAt] of OPENINGS) {
    if (opening === RECORD && !MAY_HOLD_RECORDS.test(text)) continue;

    let covered = 0;
    for (const match of matchesIn(text, opening)) {
      const list = match.index < covered ? null : listAt(text, spanOf(match));
      if (list) lists.push(toLineEnds(text, list));
      covered = list?.end ?? covered;
    }
  }
  return joined(lists);
}

function tableAt(text: string, { start, end }: Span): Span | null {
  const opening = openingAt(text, end);
  const firstEntry = opening.search(ENTRY);
  const [names, particulars] = [count(NAMES, opening), count(PARTICULARS, opening)];
  if (firstEntry < 0 || firstEntry > REACH.header || names + particulars < 2) return null;

  const above = CELLS_ABOVE.exec(text.slice(Math.max(0, start - REACH.header), start))?.[0];
  const header = `${above}${text.slice(start, end + firstEntry)}`.replace(/\s/g, '');
  const listsPeople = HEADERS.find(([marks]) => marks.test(header))?.[1] ?? true;
  return listsPeople ? { start, end: endOfList(text, end + firstEntry, REACH.nextRow) } : null;
}

/** `名单如下：张三、李四`. */
function namesAfter(text: string, { end }: Span): Span | null {
  const opening = openingAt(text, end);
  const first = opening.search(NAMES);
  if (first < 0 || first > REACH.firstName) return null;

  const list = opening.slice(0, endOfList(opening, first, REACH.nextName));
  const isList = count(NAMES, list) >= FEWEST_SCATTERED_NAMES || TWO_NAMES.test(list);
  return isList ? { start: end + first, end: endOfList(text, end + first, REACH.nextName) } : null;
}

/** A sentence that quotes one person's number is no list, but a form filled in for them is. */
function recordsAt(text: string, { start, end }: Span): Span | null {
  const isForm = /姓名[:：]\s?$/.test(text.slice(Math.max(0, start - REACH.firstName), start));
  const next = text.slice(end, end + REACH.nextRow).search(RECORD);
  const isFollowed = next >= 0 && !/。./.test(text.slice(end, end + next));
  return isForm || isFollowed ? { start, end: endOfList(text, end, REACH.nextRow) } : null;
}

/** The text that follows, as far as it could be the start of a list. */
function openingAt(text: string, start: number): string {
  const following = text.slice(start, start + REACH.opening);
  const stop = following.search(/。|\n[一二三四五六七八九十]、|联系人[:：，]|咨询|职责/);
  return stop < 0 ? following : following.slice(0, stop);
}

function count(pattern: RegExp, text: string): number {
  return text.match(pattern)?.length ?? 0;
}

/** Follows a list from entry to entry, until they lie too far apart or something else comes between them. */
function endOfList(text: string, from: number, reach: number): number {
  const entries = new RegExp(ENTRY);
  entries.lastIndex = from;

  let end = from;
  for (const { 0: entry, index } of text.matchAll(entries)) {
    // The other cells of a person's own row may say anything.
    const between = text.slice(end, index).replace(/^[^\n]*\t[^\n]*|(?<=\n)[^\n]*\t[^\n]*$/g, ' ');
    const isFormField = text[end - 1] === ID && /^\P{L}*.{0,4}(?:电话|手机|方式).{0,4}$/u.test(between);
    const isNextRow = /\n\d{1,4}\n$/.test(between) && /^[一-鿿]{2}/.test(entry) && !/联系|人数/.test(between);
    if (between.length > reach || (OTHER_MATTER.test(between) && !isFormField && !isNextRow)) break;
    end = index + entry.length;
  }
  return end;
}

/** Takes in the rest of the first row and of the last, where those are not prose. */
function toLineEnds(text: string, { start, end }: Span): Span {
  const before = text.slice(Math.max(0, start - REACH.restOfLine), start);
  const after = text.slice(end, end + REACH.restOfLine);
  const opening =
    /(?:^|\n)([^\n。，:：]*)$/.exec(start > REACH.restOfLine ? `。${before}` : before)?.[1] ?? '';
  const rest =
    /^[^\n。:：]*(?=\n|$)/.exec(end + after.length < text.length ? `${after}。` : after)?.[0] ?? '';
  return { start: start - opening.length, end: end + rest.length };
}
