/** Fictional people. Their numbers have the right shape, and wrong check digits. */
export const PEOPLE = [
  ['王青禾', '330106199003071230', '13800005501'],
  ['欧阳白鹭', '11010519881120002X', '13900005502'],
  ['李 溪', '440305200101153331', '15800005503'],
] as const;

export const ROSTER: string[][] = [
  ['序号', '姓名', '身份证号', '手机'],
  ...PEOPLE.map((person, at) => [String(at + 1), ...person]),
];

export function table(rows: string[][]): string {
  const cells = (row: string[]): string => row.map((cell) => `<td><p>${cell}</p></td>`).join('\n');
  return `<table>${rows.map((row) => `<tr>${cells(row)}</tr>`).join('\n')}</table>`;
}

/** Those of the people's names and numbers that a text, or any value, still holds. */
export function leaksIn(value: unknown): string[] {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return PEOPLE.flat().filter((detail) => text.includes(detail));
}
