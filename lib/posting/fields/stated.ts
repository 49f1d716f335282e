import { type DraftField, labelEnding } from '../labels.ts';

export type Stated = Partial<Record<DraftField, string>>;

const LABEL_REACH = 8;
const VALUE_REACH = 150;
const VALUE = /^\s*([^\n。;]*)/;

/** On a page that lost its line breaks, a value runs into the next heading: `计算机三、工作时间:`. */
const NEXT_LABEL =
  /(?:[ ,][^ ,:\d]{2,8}|(?:[一二三四五六七八九十\d][、.])?[一-龥]{4})(?<!本科|[硕博]士|研究生|专业):.*$/;

/** A two-character label is often the end of another phrase (面试地点), so it must stand alone. */
const SHORT_LABEL = 2;

/** The first value that a folded description gives under each label: `工作地点：合肥`. */
export function labelledIn(text: string): Stated {
  const stated: Stated = {};

  for (let colon = text.indexOf(':'); colon >= 0; colon = text.indexOf(':', colon + 1)) {
    const before = text.slice(Math.max(0, colon - LABEL_REACH), colon);
    const label = labelEnding(before);
    if (!label || label.field === 'description' || stated[label.field]) continue;
    if (label.spelling.length === SHORT_LABEL && /[一-龥]...?$/.test(before.slice(-SHORT_LABEL - 1)))
      continue;
    // A bare 地点 is as often that of an interview or a talk.
    if (label.spelling === '地点') continue;

    const value = VALUE.exec(text.slice(colon + 1, colon + 1 + VALUE_REACH))?.[1] ?? '';
    stated[label.field] = value.replace(NEXT_LABEL, '');
  }
  return stated;
}
