import { lookUpPlace, placeNamesAt } from '../../places/gazetteer.ts';
import { foldField } from './fold.ts';
import { matchesOf } from './matches.ts';
import { branchIn } from './place.ts';

const TITLE_TAG = /[(【[-]([一-龥、/]{2,20})(?=[)】\]-]|$)/g;
const PREAMBLE = /^(?:关于)?(?:20\d\d年?度?(?:[上下]半年)?)?(?:中共)?/;

/** Bodies that serve the place they are named after. A firm named after a place may hire anywhere. */
const LOCAL_BODY =
  /^[^,;]{0,24}?(?:[局厅院校所馆站委办队会部]|[市县区旗]$|政府|中心|[中小]学|幼儿园|街道|事业单位|机关|系统|招[聘录考]|引进)/;

/** The cities that a title sets apart as a tag: `销售经理（合肥）`. */
export function placeTagIn(title: string): string {
  for (const [, tag = ''] of matchesOf(TITLE_TAG, foldField(title))) {
    const names = tag.split(/[、/]/).map(lookUpPlace);
    if (names.every((division) => division?.city && !division.district)) return tag;
  }
  return '';
}

/** The place in the name of a public body or of its notice: its branch's, or `宁波市海曙区` of `宁波市海曙区教育局`. */
export function placeOfPublicBody(name: string): string {
  const text = foldField(name).replace(PREAMBLE, '');
  if (/公司|集团|银行/.test(text)) return '';

  const branch = branchIn(text);
  if (branch || !LOCAL_BODY.test(text)) return branch;

  let end = 0;
  let formalEnd = 0;
  for (let [next] = placeNamesAt(text, end); next; [next] = placeNamesAt(text, end)) {
    end += next.spelling.length;
    if (next.formal) formalEnd = end;
  }
  return text.slice(0, formalEnd);
}
