/** Common surnames, less those that more often start an ordinary word (单位, 项目, 成绩). */
const SURNAMES = `
  王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏
  付傅方邹熊白孟秦邱侯江尹薛闫阎段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严欧莫孔向常汤康易乔赖文施洪辛柯庄温樊葛邢安齐伍庞颜倪聂章鲁岳翟殷
  詹申耿关兰焦俞左柳甘祝包宁尚符舒阮纪梅童凌毕季裴霍涂苗谷盛曲翁冉骆蓝路游靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤穆司卓古吉缪车连芦麦褚娄
  窦戚岑景宫费卜冷晏席卫米柏宗瞿桂佟臧闵苟邬边卞姬仇栾隋刁沙荣巫寇桑郎甄丛仲虞敖巩佘池查麻苑迟邝封谈匡鞠惠荆乐冀郁胥储栗燕楚鄢谌奚粟
  冼蔺侍萧牛赫郜廉伊宣屠杭诸禹狄芮蔚雍盖邸巴宿祖仝亓逯厉戈阚湛揭慕衣鹿岩玉`;
const DOUBLE_SURNAMES = '欧阳|司马|上官|诸葛|皇甫|司徒|令狐|夏侯|慕容|东方|尉迟|端木|申屠';

/** Words that start with a surname: occupations, places, subjects, and the headers and values of forms. */
const NOT_A_NAME = [
  '[一-鿿]{1,3}(?:[员师工机岗类部处室局省市县区州镇乡院系族组]|先生|女士|小姐|经理|主任|主管|同学)',
  '高(?:中|级|职|校|管|铁|温)|金[融额属]|管(?:理|培)|文(?:秘|案|学|科|化|职|字|件|章)|董事长?|安[全装保徽检]|江[苏西]|甘肃|宁[夏波]|吉林|武[汉术]',
  '毕业|任[职务课教]|方[向式法案]|关[系于]|曾用名|[周常任][末一二三四五六日住驻]|周岁|余额|申[请报]|包[吃住装]|符合|许可|严[格禁]|查看|车[间辆补]|房[补产]',
].join('|');

const SURNAME = `(?:${DOUBLE_SURNAMES}|[${SURNAMES.replace(/\s/g, '')}])`;
/** A given name may be starred, or spaced out to the width of a longer one. */
const GIVEN_NAME = '(?:[一-鿿*＊×]{1,2}|[ \u00a0\u3000]{1,3}[一-鿿])';
const TRANSLITERATED = '[一-鿿]{2,6}[·•][一-鿿]{2,8}';

/** The pattern of a person's name, in simplified script, that stands by itself, as in a cell or a list. */
export const NAME = `(?<![一-鿿](?<!考生|同志))(?!(?:${NOT_A_NAME})(?![一-鿿]))(?:${SURNAME}${GIVEN_NAME}|${TRANSLITERATED})(?![一-鿿a-z])`;
