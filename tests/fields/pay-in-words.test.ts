import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseSalary } from '../../lib/posting/fields/salary.ts';
import { readDraft } from '../../lib/posting/read-draft.ts';

const offered = (description, title = '招聘公告') =>
  readDraft({ title, description }, new Date('2027-01-01T04:00:00Z')).salary;

test.each([
  ['5000-8000元 每天8小时', 5000, 8000, 'month'],
  ['8000-12000（每年调薪）', 8000, 12_000, 'month'],
  ['6000-8000元 每周双休', 6000, 8000, 'month'],
  ['每天8小时 5000-8000元', 5000, 8000, 'month'],
  ['5000-8000 周末双休', 5000, 8000, 'month'],
  ['8000/周末双休', 8000, 8000, 'month'],
  ['6000-8000 加班20元/小时', 6000, 8000, 'month'],
  ['1980元/月（66元/日）', 1980, 1980, 'month'],
  ['200元每天包吃住', 200, 200, 'day'],
  ['每天200元', 200, 200, 'day'],
  ['3万及以下/年', null, 30_000, 'year'],
  ['500-700（按单计算）', 500, 700, null],
  ['5000-7000（按周结算）', 5000, 7000, 'month'],
  ['20万年薪', 200_000, 200_000, 'year'],
  ['9万元/人·年', 90_000, 90_000, 'year'],
  ['$21–$25 per hour', 21, 25, 'hour'],
  ['8-12万', 80_000, 120_000, 'year'],
  ['5-8万', 50_000, 80_000, 'month'],
  ['60-90K', 60_000, 90_000, 'month'],
  ['$120,000', 120_000, 120_000, null],
])('only the words next to the sum give %s its period', (text, min, max, period) => {
  expect(parseSalary(text)).toMatchObject({ text, min, max, period });
});

test.each([
  ['1万2-1万5', 12_000, 15_000],
  ['4千5-6千', 4500, 6000],
  ['8千-1万2', 8000, 12_000],
  ['1w2-1w5', 12_000, 15_000],
  ['1万2千5', 12_500, 12_500],
  ['十五万至十八万元/年', 150_000, 180_000],
  ['十五至十八万', 150_000, 180_000],
  ['八千到一万二', 8000, 12_000],
  ['三四千', 3000, 4000],
  ['两百一天', 200, 200],
  ['15-12万', 120_000, 150_000],
  ['8k5险1金', 8000, 8000],
  ['1万13薪', 10_000, 10_000],
])('%s, as it is said, is %s to %s', (text, min, max) => {
  expect(parseSalary(text)).toMatchObject({ min, max });
});

test('a sum in Chinese numerals has the value that it was written from', () => {
  const inNumerals = (hundreds) =>
    [...String(hundreds).padStart(3, '0')]
      .map((digit, place) => (digit === '0' ? '零' : `${'一二三四五六七八九'[digit - 1]}${'万千百'[place]}`))
      .join('')
      .replace(/^零+|零+$/g, '');

  fc.assert(
    fc.property(fc.integer({ min: 1, max: 999 }), (hundreds) => {
      expect(parseSalary(`${inNumerals(hundreds)}元/月`).min).toBe(hundreds * 100);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  ['底薪3000+提成，综合8000-12000', 8000, 12_000],
  ['3000+提成，综合8000', 8000, 8000],
  ['试用期4000，转正5000-6000', 5000, 6000],
  ['4000（试用期），5000-6000（转正后）', 5000, 6000],
  ['5000-6000（试用期4000）', 5000, 6000],
  ['5000-8000元（底薪3000+提成）', 5000, 8000],
  ['15-20K·14薪，综合年薪21-28万', 15_000, 20_000],
  ['拔尖人才70万，青年教师14-23万', 140_000, 230_000],
])('the lasting, whole pay in %s is %s to %s', (text, min, max) => {
  expect(parseSalary(text)).toMatchObject({ min, max });
  expect(offered(`薪资待遇：${text}`)).toMatchObject({ min, max });
});

test.each([
  ['转正后月收入6000至8000元', 6000, 8000, 'month'],
  ['Flexible shifts at $21–$25 per hour.', 21, 25, 'hour'],
  ['薪酬待遇：\n8000-12000', 8000, 12_000, 'month'],
  ['工资待遇。实行定额包干，每人每年6.5万元。', 65_000, 65_000, 'year'],
  ['薪资：25元/小时，月薪6000-7000', 6000, 7000, 'month'],
  ['试用期两个月，期间工资每月4000元。正式聘用后，年薪为9万元。', 90_000, 90_000, 'year'],
  ['薪资范围：150-300', 150, 300, null],
  ['年薪：本科5万，硕士8万', 50_000, 50_000, 'year'],
  ['教授年薪40万，副教授年薪30万，讲师年薪20万。', 200_000, 200_000, 'year'],
  ['第一层次：年薪80万；第二层次：年薪50万；第三层次：年薪25万', 250_000, 250_000, 'year'],
  ['博士后年薪20万，入选资助计划者年薪可达40万。', 200_000, 200_000, 'year'],
])('a description that says %s offers %s to %s a %s', (text, min, max, period) => {
  expect(offered(text)).toMatchObject({ min, max, period });
});

test.each([
  '待遇按规定执行。特别优秀者年薪可达50万。',
  '领军人才\n待遇：年薪90万',
  '入选博新计划的，年薪不低于40万。',
  '待遇：提供安家费30万、科研启动费20万。',
  '待遇从优。安家费：博士30万，硕士10万。',
  '试用期工资2000元/月，转正后按规定执行。',
  '待遇从优。\n0592-0005550',
  '宿舍：300-500元/月',
  '去年营业收入3000万元，薪资丰厚。',
])('%s is not the pay of an ordinary hire', (text) => {
  expect(offered(text)).toBeNull();
});

test('a notice gives its ordinary tier, and a position the tier that it is named after', () => {
  const tiers = [
    '三、待遇',
    '（一）领军人才',
    '1.年薪90万元。',
    '2.安家费150万元。',
    '（二）专任教师',
    '1.年薪16-22万元。',
  ].join('\n');
  expect(offered(tiers)).toMatchObject({ text: '年薪16-22万元', min: 160_000, max: 220_000 });
  expect(offered(tiers, '领军人才')).toMatchObject({ min: 900_000 });
});

test('an intern is not paid what the job pays afterwards', () => {
  expect(offered('实习期200元/天，转正后月薪12k。', '测试实习生')).toMatchObject({ min: 200, period: 'day' });
});
