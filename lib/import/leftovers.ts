import { stripVTControlCharacters } from 'node:util';
import { decodeHTMLStrict } from 'entities';
import { withoutStyleRules } from '../text/style-rules.ts';

/** Only tags that editors write, so that `List<String>` stays as it is. */
const LINE_TAG =
  /<\/?(?:br|p|div|li|[oud]l|d[dt]|h[1-6r]|tr|table|section|article|pre|blockquote)(?:\s[^<>]{0,2000})?\/?>/gi;
const INLINE_TAG =
  /<\/?(?:span|strong|b|i|u|em|font|a|img|td|th|tbody|thead|su[bp]|wbr|o:p)(?:\s[^<>]{0,2000})?\/?>/gi;

/** Comments, styles and scripts, with all that they hold. */
const UNSEEN = /<!--(?:(?!<!--).)*?-->|<(style|script)\b(?:(?!<style|<script).)*?<\/\1>/gis;

/** `_x000d_` is how a workbook spells a carriage return, and scripts that read one often leave it in. */
const CARRIAGE_RETURN = /_x000d_\n?|\r\n?/gi;
const INVISIBLE = /[^\P{Cc}\n\t]|[\u200b\ufeff]/gu;

/** Entities that were escaped twice, and those that lost their semicolon. */
const TWICE_ESCAPED = /&(?:amp;){1,9}(?=(?:[a-z]{2,8}|#\d{2,6}|#x[\da-f]{2,5});|(?:amp|nbsp)\b)/gi;
const UNENDED_ENTITY = /&(?:nbsp|amp\b)(?!;)/g;
/** A whole fragment of HTML that was escaped, unlike a tag that the text only mentions. */
const ESCAPED_MARKUP = /&lt;(?:\/(?:p|div|li)|br ?\/?)&gt;/i;

/** A list of strings as Python or JSON prints it. It may have been cut short, or stripped of its ends. */
const LIST_START = /^\s*(?:\[\s*u?['"]|u?['"](?=.*['"]\s{0,9}$))/s;
const LIST_END = /(?:['"],?\s{0,9}\]|['"])\s{0,9}$/;
const BETWEEN_ITEMS = /['"], ?u?['"]/;
const EMPTY_LIST = /^\s*\[\s*\]\s*$/;

/** In a printed list every backslash is an escape. Prose has them too (`vue\react`, `arm\x86`), so there fewer are. */
const ESCAPE_IN_LIST = /\\(?:[nrt\\'"/]|x[\da-f]{2}|u[\da-f]{4}|U000[\da-f]{5})/g;
const ESCAPE_IN_PROSE = /\\(?:r(?=\\n)|(?<=\\r\\)n|[nt](?![a-z])|x[ab][\da-f]|u[\da-fA-F]{4})/g;
const ESCAPED_LETTERS: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

/** A value without what a scraper leaves in it: the printed form of a list, escapes, markup and entities. */
export function withoutLeftovers(written: string, joiner: string): string {
  const items = itemsOf(written);
  if (!items) return plainText(unescaped(written, ESCAPE_IN_PROSE));

  return items
    .map((item) => plainText(unescaped(item, ESCAPE_IN_LIST)).trim())
    .filter(Boolean)
    .join(joiner);
}

/** Prose that quotes words (`'agile', 'lean'`) is no list: it opens a quotation before the first comma. */
function itemsOf(text: string): string[] | undefined {
  if (EMPTY_LIST.test(text)) return [];

  const start = LIST_START.exec(text)?.[0];
  const items = text.slice(start?.length).replace(LIST_END, '').split(BETWEEN_ITEMS);
  const isWhole = start !== undefined && (items.length > 1 || text.trimEnd().endsWith(']'));
  const isStripped = items.length > 1 && !/['"]/.test(items[0] ?? '');
  return isWhole || isStripped ? items : undefined;
}

function unescaped(text: string, escapes: RegExp): string {
  return text.replace(escapes, ([, mark = '', ...digits]) =>
    digits.length > 0
      ? String.fromCodePoint(Number.parseInt(digits.join(''), 16))
      : (ESCAPED_LETTERS[mark] ?? mark),
  );
}

function withoutEntities(text: string): string {
  if (!text.includes('&')) return text;
  return decodeHTMLStrict(text.replace(TWICE_ESCAPED, '&').replace(UNENDED_ENTITY, '$&;'));
}

function withoutTags(text: string): string {
  return text.includes('<') ? text.replace(UNSEEN, '').replace(LINE_TAG, '\n').replace(INLINE_TAG, '') : text;
}

function plainText(written: string): string {
  const text = stripVTControlCharacters(written).replace(CARRIAGE_RETURN, '\n');
  const html = ESCAPED_MARKUP.test(text) && !text.includes('<') ? withoutEntities(text) : text;
  const untagged = withoutStyleRules(withoutTags(html));
  const plain = withoutEntities(untagged).replace(INVISIBLE, '');
  if (untagged === html) return plain;

  return plain
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join('\n');
}
