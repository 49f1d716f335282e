import { readFileSync } from 'node:fs';
import type * as Addon from '@node-rs/jieba';
import { InputError } from '../errors/input-error.ts';
import { packageRequire } from '../machine/package-files.ts';

const OBSTACLE =
  "jieba's binary for this machine is not installed. Install Zhisou again, with its optional packages.";

let addon: typeof Addon | null | undefined;

function findAddon(): typeof Addon | null {
  try {
    if (addon === undefined) addon = packageRequire()('@node-rs/jieba') as typeof Addon;
  } catch {
    addon = null;
  }
  return addon;
}

/** Why jieba cannot be used, with the cure, or null if it can. Loads no dictionary. */
export function jiebaObstacle(): string | null {
  return findAddon() ? null : OBSTACLE;
}

/** A line a word: the word, its frequency and its part of speech. It is there even where the binary is not. */
export function jiebaDictionary(): Buffer {
  return readFileSync(packageRequire().resolve('@node-rs/jieba/dict.txt'));
}

/** The dictionary's longest word. */
const LONGEST_WORD = 16;

/** Every character of the dictionary's words, but for a few Latin ones, takes this many bytes. */
const BYTES_A_CHARACTER = 3;
const [SPACE, LINE_END] = [0x20, 0x0a];

function withoutLongerThan(longestWord: number, dictionary: Buffer): Buffer {
  let size = 0;
  for (let start = 0, end = 0; start < dictionary.length; start = end) {
    end = dictionary.indexOf(LINE_END, start) + 1 || dictionary.length;
    const wordBytes = dictionary.indexOf(SPACE, start) - start;
    if (wordBytes > longestWord * BYTES_A_CHARACTER) continue;
    dictionary.copyWithin(size, start, end);
    size += end - start;
  }
  return dictionary.subarray(0, size);
}

/** jieba, with its own dictionary and these words, up to a length. Throws `InputError` if it cannot be used. */
export function jiebaWith(words: readonly string[], frequency: number, longestWord = Infinity): Addon.Jieba {
  const { Jieba } = findAddon() ?? {};
  if (!Jieba) throw new InputError(`${OBSTACLE} Or use the mm engine.`);

  const dictionary = jiebaDictionary();
  const jieba = Jieba.withDict(
    longestWord < LONGEST_WORD ? withoutLongerThan(longestWord, dictionary) : dictionary,
  );
  const added = words.filter(({ length }) => length <= longestWord).map((word) => `${word} ${frequency} n\n`);
  jieba.loadDict(Buffer.from(added.join('')));
  return jieba;
}
