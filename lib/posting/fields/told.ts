import { matchesOf } from './matches.ts';

// What the sentences of a folded description tell of the job, without a label.

const MAJORS_ASKED = /(?:^|[,;。:\n]|学历|\d[、.)])([一-龥、/ ]{2,80}?)等?(?:相关|相近)专业/;
const MAJORS_REACH = { before: 150, after: 8 };
const PLACE_TOLD =
  /(?:坐标|\bbase ?[在于地]?|(?:工作|办公|上班)(?:地点|地址|室)(?:在|位于|为)|\b(?:position|role|job) is (?:based|located) in) ?:?(?![系轴点变转])([^,;。.\n]{2,24})/i;
const ADDRESS = /(?<![一-龥])(?:公司|单位|门店|店铺|工厂)?地址: ?([^\n]{4,40})/;
const CONTACT_LINE = /(?:联系人|联系方式|咨询|\b[Tt][Ee][Ll]):|电话|手机|热线:|致电|@/g;
const CONTACT_REACH = { label: 8, before: 40, after: 50, mentions: 8 };

export function majorsAskedIn(text: string): string {
  const end = text.search(/相[关近]专业/);
  return end < 0
    ? ''
    : (MAJORS_ASKED.exec(text.slice(Math.max(0, end - MAJORS_REACH.before), end + MAJORS_REACH.after))?.[1] ??
        '');
}

/** Where a sentence puts the job: `坐标杭州`, `the position is based in Shenzhen`. */
export function placeToldIn(text: string): string | undefined {
  return PLACE_TOLD.exec(text)?.[1];
}

/** The employer's own address, which is where the job is when nothing else says so. */
export function addressIn(text: string): string | undefined {
  return ADDRESS.exec(text)?.[1];
}

/** The words around the last few mentions of a contact, since notices end with them. */
export function contactLinesIn(text: string): string {
  const spans: Array<{ start: number; end: number }> = [];
  for (const { 0: mark, index } of matchesOf(CONTACT_LINE, text).slice(-CONTACT_REACH.mentions)) {
    const start = Math.max(0, index - (mark === '@' ? CONTACT_REACH.before : CONTACT_REACH.label));
    const end = index + CONTACT_REACH.after + 1;
    const last = spans.at(-1);
    if (last && start <= last.end) last.end = end;
    else spans.push({ start, end });
  }

  return spans
    .map(({ start, end }) => {
      // Half of a number or an address, cut at either edge, would pass for a whole one.
      const opened = start > 0 ? text.slice(start, end).replace(/^[\w.@+-]+/, '') : text.slice(0, end);
      return `;${end < text.length ? opened.replace(/[\w.@+-]+$/, '') : opened}`;
    })
    .join('');
}
