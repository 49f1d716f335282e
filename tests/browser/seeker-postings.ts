const DAY_MS = 86_400_000;
const CHINA_OFFSET_MS = 8 * 3_600_000;

/** The day in China, so many days from now. */
export function day(offset: number) {
  return new Date(Date.now() + CHINA_OFFSET_MS + offset * DAY_MS).toISOString().slice(0, 10);
}

export const ANALYST = {
  title: '数据分析师',
  company: '青屿数据科技有限公司',
  location: '杭州-滨江区',
  salary: '9千-1.3万·14薪',
  education: '本科',
  experience: '1-3年',
  jobType: '全职',
  postedAt: day(-1),
  deadline: day(5),
  contact: '0571-00000000 hr@qingyu.example',
  description: '岗位职责：\n1. 搭建经营报表，跟踪门店的每周指标。\n2. 与业务同事一起解读实验结果。',
  url: 'https://jobs.qingyu.example/1',
};

/** Text that looks like markup, a script, a formula and a calendar line, in tags that an import leaves alone. */
export const ODD = {
  title: '=1+1 调香师 <marquee>急聘</marquee> & ]]>',
  company: '@"栖霞"香料 <marquee>工坊 100%/#?',
  location: '昆明',
  deadline: `${day(3)} 17:00`,
  description: '</script><script>document.title = "ran"\n<marquee>\u0008\r\nEND:VEVENT',
  url: 'javascript:document.title="ran"',
};

const BUYERS = Array.from({ length: 25 }, (_, number) => ({
  title: `采购专员（${number + 1}号仓）`,
  company: `禾丰${number + 1}号贸易有限公司`,
  location: number < 15 ? '合肥' : '成都',
  salary: `${4000 + number * 500}元/月`,
  education: number % 5 === 0 ? '本科' : '大专',
  postedAt: day(-number - 2),
  url: `https://board.example/buyer/${number}`,
}));

export const POSTINGS = [
  ANALYST,
  ODD,
  ...BUYERS,
  {
    title: '急聘软件工程师',
    company: ANALYST.company,
    location: '杭州',
    salary: '18-30万/年',
    postedAt: day(-3),
  },
  {
    title: '高级数据分析师',
    company: '澄川信息有限公司',
    location: '杭州',
    salary: '面议',
    postedAt: day(-4),
  },
  {
    title: '仓库管理员',
    company: '澄川信息有限公司',
    location: '杭州',
    postedAt: day(-40),
    deadline: day(-10),
  },
  {
    title: '打字员',
    company: '远帆文化工作室',
    location: '武汉',
    description: '在家办公，入职需缴纳押金300元。',
  },
  {
    title: '管理培训生',
    company: '砺行机械集团',
    location: '天津',
    talkTime: `${day(2)} 14:30`,
    talkVenue: '东区报告厅',
  },
];
