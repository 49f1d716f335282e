const DIGITS: Readonly<Record<string, number>> = {
  〇: 0,
  '○': 0,
  零: 0,
  一: 1,
  二: 2,
  两: 2,
  三: 3,
  四: 4,
  五: 5,
  六: 6,
  七: 7,
  八: 8,
  九: 9,
};

const NUMERAL =
  /[〇○零一二两三四五六七八九十]{1,4}(?=个?[年月日号天周人名位点时]|个(?:工作|自然|日历)[日天]|[-~至到][一二两三四五六七八九十])/g;
/** Contracts and tenders give a number twice: 五(5)年, 5(五)年, five (5) years. So too 5(含)年. */
const DOUBLED =
  /(?:[一二两三四五六七八九十壹贰叁肆伍陆柒捌玖拾]{1,3} ?|\b(?:one|two|three|four|five|six|seven|eight|nine|ten) ?)\((\d\d?)\)(?= ?(?:[年个天日]|years?|days?))|(?<=\d)\([一二两三四五六七八九十壹贰叁肆伍陆柒捌玖拾]{1,3}\)(?=[年个天日])|\(含\)(?=年)/g;

/** Rewrites Chinese numerals that count time or people: 三至五年 → 3至5年, 二〇二六年十一月 → 2026年11月. */
export function withDigits(text: string): string {
  return withoutDoubles(text).replace(NUMERAL, digitsOf);
}

export function withoutDoubles(text: string): string {
  return /\) ?[年个天日yd]/.test(text) ? text.replace(DOUBLED, '$1') : text;
}

function digitsOf(numeral: string): string {
  const [tens = '', units] = numeral.split('十');
  if (units === undefined) return [...tens].map((digit) => DIGITS[digit]).join('');
  return `${DIGITS[tens] ?? 1}${DIGITS[units] ?? 0}`;
}

const POWERS: Readonly<Record<string, number>> = {
  十: 10,
  百: 100,
  千: 1000,
  k: 1000,
  万: 10_000,
  w: 10_000,
};
const DIGIT = '[一二两三四五六七八九]';
/** A last digit belongs to the sum unless it counts something else (8k5险), or numbers the next item (5k2、). */
const LAST_DIGIT = String.raw`(?:[1-9]|${DIGIT})(?![\d.、)%:十百千万kw]| ?(?:[险金天日年周个人名休餐班点号薪]|小?时|月(?!薪)))`;
const SPOKEN_SUM = new RegExp(
  [
    String.raw`(?<![\d.])\d\d?万(?:\d千(?:\d百|${LAST_DIGIT})?|\d{1,2}00(?!\d)|${LAST_DIGIT})`,
    String.raw`(?<![\d.])\d(?:千\d(?:百|00(?!\d))|[千kw]${LAST_DIGIT})`,
    `(?<![\\d.]|${DIGIT})(?:十|${DIGIT}[十百千万])(?:零?${DIGIT}?[十百千万]){0,4}(?:${LAST_DIGIT})?(?:(?<=[百千万].?)|(?=[元块]))`,
    `(?:${DIGIT}?十${DIGIT}?|${DIGIT})(?=[-~至到]${DIGIT}?十?${DIGIT}?[百千万])`,
  ].join('|'),
  'gi',
);
/** 三四千 is three to four thousand. */
const NEIGHBOURS = new RegExp(`(?<![十百千万])(${DIGIT})(?=${DIGIT}[百千万])`, 'g');
const MAY_BE_SPOKEN = /[一二两三四五六七八九十][百千万元块]|\d[千万kw]\d/i;

/** Rewrites sums as people say them: 1万2 → 1.2万, 4千5 → 4.5千, 十五万 → 15万. */
export function withPlainSums(text: string): string {
  if (!MAY_BE_SPOKEN.test(text)) return text;

  return text.replace(NEIGHBOURS, '$1-').replace(SPOKEN_SUM, (spoken) => {
    const amount = amountOf(spoken.toLowerCase());
    // The unit stays, since it may serve the other end of a range as well.
    const unit = /[万w]/i.test(spoken) ? '万' : (/[千k百]/i.exec(spoken)?.[0] ?? '');
    return `${amount / (POWERS[unit.toLowerCase()] ?? 1)}${unit}`;
  });
}

function amountOf(spoken: string): number {
  let total = 0;
  let lastPower = 10;

  for (const [, count = '', unit] of spoken.matchAll(new RegExp(`(\\d+|${DIGIT})?([十百千万kw])?`, 'g'))) {
    const value = DIGITS[count] ?? Number(count);
    const power = POWERS[unit ?? ''];
    // A last digit is of the next power down: 一万二 is 12,000.
    if (!power) total += value < 10 ? (value * lastPower) / 10 : value;
    else if (power === POWERS.万) total = (total + value) * power;
    else total += (value || 1) * power;
    lastPower = power ?? lastPower;
  }
  return total;
}
