import { joined, matchesIn, type Span, spanOf } from './spans.ts';

const FIGURES = '\\d０-９*＊×xXｘＸⅩ';
const FIGURE = `[${FIGURES}]`;
/** People part a number into groups, and a narrow cell breaks it over lines. */
const RUN = new RegExp(`${FIGURE}[${FIGURES} \u00a0\u3000\u200b\r\n－-]{13,}`, 'g');
const GROUP = new RegExp(`${FIGURE}+`, 'g');

const AREA = '(?:1[1-5]|2[1-3]|3[1-7]|4[1-6]|5[0-4]|6[1-5]|71|8[1-3])\\d{4}';
const YEAR = '(?:19\\d\\d|20[01]\\d)';
const DAY = '(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\\d|3[01])';

/** The check digit is not tested: a mistyped number gives away as much. */
const WHOLE = new RegExp(`^${AREA}${YEAR}${DAY}\\d{3}[\\d*]`);
const STARRED = new RegExp(
  `^(?:${[
    `${AREA}${YEAR}\\d{0,7}\\*+\\d{0,6}\\*?`,
    `\\d{0,5}\\*+\\d{0,4}${YEAR}${DAY}[\\d*]{4}`,
    `${AREA}\\*{4,8}\\d{3,7}[\\d*]`,
  ].join('|')})$`,
);
/** Issued until 1999. It has so little shape that it counts only in one piece or in its three parts. */
const OLD = new RegExp(`^${AREA} ?[3-9]\\d${DAY} ?[\\d*]{3}$`);
const LENGTH = 18;
const OLD_LENGTH = 15;
/** Stars seldom count the digits that they hide. */
const STARRED_LENGTH = { least: 14, most: 20 };

const LABEL_REACH = 12;
const CODE_LABEL = /(?:代码|代碼|编[码号]|注册号|[岗职]位号)\P{L}{0,4}$/u;

/** Under its label, any document's number is one, whatever its shape. */
const LABELLED = new RegExp(
  `((?:身[份分][证證]|[证證]件|[护護]照)字?[号號]?[码碼]?[为為是]?[:：(（ \u3000]{0,3})[A-Z]{0,2}[\\d０-９]${FIGURE}{6,24}`,
  'g',
);

/** Where a text gives the numbers of people's identity cards, in order. */
export function findIdNumbers(text: string): Span[] {
  const shaped = matchesIn(text, RUN).flatMap((run) => numbersIn(run, text));
  const labelled = matchesIn(text, LABELLED).map((match) => ({
    ...spanOf(match),
    start: match.index + (match[1]?.length ?? 0),
  }));
  return joined([...shaped, ...labelled]);
}

/** A run may also hold a serial number before the ID and a phone number after it. */
function numbersIn({ 0: run, index: offset }: RegExpExecArray, text: string): Span[] {
  const spans = [...run.matchAll(GROUP)].map(spanOf);
  const groups = spans.map(({ start, end }) => plain(run.slice(start, end)));
  const numbers: Span[] = [];

  for (let first = 0; first < groups.length; first++) {
    const start = offset + (spans[first]?.start ?? 0);
    // Text scraped from a table runs a name, the number and the next cell together.
    const isRunOn = first === 0 && /[一-鿿]/.test(text[start - 1] ?? '') && WHOLE.test(groups[0] ?? '');
    const count = isRunOn ? 1 : groupsInNumber(groups.slice(first, first + LENGTH));
    if (count === 0 || CODE_LABEL.test(text.slice(Math.max(0, start - LABEL_REACH), start))) continue;

    first += count - 1;
    numbers.push({ start, end: offset + (spans[first]?.end ?? 0) });
  }
  return numbers;
}

/** With ASCII digits, and a star for the check digit X and for whatever hides a digit. */
function plain(figures: string): string {
  // Stars around a whole number are bold type.
  const bare = figures.replace(/^\*\*(.{18})\*\*$/, '$1');
  return bare.normalize('NFKC').replace(/\D/g, '*');
}

/** How many of the groups make up an ID number; 0 if they start none. */
function groupsInNumber(groups: string[]): number {
  let figures = '';
  let count = 0;
  for (let taken = 1; taken <= groups.length && figures.length < STARRED_LENGTH.most; taken++) {
    figures += groups[taken - 1];
    const { length } = figures;
    if (length === LENGTH && WHOLE.test(figures)) return taken;

    const isOld = length === OLD_LENGTH && OLD.test(groups.slice(0, taken).join(' '));
    const mayBeStarred = STARRED_LENGTH.least <= length && length <= STARRED_LENGTH.most;
    if (isOld || (mayBeStarred && STARRED.test(figures))) count = taken;
  }
  return count;
}
