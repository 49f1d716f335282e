import { expect, test } from 'vitest';
import { extendedDeadlineIn } from '../../lib/posting/fields/extension.ts';
import { readDraft } from '../../lib/posting/read-draft.ts';

const NOW = new Date('2027-01-12T04:00:00Z');
const NOTICE = { title: '青溪学院招聘公告', postedAt: '2026-12-20', deadline: '2027年1月8日' };
const deadlineOf = (draft) => readDraft({ ...NOTICE, ...draft }, NOW).deadline;

test.each([
  '注：报名截止时间延长至2027年1月20日。',
  '因报名人数不足，报名时间延期至1月20日，其他事项不变。',
  '网申顺延到1月20日，笔试时间顺延到2月6日。',
  '报名截止日期由2027年1月8日调整为2027年1月20日',
  '原定于1月8日截止报名，现推迟至1月20日。',
  '报名时间调整为：2026年12月20日至2027年1月20日',
  '现将报名时间调整如下：\n2026年12月20日—2027年1月20日',
  '经研究，决定延长报名时间至2027年1月20日。',
  '决定延长报名时间，截止日期为2027年1月20日。',
  '报名时间延长12天，即截止到1月20日。',
  '延长后的报名时间为1月9日至20日。',
  '报名及缴费时间延至1月20日。',
  '未达到开考比例的岗位，报名时间延长至1月20日。',
  '报名截止时间延长至1月15日。\n报名截止时间再次延长至1月20日。',
  '報名截止日期延長至二〇二七年一月二十日',
  'The deadline has been extended to January 20, 2027.',
])('%s moves the labelled deadline to 20 January', (description) => {
  expect(deadlineOf({ description })).toBe('2027-01-20');
});

test.each([
  '笔试时间推迟至2027年1月20日。',
  '报名时间不变，缴费截止时间延长至1月20日。',
  '如报名人数不足，报名时间延长至1月20日。',
  '报名时间可适当延长至1月20日。',
  '报名时间不再延长，1月20日公布名单。',
  '合同期延长至2028年1月20日。',
  '报名截止时间延长至1月5日。',
])('%s leaves the deadline as it is', (description) => {
  expect(deadlineOf({ description })).toBe('2027-01-08');
});

test('an extension may be in the title, or follow the first date under its label', () => {
  expect(deadlineOf({ title: '【报名延期至1月20日】青溪学院招聘公告' })).toBe('2027-01-20');
  expect(deadlineOf({ deadline: '2027年1月8日（已延长至1月20日17:00）' })).toBe('2027-01-20T17:00:00+08:00');
});

test('a deadline may be brought forward', () => {
  expect(deadlineOf({ description: '报名截止时间调整为2027年1月5日。' })).toBe('2027-01-05');
});

test('the extension of an old notice stays in its own year', () => {
  const old = { postedAt: undefined, deadline: '2019-01-08', description: '报名延长至1月20日' };
  expect(deadlineOf(old)).toBe('2019-01-20');
});

test('a notice of an extension gives the new deadline without the first', () => {
  expect(extendedDeadlineIn('现将报名时间延长至1月20日17:00。', NOW, '2027-01-08')).toBe(
    '2027-01-20T17:00:00+08:00',
  );
});
