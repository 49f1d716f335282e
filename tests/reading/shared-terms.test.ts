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
