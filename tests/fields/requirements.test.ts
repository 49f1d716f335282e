import { expect, test } from 'vitest';
import { parseCohorts } from '../../lib/posting/fields/cohorts.ts';
import { parseContact } from '../../lib/posting/fields/contact.ts';
import { parseEducation } from '../../lib/posting/fields/education.ts';
import { parseEmployerType } from '../../lib/posting/fields/employer-type.ts';
import { parseExperience } from '../../lib/posting/fields/experience.ts';
import { parseHeadcount } from '../../lib/posting/fields/headcount.ts';
import { parseJobType } from '../../lib/posting/fields/job-type.ts';
import { parseMajors } from '../../lib/posting/fields/majors.ts';

test.each([
  ['全日制本科及以上，硕士优先', '本科'],
  ['硕士、本科', '本科'],
  ['博士研究生', '博士'],
  ['研究生学历、博士学位', '博士'],
  ['大学专科', '大专'],
  ['碩士以上', '硕士'],
  ['经验不限/大专', '大专'],
  ['三年以上/不限', '不限'],
  ['经验不限', null],
  ['硕士及以上，本科须为全日制', '硕士'],
  ['博士研究生（本科、硕士均为双一流高校）', '博士'],
  ['本科及以上，不含专科起点', '本科'],
  ['第一学历为全日制本科，硕士及以上', '硕士'],
  ['硕士（本科985院校）', '硕士'],
  ['学历须为本科，硕士优先', '本科'],
  ['硕士及以上，本科需5年经验', '本科'],
  ['本科及以上，优秀者可放宽至大专', '大专'],
])('the least degree in %s is %s', (text, expected) => {
  expect(parseEducation(text)).toBe(expected);
});

test.each([
  ['三至五年', { min: 3, max: 5, graduate: false }],
  ['半年以上', { min: 0.5, max: null, graduate: false }],
  ['2年以内', { min: 0, max: 2, graduate: false }],
  ['4', { min: 4, max: null, graduate: false }],
  ['经验不限', { min: 0, max: null, graduate: false }],
  ['2027年应届生', { min: 0, max: 0, graduate: true }],
  ['硕士', null],
])('the experience in %s is %j', (text, expected) => {
  expect(parseExperience(text)).toEqual(expected);
});

test.each([
  ['2027', [2027]],
  ['25-27届', [2025, 2026, 2027]],
  ['2026届、2027届毕业生', [2026, 2027]],
  ['第27届博览会', []],
])('the graduating years in %s are %j', (text, expected) => {
  expect(parseCohorts(text)).toEqual(expected);
});

test.each([
  ['本科：法学类（0301）；研究生：0812计算机科学与技术', ['法学类', '计算机科学与技术']],
  ['高等教育学、心理学或社会学等相关专业', ['高等教育学', '心理学', '社会学']],
  ['专业不限', []],
])('the majors in %s are %j', (text, expected) => {
  expect(parseMajors(text)).toEqual(expected);
});

test('job type, employer type and headcount are read from their usual spellings', () => {
  expect(['FULL_TIME', '校园招聘', '暑期实习', '兼职/临时', '不限'].map(parseJobType)).toEqual([
    '全职',
    '校招',
    '实习',
    '兼职',
    null,
  ]);
  expect(['国有企业', '中外合资', '民营', '党政机关', '上市公司'].map(parseEmployerType)).toEqual([
    '国企',
    '外企',
    '民企',
    '公务员',
    null,
  ]);
  expect(['3', '招12人', '两名', '2-4人', '若干'].map(parseHeadcount)).toEqual([3, 12, 2, 2, null]);
});

test('a contact has its name, telephones and addresses, but not the fax or the complaints line', () => {
  const text =
    '联系人：林老师 电话：（0571）5550 0100、138 0000 0000 传真：0571-55500101 监督电话：0571-55500102 hr@qingxi.example';
  expect(parseContact(text)).toEqual({
    name: '林老师',
    phones: ['0571-55500100', '13800000000'],
    emails: ['hr@qingxi.example'],
  });
});
