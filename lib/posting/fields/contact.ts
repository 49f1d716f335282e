import type { Contact } from '../posting.ts';
import { foldField } from './fold.ts';
import { matchesOf } from './matches.ts';

export const PHONE =
  /(?<![\dA-Za-z])(?:1[3-9]\d[ -]?\d{4}[ -]?\d{4}|\(?0\d{2,3}[)—– -]{0,2}\d{3,4} ?\d{4}|[48]00-?\d{3}-?\d{4})(?![\d@])/g;
/** From abroad an area code loses its 0: +86-592-5550100. */
const COUNTRY_CODE = /(?<![\w.])(?:\+|00)86[ -]?\(?(?:(?=1[3-9]\d)|0?(\d{2,3})[) -]+)/g;
const TITLE = '(?:老师|先生|女士|小姐|经理|主任|同志)';
/** Seven or eight digits are a telephone only after its label, a person's name, or another way to reach them. */
const LOCAL_PHONE = new RegExp(
  String.raw`(?<=(?:^|^[一-龥]{2,4}|(?:电话|座机|热线|致电|联系方式)(?:号码)?[为是]?|${TITLE}|\d{4}(?=[ ,、/或])|@(?=[ ,]))[: ,、/或(]{0,3})(?<![\d-])[2-9]\d{6,7}(?![\d@]|\.\w)`,
  'g',
);
export const EMAIL = /(?<![\w.+-])\w[\w.+-]{0,63}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){0,3}\.[a-z]{2,10}/gi;
/** It holds for each number of a list: 监督电话:5550100、5550101. */
const NOT_FOR_APPLYING =
  /(?:(?<!电话[/、(及])传真|监督|监察|纪检|举报|投诉|(?<!@|vip\.)QQ群?(?!邮箱))[^\d,;。]{0,6}(?:[\d-]{7,13}[、/或])*$/i;

const NAMES = [
  `联系人[: ]{1,3}([一-龥]{1,2}${TITLE}|[一-龥]{2,3}(?![一-龥]))`,
  `^([一-龥]{1,2}${TITLE})(?:$|[ ,(\\d])`,
  '(?:^|[^一-龥]|联系)([一-龥](?:老师|先生|女士|小姐))',
  String.raw`^([一-龥]{2,3})(?:$|[ ,(\d])`,
].map((pattern) => new RegExp(pattern));
const NOT_A_NAME = /联系|电话|手机|邮箱|微信|地址|传真|方式|详见|暂无|保密|人事|招聘|[部处科室]$/;
const MOST_OF_A_KIND = 5;
const LABEL_REACH = 40;

/** Whom to ask, from a field that holds contact details. */
export function parseContact(written: string): Contact | null {
  const text = foldField(written).replace(COUNTRY_CODE, (_, area) => (area ? `0${area}-` : ''));
  const name = NAMES.map((pattern) => pattern.exec(text)?.[1]).find(
    (found) => found && !NOT_A_NAME.test(found),
  );
  const emails = text.includes('@') ? findAll(text, [EMAIL]) : [];
  const phones = findAll(
    text.includes('@') ? text.replace(EMAIL, '@') : text,
    [PHONE, LOCAL_PHONE],
    tidyPhone,
  );

  return name || phones.length > 0 || emails.length > 0 ? { name: name ?? null, phones, emails } : null;
}

function findAll(text: string, patterns: RegExp[], tidy = (value: string): string => value): string[] {
  const found = patterns
    .flatMap((pattern) => matchesOf(pattern, text))
    .filter(({ index }) => !NOT_FOR_APPLYING.test(text.slice(Math.max(0, index - LABEL_REACH), index)))
    .sort((a, b) => a.index - b.index)
    .map(([value]) => tidy(value));
  return [...new Set(found)].slice(0, MOST_OF_A_KIND);
}

function tidyPhone(phone: string): string {
  if (phone.startsWith('1')) return phone.replace(/\D/g, '');
  return phone.replace(/^\(?(0\d{2,3})[)—– -]+/, '$1-').replace(/[ (]/g, '');
}
