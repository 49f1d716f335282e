import { foldField } from './fold.ts';

/** Patterns, each with the value that it shows, the strongest first. */
export type Marks<Value> = ReadonlyArray<[RegExp, Value]>;

export function firstMarked<Value>(marks: Marks<Value>, written: string): Value | null {
  return markOf(marks, foldField(written));
}

export function markOf<Value>(marks: Marks<Value>, text: string): Value | null {
  return marks.find(([mark]) => mark.test(text))?.[1] ?? null;
}
