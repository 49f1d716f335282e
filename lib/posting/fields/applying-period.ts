const DATE =
  /(?:(?:20|1)\d\d ?年 ?)?(?:\d\d?|[一二三四五六七八九十]{1,2}) ?月 ?(?:\d\d?|[一二三四五六七八九十]{1,3}(?=日)|[底末]|[上中下]旬)|20\d\d年[底末]|20\d\d[-/.]\d\d?[-/.]\d\d?|[A-Z][a-z]{2,8}\.? \d\d?(?:st|nd|rd|th)?,? 20\d\d|\d\d?(?:st|nd|rd|th)? [A-Z][a-z]{2,8} 20\d\d|\d\d?-[A-Z][a-z]{2}-\d\d/;
const LENGTH = String.raw`[\d一二两三四五六七八九十半]{1,3} ?个?(?:工作日|自然日|[天日周月年]|星期)`;
/** A length of time from the day of posting: 自公告发布之日起10日内, 报名时间为7个工作日. */
const DURATION = new RegExp(
  `(?:(?:发布|公布|发出|刊登|公告)(?:之?日起|之?后)|即日起)的?${LENGTH}|(?<=(?:报名|招聘|投递)(?:时间|期限?)[为:]|(?:公告|启事|信息)有效期[为:]?)${LENGTH}(?=$|[内,;。()])`,
);
const ONLY_LENGTH = new RegExp(`^${LENGTH}(?:$|以?内)`);
const APPLYING =
  /报名|网申|投递|应聘|申请|申报|[简履]历|应征|报考|招[聘募](?:时间|期限)|(?:公告|启事|信息)有效|deadline|apply|applications?|\bcv\b|resume|@/i;
const CLOSING_LEAD =
  /截[止至]|有效期至|(?:即日|之日|月[初中底]|旬)起?[-~—–至到]|(?:deadline|closing|close|by|before|until)\b/i;
const CLOSING_TAIL = /^[^,]{0,24}?(?:[-~—–至到]|前|止|关闭)/;
/** Dates in a notice that close something else, or that ages and years of service are counted to. */
const OTHER_DATE =
  /年龄|出生|周岁|计算|经历|年限|认定|取得|获得|毕业(?!生)|缴费|交费|打印|准考证|初审|复审|审核|审查|公示|笔试|面试|考试时间|体检|改报|报到|到岗|入职|户籍|服务期|期满|查询|资产|现有|拥有|发布(?:时间|日期)|更新/;
const APPLYING_AND_MORE = /报名(?:时间)?(?:[及与和、](?:资格|网上)?(?:初审|审查|审核|缴费))+/;
/** A sentence, or a bare 时间 that belongs to the heading above it. */
const NOT_A_HEADING = /^[^报]{0,5}时间.{0,3}$|^[^\d(一二三四五六七八九十].*。$/;
const MAX_LEAD_LENGTH = 40;
const MAX_PERIOD_LENGTH = 120;
const MAX_HEADING_LENGTH = 24;

/** Whether a value is a date or a length of time, under a label that is not about ages, fees or the like. */
export function isClosingDate(label: string, value: string): boolean {
  return [DATE, DURATION, ONLY_LENGTH].some((pattern) => pattern.test(value)) && !OTHER_DATE.test(label);
}

/** Whether the words are about a date other than that of applying. */
export function namesOtherDate(words: string): boolean {
  return OTHER_DATE.test(words.replace(APPLYING_AND_MORE, '报名'));
}

/** The words of a folded text that say when applications close. Empty if none do. */
export function applyingPeriodIn(text: string): string {
  const dated = /月|20\d\d|-\d\d/.test(text) && DATE.test(text) ? firstPeriod(text, DATE, periodIn) : '';
  return (
    dated ||
    (/日起|[布出登告]之?后|报名|招聘[时期]|投递[时期]|有效期/.test(text) && DURATION.test(text)
      ? firstPeriod(text, DURATION, durationIn)
      : '')
  );
}

function firstPeriod(text: string, mark: RegExp, periodOf: typeof periodIn): string {
  let heading = '';
  for (const line of text.split('\n')) {
    if (mark.test(line)) {
      for (const sentence of line.split(/[。;]|\. (?=[A-Z])/)) {
        const period = periodOf(sentence, heading);
        if (period) return period;
      }
    } else if (line.trim() && line.length <= MAX_HEADING_LENGTH && !NOT_A_HEADING.test(line)) {
      heading = line;
    }
  }
  return '';
}

function durationIn(sentence: string, heading: string): string | undefined {
  const duration = DURATION.exec(sentence);
  if (!duration || namesOtherDate(sentence) || !APPLYING.test(`${heading} ${sentence}`)) return undefined;
  // Other notices start other clocks: 成绩公布后3日内申请复核.
  if (/成绩|结果|名单|通知/.test(sentence.slice(0, duration.index))) return undefined;
  return sentence.slice(duration.index, duration.index + MAX_PERIOD_LENGTH);
}

function periodIn(sentence: string, heading: string): string | undefined {
  const date = DATE.exec(sentence);
  if (!date) return undefined;

  const lead = sentence.slice(Math.max(0, date.index - MAX_LEAD_LENGTH), date.index);
  const period = sentence.slice(date.index, date.index + MAX_PERIOD_LENGTH);
  const ownLead = lead.split(',').at(-1) ?? '';
  const ownTail = period.slice(date[0].length).split(/[,(]/, 1)[0] ?? '';
  if (namesOtherDate(`${ownLead} ${ownTail}`)) return undefined;

  // A bare 截止时间 may follow the clause that says what it closes: 年龄35周岁以下,截止时间为….
  const isBareClosing =
    /截止(?:时间|日期)/.test(lead + heading) &&
    !OTHER_DATE.test(`${heading} ${sentence.slice(0, date.index)}`);
  const isAboutApplying = isBareClosing || APPLYING.test(`${heading} ${lead}${period}`);
  const closes =
    CLOSING_LEAD.test(ownLead) ||
    CLOSING_TAIL.test(period.slice(date[0].length)) ||
    /报名时间|截止/.test(ownLead + heading);
  return isAboutApplying && closes ? period : undefined;
}
