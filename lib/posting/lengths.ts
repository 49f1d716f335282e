/** Characters. The reader cuts a description here and an import refuses a longer one, so every export can be imported. */
export const LONGEST_DESCRIPTION = 100_000;

/** A text's start, never ending in half of a character. */
export function cutTo(length: number, text: string): string {
  return text.length > length ? text.slice(0, length).replace(/[\ud800-\udbff]$/, '') : text;
}
