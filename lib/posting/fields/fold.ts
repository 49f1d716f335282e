import { toSimplified } from '../../text/normalise.ts';

const FULL_WIDTH = /[！-～∶﹕﹣−]/g;
const LOOK_ALIKES: Readonly<Record<string, string>> = { '∶': ':', '﹕': ':', '﹣': '-', '−': '-' };
const FULL_WIDTH_OFFSET = 0xfee0;

/**
 * The form that the parsers' patterns are written for: simplified script, with ASCII digits, letters and
 * punctuation. Each character keeps its index, so a match can be quoted from the source's own words.
 */
export function fold(text: string): string {
  const simplified = toSimplified(text);
  if (simplified.search(FULL_WIDTH) < 0) return simplified;

  return simplified.replace(
    FULL_WIDTH,
    (character) => LOOK_ALIKES[character] ?? String.fromCharCode(character.charCodeAt(0) - FULL_WIDTH_OFFSET),
  );
}

/** A field is a phrase or a few sentences. Reading no further bounds the work on any input. */
const LONGEST_FIELD = 600;

/** A field's value, folded, with each run of white space as one space. */
export function foldField(text: string): string {
  const folded = fold(text.slice(0, LONGEST_FIELD));
  return /\s/.test(folded) ? folded.replace(/\s+/g, ' ').trim() : folded;
}
