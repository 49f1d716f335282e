import { toSimplified } from '../../text/normalise.ts';
import type { Salary } from '../posting.ts';
import { foldField } from './fold.ts';
import { withPlainSums } from './numerals.ts';
import { payInField, wordsOf } from './offered-pay.ts';
import { periodOf } from './pay-period.ts';

const CURRENCY_MARKS: ReadonlyArray<[RegExp, string]> = [
  [/人民币|rmb|cny/, 'CNY'],
  [/台币|nt\$|ntd|twd/, 'TWD'],
  [/港[币元]|hk\$|hkd/, 'HKD'],
  [/澳门[币元]|mop/, 'MOP'],
  [/新币|新加坡[币元]|sgd|\bs\$/, 'SGD'],
  [/澳[币元]|aud/, 'AUD'],
  [/加[币元]|\bcad/, 'CAD'],
  [/美[元金]|usd|us\$/, 'USD'],
  [/欧元|eur|€/, 'EUR'],
  [/英镑|gbp|£/, 'GBP'],
  [/日[元币]|円|jpy/, 'JPY'],
  [/韩[元币]|krw/, 'KRW'],
];
const NAMES_CURRENCY = new RegExp(CURRENCY_MARKS.map(([mark]) => mark.source).join('|'));

/** Where 元 and $ mean the local money. */
const LOCAL_CURRENCIES: Readonly<Record<string, string>> = { 台湾: 'TWD', 香港: 'HKD', 澳门: 'MOP' };

const SCIENTIFIC = /^\d(?:[.,]\d+)?e\+?0?\d$/;
/** Before a unit, as in 1.250万, a dot is always a decimal point. */
const BARE_SUMS = /^[\d.,~ -]+(?:元.*)?$/;
const GROUPED_BY_DOTS = /(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?![\d.])/g;
const DECIMAL_COMMA = /(?<=\d),(?=\d\d?(?![\d,.]))/g;

const NEGOTIABLE = /面[议谈]|[另可商]议|协商|一[人事]一议|negotiable/;
const MONTHS = /(?<![\d.])(1[2-9]|2\d|3[0-6]) ?薪/;
const LONGEST_TEXT = 80;

/**
 * Reads pay as postings write it: `9千-1.3万·14薪`, `180-220元/天`, `面议`. Null when it states no pay.
 * Its `text` reads back as the same pay.
 * @param province Where the job is, which decides what 元 means.
 * @param title The job's folded title, which decides whose pay it is among several.
 */
export function parseSalary(written: string, province: string | null = null, title = ''): Salary | null {
  const folded = withPlainSums(foldField(written));
  const text = withPlainNumber(folded.toLowerCase());
  const pay = payInField(text, title.toLowerCase());
  const negotiable = negotiableIn(text);
  if (!pay && !negotiable) return null;

  const quoted = written.trim().replace(/\s+/g, ' ');
  if (quoted.length > LONGEST_TEXT) {
    const words = pay ? wordsOf(pay, folded) : negotiable;
    return parseSalary(words.slice(-LONGEST_TEXT), province, title);
  }

  const currency = pay ? currencyOf(text, written, province) : null;
  return {
    text: quoted.toWellFormed(),
    min: pay?.min ?? null,
    max: pay?.max ?? null,
    period: pay ? periodOf(pay, currency === 'CNY') : null,
    months: Number(MONTHS.exec(text)?.[1]) || null,
    currency,
    negotiable: Boolean(negotiable),
  };
}

/** The word by which a folded text says that pay is to be agreed. Empty if it has none. */
export function negotiableIn(text: string): string {
  return NEGOTIABLE.exec(text)?.[0] ?? '';
}

/** A spreadsheet may save a sum as `6.000E+03`, or in a locale that writes `6.000` and `5500,5`. */
function withPlainNumber(text: string): string {
  if (SCIENTIFIC.test(text)) return String(Number(text.replace(',', '.')));
  if (!BARE_SUMS.test(text)) return text;
  return text.replace(GROUPED_BY_DOTS, (sum) => sum.replaceAll('.', '')).replace(DECIMAL_COMMA, '.');
}

function currencyOf(text: string, written: string, province: string | null): string | null {
  const stated = NAMES_CURRENCY.test(text) && CURRENCY_MARKS.find(([mark]) => mark.test(text));
  if (stated) return stated[1];

  // Mainland boards quote yuan even for a job in Hong Kong, so the place alone does not settle it.
  const local = LOCAL_CURRENCIES[province ?? ''];
  const isForeignStyle = text.includes('$') || toSimplified(written) !== written;
  if (local) return isForeignStyle || /^[月年日]薪/.test(text) ? local : null;
  return isForeignStyle ? null : 'CNY';
}
