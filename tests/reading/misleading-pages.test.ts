import { describe, expect, test } from 'vitest';
import { article, board, NOTICE, onlyPosting, paragraphs, read, WORK } from './pages.ts';

const job = (title: string, above = '', below = ''): string =>
  board(title, `<h1>${title}</h1><p>8-12K</p>${above}<div>${WORK}${below}</div><button>申请职位</button>`);

describe('a banner', () => {
  test.each([
    '报名已结束',
    '本次报名已截止，感谢关注',
    '網申已結束',
    '状态：已结束',
    '已过报名截止时间',
    'Applications have closed',
    'Applications for this role are now closed.',
    'The application deadline has passed',
    'Position filled',
  ])('%s closes the job', (words) => {
    expect(onlyPosting(job('会计', `<div>${words}</div>`)).status).toBe('closed');
  });

  test.each([
    '报名结束后统一安排面试',
    '第一批报名已结束，现开始第二批',
    '若报名已结束，请关注下一期',
    '报名截止：2027-03-01',
    'Applications close on 1 March 2027',
    'Interviews start once applications have closed',
  ])('%s does not', (words) => {
    expect(onlyPosting(job('会计', `<div>${words}</div>`)).status).toBe('open');
  });
});

describe('a page that stands in for a site that is down', () => {
  test.each([
    ['系统维护中', '系统正在升级维护，招聘已暂停，请稍后访问。'],
    ['提示', '您的请求带有不合法参数，已被网站管理员设置拦截！'],
    ['Error', '数据库连接失败，信息不存在'],
    ['Error', 'Error establishing a database connection'],
    ['Welcome to nginx!', 'If you see this page, the web server is working. '.repeat(20)],
    ['', '“/”应用程序中的服务器错误。'],
    ['jobs.example', 'This domain may be for sale!'],
    ['jobs.example', '该域名已过期，请续费'],
  ])('(%s: %s) says nothing of the job', (title, text) => {
    expect(read(`<title>${title}</title><p>${text}</p>`)).toMatchObject({ blocked: true, withdrawn: false });
  });

  test('is not a job in maintenance, nor one that is withdrawn', () => {
    expect(read(job('系统维护中级工程师'))).toMatchObject({ kind: 'posting', blocked: false });
    expect(read('<title>系统维护工程师</title><p>该职位已下线</p>')).toMatchObject({
      blocked: false,
      withdrawn: true,
    });
  });
});

describe('a title', () => {
  test.each([
    '反洗钱名单监测岗',
    '教务处成绩管理岗招聘启事',
    '关于招聘成绩录入员的公告',
    '公示系统运维工程师',
    '简历模板设计师',
    '体检结果审核医师（兼职）',
    '云溪大学招聘公告（已更正）',
    '【报名延期】云溪大学招聘公告',
  ])('%s names a job', (title) => {
    expect(read(job(title)).kind).toBe('posting');
    expect(read(article(title, NOTICE + WORK)).kind).toBe('posting');
  });

  test.each([
    '监测岗拟聘名单',
    '招聘成绩公告（管理岗）',
    '公开招聘入围面试人员',
    '笔试成绩及面试名单-教师岗',
  ])('%s does not', (title) => {
    expect(read(article(title, NOTICE + WORK)).kind).toBe('other');
  });

  test.each(['从招聘看岗位', '秋季招聘观察：那些消失的岗位', '关于招聘岗位的通知'])(
    '%s over a text with no job is no posting',
    (title) => {
      const essay = paragraphs(
        '城市的街道在秋天变得安静，树叶落满了台阶，行人放慢了脚步，店铺早早点起了灯。\n'.repeat(3),
      );
      expect(read(article(title, essay)).kind).toBe('other');
    },
  );
});

describe('a notice that moves a date', () => {
  test.each([
    '关于延长云溪大学公开招聘报名时间的公告',
    '云溪大学公开招聘报名延期公告',
    '云溪大学招聘更正公告',
  ])('(%s) is a posting when it is the deadline', (title) => {
    const posting = onlyPosting(article(title, '<p>经研究，报名截止时间延长至2027年1月20日。</p>'));
    expect(posting).toMatchObject({ title, deadline: '2027-01-20', postedAt: '2026-11-03' });
  });

  test('is none when it is an exam', () => {
    expect(read(article('云溪大学公开招聘笔试延期公告', '<p>笔试时间推迟至2027年1月20日。</p>')).kind).toBe(
      'other',
    );
  });
});

describe('a description', () => {
  test.each([
    '.TRS_Editor P{margin-top:0px;font-family:宋体;}.TRS_Editor DIV{line-height:1.5}.TRS_Editor TD{}',
    '&lt;!-- @page Section1 {size:595pt 842pt} p.MsoNormal, li.MsoNormal {mso-style-parent:""} --&gt;',
    '#zoom td,<br>#zoom th {<br>font-size: 14px;<br>}',
  ])('leaves out the style rules %s', (rules) => {
    const { description } = onlyPosting(article('云溪大学招聘公告', `<p>${rules}</p>${NOTICE}`));
    expect(description).toBe(onlyPosting(article('云溪大学招聘公告', NOTICE)).description);
  });

  test('keeps other braces', () => {
    const code = '熟悉 JSON，如 {"name": 1}，邮件主题为 {姓名}-{岗位}';
    expect(onlyPosting(job('前端工程师', '', `<p>${code}</p>`)).description).toContain(code);
  });

  test('is cut at the length that an import takes', () => {
    const long = paragraphs(`${'负责订单系统的设计与开发。'.repeat(100)}\n`.repeat(120));
    const positions =
      '<p>一、会计（2名）</p><p>任职要求：本科</p><p>二、出纳（1名）</p><p>任职要求：大专</p>';

    expect(onlyPosting(job('会计', '', long)).description).toHaveLength(100_000);
    const { postings } = read(article('云溪大学招聘公告', long + positions));
    expect(postings.map(({ description }) => description.length)).toEqual([100_000, 100_000]);
  });
});
