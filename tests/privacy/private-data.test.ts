import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readDraft } from '../../lib/posting/read-draft.ts';
import { redactPieces, redactText } from '../../lib/privacy/private-data.ts';
import { PEOPLE, ROSTER } from './people.ts';

const NOW = new Date('2027-01-01T04:00:00Z');

test('an ID number in a description is masked', () => {
  const draft = { title: '会计', description: '考生(身份证号 11010519491231002X)请注意' };
  expect(readDraft(draft, NOW).description).toBe('考生(身份证号 ***)请注意');
});

test('an ID number is masked in every field, and an address keeps its digits', () => {
  const id = '330106199003071230';
  const words = {
    title: `会计 ${id}`,
    company: `青禾（${id}）`,
    majors: `会计学 ${id}`,
    talkVenue: `礼堂 ${id}`,
  };
  const { url, ...fields } = readDraft({ ...words, url: `https://jobs.example/${id}` }, NOW);

  expect(JSON.stringify(fields)).not.toContain('19900307');
  expect(url).toBe(`https://jobs.example/${id}`);
});

describe('an ID number', () => {
  test.each([
    '33010619900307123x',
    '330106 19900307 1230',
    '3301 0619 9003 0712 30',
    '330106-1990-03-07-123X',
    '330106199\n003071230',
    '３３０１０６１９９００３０７１２３Ｘ',
    '330106900307123',
    '330106 900307 123',
    '33010619900307****',
    '3301061990****123X',
    '******199003071230',
    '3301**19900307＊＊＊＊',
    '33010619900307XXXX',
    '330106********1230',
    '**330106199003071230**',
  ])('is masked when written %j', (number) => {
    expect(redactText(`请（${number}）到场`)).toBe('请（***）到场');
  });

  test.each([
    ['12 330106199003071230 13800005501', '12 *** 13800005501'],
    ['ID330106199003071230', 'ID***'],
    ['王青禾33010619900307123013800005501', '王青禾***'],
    ['身份证号码：99010620230307123', '身份证号码：***'],
    ['身分證字號：A123456789', '身分證字號：***'],
    ['护照号 E12345678', '护照号 ***'],
  ])('is found in %s', (text, masked) => {
    expect(redactText(text)).toBe(masked);
  });

  test.each([
    '职位代码：130101900307001',
    '职位 10100012541001003',
    '统一社会信用代码 91330106199003071X',
    '编号 1745583920174558392',
    '账号 6222 0212 0200 1234 567',
    '电话 0571-5550 0123 13800005501',
    '**13800005501**',
    '2026-11-03 2026-11-16',
    '请携带身份证2份，于20261103前报到',
  ])('is not seen in %s', (text) => {
    expect(redactText(text)).toBe(text);
  });
});

describe('a list of people', () => {
  const [before, after] = ['现将有关事项公告如下。', '联系人：林老师 电话：13700005500'];
  const names = PEOPLE.map(([name]) => name);
  const byRow = (rows: string[][], parting: string): string =>
    rows.map((row) => row.join(parting)).join('\n');

  test.each([
    ['with tabs', byRow(ROSTER, '\t')],
    ['with spaces', byRow(ROSTER, ' ')],
    ['in Markdown', byRow(ROSTER, ' | ')],
    ['on one line', ROSTER.flat().join(' ')],
    ['with a cell a line', ROSTER.flatMap((row) => row.slice(1)).join('\n')],
    ['with no header', byRow(ROSTER.slice(1), '\t')],
    [
      'of names and phones',
      byRow(
        ROSTER.map(([, name = '', , phone = '']) => [name, phone]),
        '\t',
      ),
    ],
    ['of names and posts', byRow([['考生姓名', '报考岗位'], ...names.map((name) => [name, '会计'])], '\t')],
    ['with remarks', byRow([['姓 名', '备注'], ...names.map((name) => [name, '符合报名条件'])], '\t')],
    ['in traditional script', '姓名\t性別\n陳雲溪\t男\n劉青禾\t女'],
    [
      'of forms',
      PEOPLE.map(([name, id, phone]) => `姓名：${name}\n身份证号：${id}\n手机：${phone}`).join('\n'),
    ],
    ['of records', names.map((name) => `${name}，男，1990年3月生`).join('\n')],
    ['of bare names', `进入面试人员名单如下：\n${names.join('、')}`],
  ])('%s is dropped, and the words around it stay', (_, list) => {
    expect(redactText(`${before}\n${list}\n${after}`)).toMatch(
      new RegExp(`^${before}\n(姓名：|进入面试人员名单如下：\n)?（名单略）\n${after}$`),
    );
  });

  test.each([
    '联系人：王青禾 13800005501\n联系人：李溪 13900005502',
    '五、联系方式\n姓名\t电话\n王青禾\t13800005501\n李溪\t13900005502',
    '学院\n姓名\n电话\n邮箱\n文学院\n王青禾\n13800005501\nwen@yunxi.example\n理学院\n李溪\n13900005502',
    '岗位名称\t招聘人数\t性别\t联系人姓名\t手机\n文员\t2\t女\t王青禾\t13800005501\n司机\t1\t男\t李溪\t13900005502',
    '导师姓名\t研究方向\t招收人数\n王青禾\t代数\t1\n李溪\t几何\t2',
    '报名表\n姓名\t\t性别\t\t曾用名\n毕业院校\t\t关系',
    '有意向的人员可联系以下同志：王青禾 13800005501 李溪 13900005502',
    '邮件主题写明 姓名 学校 专业\n工作城市名单：苏州、常州、温州、宁波',
  ])('is not seen in %j', (text) => {
    expect(redactText(text)).toBe(text);
  });

  test('ends where a table of positions starts', () => {
    const positions = '岗位名称\t招聘人数\t联系电话\n会计\t2\t13700005500';
    expect(redactText(`${byRow(ROSTER, '\t')}\n${positions}`)).toBe(`（名单略）\n${positions}`);
  });
});

const WORDS = [...ROSTER.flat(), '名单：', '男', '。', '联系人：', '\t', '\n', ' ', '、', '*', '1990'];
const jumble = (maxLength: number): fc.Arbitrary<string[]> =>
  fc.array(fc.constantFrom(...WORDS), { maxLength });

test('a text is redacted alike however it is parted into pieces', () => {
  const property = fc.property(jumble(40), (words) => {
    const pieces = redactPieces(words.map((text) => ({ text, parting: '' })));
    expect((pieces ?? words).join('')).toBe(redactText(words.join('')));
  });
  fc.assert(property, { seed: 20270101, numRuns: 300 });
});

test('a few words repeated thousands of times are read without hanging', () => {
  const property = fc.property(jumble(4), (words) => {
    const redacted = redactText(`${words.join('').repeat(3000)}。（${PEOPLE[0][1]}）`);
    expect(redacted).not.toContain(`（${PEOPLE[0][1]}）`);
  });
  fc.assert(property, { seed: 20270101, numRuns: 30 });
});
