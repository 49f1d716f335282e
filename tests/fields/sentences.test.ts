import { expect, test } from 'vitest';
import { readDraft } from '../../lib/posting/read-draft.ts';

const read = (description) => readDraft({ title: '专员', description }, new Date('2027-01-01T04:00:00Z'));

test.each([
  ['1、统招本科，英语专业；', '本科'],
  ['本科及以上学历（硕士优先）', '本科'],
  ['大專或同等以上學歷', '大专'],
  ['大學以上畢業', '本科'],
  ['生物相關系所碩士畢業。', '硕士'],
  ['You hold a BS in physics or a similar field.', '本科'],
  ['本科学历优先', null],
  ['负责本科教学管理', null],
  ['We use MS Office in our daily work.', null],
])('%s asks for the degree %s', (text, degree) => {
  expect(read(text).education).toBe(degree);
});

test.each([
  ['5年以上J2EE开发经验', 5],
  ['相关工作经验2年以上；', 2],
  ['本科，3年以上后台开发；', 3],
  ['从事质量工作三年以上，熟悉审核', 3],
  ['You have at least five years in data engineering.', 5],
  ['4+ years in product management', 4],
  ['3年以上相关经验优先', undefined],
  ['最低服务5年以上。', undefined],
  ['Applicants must be at least 18 years old.', undefined],
])('%s asks for %s years', (text, years) => {
  expect(read(text).experience?.min).toBe(years);
});

test.each([
  ['我们能给到每月 8k 到 12k，不打卡。', { min: 8000, max: 12000, period: 'month' }],
  ['年薪税前30万元左右', { min: 300000, period: 'year' }],
  ['The annual salary is 330,000-400,000 RMB.', { min: 330000, max: 400000, period: 'year' }],
  ['住房补贴每月500-800元', null],
])('%s offers its pay', (text, pay) => {
  expect(read(text).salary).toEqual(pay && expect.objectContaining(pay));
});

test.each([
  ['我们是一个小团队，坐标杭州。', ['杭州']],
  ['The position is based in Shenzhen, China.', ['深圳']],
  ['公司地址：无锡市惠山区白鹭路8号', ['无锡']],
  ['工作地点：苏州\n公司地址：无锡市惠山区白鹭路8号', ['苏州']],
  ['面试地址：无锡市惠山区白鹭路8号', []],
])('%s puts the job in %j', (text, cities) => {
  expect(read(text).cities).toEqual(cities);
});

test.each([
  '（一）报名\n本次招聘采用现场方式进行。\n时间：2027年1月19日至21日。',
  'Please write to lin@lab.example by January 21st, 2027.',
])('%s closes on 21 January', (text) => {
  expect(read(text).deadline).toMatch(/^2027-01-21/);
});

test.each([
  ['硕士及以上学历，本科学历须为全日制。', '硕士'],
  ['本科及以上学历，不接受大专学历。', '本科'],
])('%s names a lower degree without accepting it', (text, degree) => {
  expect(read(text).education).toBe(degree);
});

test.each(['至少五（5）年运维工作经验', '5（含）年以上开发经验', 'At least five (5) years of experience'])(
  '%s asks for five years',
  (text) => {
    expect(read(text).experience.min).toBe(5);
  },
);

test.each([
  ['毕业时间在2026年11月1日至2027年10月31日之间', [2027]],
  ['2026.1-2027.7期间毕业的学生', [2026, 2027]],
  ['2027年或2028年毕业', [2027, 2028]],
  ['面向2028届，2027届同学请投递校招岗位', [2028]],
  ['面向2027届，不招2026届', [2027]],
  ['25-26届，27届勿扰', [2025, 2026]],
  ['2027届同学请投递简历', [2027]],
  ['须在2027年7月前毕业', []],
])('%s invites the classes of %j', (text, cohorts) => {
  expect(read(text).cohorts).toEqual(cohorts);
});

test.each([
  ['请于本公告发布之日起7个工作日内将简历发至邮箱。', '2026-11-11'],
  ['报名时间：10天', '2026-11-12'],
  ['请于2026年11月底前投递简历。', '2026-11-30'],
  ['收到简历后7个工作日内回复。名单公布后3日内可申请复核。', null],
])('%s, posted on 2 November, closes on %s', (description, deadline) => {
  const draft = { title: '专员', postedAt: '2026-11-02', description };
  expect(readDraft(draft, new Date('2026-11-03T04:00:00Z')).deadline).toBe(deadline);
});

test.each([
  ['招聘热线：0592-5550100', ['0592-5550100']],
  ['咨询：林老师，hr@qingxi.example，5550100转801', ['5550100']],
  ['电话/传真：0592-5550100/5550101', ['0592-5550100', '5550101']],
  ['电话：0592-5550100，监督电话：5550101、5550102', ['0592-5550100']],
  ['联系人：林老师，QQ：55501001', []],
])('%s gives the telephones %j', (text, phones) => {
  expect(read(text).contact.phones).toEqual(phones);
});
