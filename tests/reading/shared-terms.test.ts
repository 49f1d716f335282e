import { expect, test } from 'vitest';
import { article, NOTICE, onlyPosting, paragraphs, read } from './pages.ts';

const TITLE = '云溪大学招聘公告';

function positionsIn(text: string): ReturnType<typeof read>['postings'] {
  return read(article(TITLE, paragraphs(text))).postings;
}

test('a contact that closes the notice belongs to every position', () => {
  const postings = positionsIn(`
    一、维修技师（2名）
    任职要求：三年以上经验。
    二、维修学员（3名）
    任职要求：肯学肯干。
    觉得合适可直接拨打电话 0571-55500123`);

  expect(postings.map(({ contact }) => contact?.phones)).toEqual([['0571-55500123'], ['0571-55500123']]);
});

test("a position with its own address keeps it, and takes the notice's phone", () => {
  const rows = '<tr><td>岗位名称<td>人数<td>邮箱<tr><td>会计<td>1<td>cw@yunxi.example<tr><td>馆员<td>2<td>';
  const { postings } = read(article(TITLE, `<table>${rows}</table>${NOTICE}`));

  expect(postings.map(({ contact }) => contact)).toMatchObject([
    { phones: ['0571-55500123'], emails: ['cw@yunxi.example'] },
    { phones: ['0571-55500123'], emails: [] },
  ]);
});

test("a note that extends the deadline outranks each position's own", () => {
  const rows =
    '<tr><td>岗位名称<td>人数<td>截止日期<tr><td>会计<td>1<td>2026-11-16<tr><td>馆员<td>2<td>2026-11-16';
  const note = '<p>注：报名截止时间延长至2027年1月20日。</p>';
  const { postings } = read(article(TITLE, `${NOTICE}<table>${rows}</table>${note}`));

  expect(postings.map(({ deadline }) => deadline)).toEqual(['2027-01-20', '2027-01-20']);
});

test('such a note counts when it stands outside the body', () => {
  const html = article(TITLE, NOTICE).replace('<div id="zoom">', '<p>注：报名时间延长至2027年1月20日</p>$&');
  expect(onlyPosting(html).deadline).toBe('2027-01-20');
});

const payOf = (postings: ReturnType<typeof positionsIn>): unknown[] =>
  postings.map(({ title, salary }) => [title, salary?.min ?? null]);

test('each position has the pay under its own name', () => {
  const postings = positionsIn(`
    一、招聘岗位
    （一）拔尖人才（2名）
    任职要求：具有博士学位。
    待遇：年薪70万元。
    （二）青年教师（10名）
    任职要求：具有博士学位。
    待遇：年薪14-23万元。
    （三）实验员（1名）
    任职要求：具有硕士学位。`);

  expect(payOf(postings)).toEqual([
    ['拔尖人才', 700_000],
    ['青年教师', 140_000],
    ['实验员', null],
  ]);
});

test("positions in a table take their own pay from the notice's chapter on it", () => {
  const rows = '<tr><td>岗位名称<td>人数<tr><td>拔尖人才<td>2<tr><td>青年教师<td>10<tr><td>辅导员<td>3';
  const terms = paragraphs(`四、薪酬待遇
    1.拔尖人才：年薪70万元。
    2.青年教师：年薪14-23万元。
    3.辅导员：年薪10万元。`);
  const { postings } = read(article(TITLE, `${NOTICE}<table>${rows}</table>${terms}`));

  expect(payOf(postings)).toEqual([
    ['拔尖人才', 700_000],
    ['青年教师', 140_000],
    ['辅导员', 100_000],
  ]);
});

test.each([
  ['待遇：拔尖人才年薪70万元，安家费100万元；其他教师年薪14-23万元，按规定缴纳社会保险。', 140_000],
  ['四、有关待遇\n（一）拔尖人才\n年薪：70万元\n（二）其他人员\n年薪：14-23万元', 140_000],
  ['四、有关待遇\n入选拔尖人才的：\n年薪：70万元', null],
  ['待遇：按国家规定执行，特别优秀者年薪可达70万元。', null],
])('the headline of a notice that says %j is the ordinary pay', (terms, pay) => {
  expect(onlyPosting(article(TITLE, NOTICE + paragraphs(terms))).salary?.min ?? null).toBe(pay);
});
