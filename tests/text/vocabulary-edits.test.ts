import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseLexicon } from '../../lib/text/vocabulary.ts';
import { mergeEdits } from '../../lib/text/vocabulary-edits.ts';

test('two admins’ changes to one line of the lexicon both hold', () => {
  const texts = {
    shown: '# 茶 业\n茶艺 花艺 陶艺\n',
    edited: '# 茶 业\n茶艺 花艺 陶艺 园艺\n',
    stored: '# 茶 业\n茶艺 陶艺 木艺\n',
  };
  expect(mergeEdits('lexicon', texts)).toBe('# 茶 业\n茶艺 陶艺 园艺\n木艺\n');
});

test('synonyms are merged line by line', () => {
  const texts = {
    shown: '茶师, 茶艺师\n花匠, 园丁',
    edited: '茶师, 茶艺师\n花匠, 园丁\nhr, 人事',
    stored: '花匠, 园丁, 园艺师',
  };
  expect(mergeEdits('synonyms', texts)).toBe('hr, 人事\n花匠, 园丁, 园艺师\n');
});

test('a word is in the merged lexicon as whoever changed it left it', () => {
  const all = ['茶艺', '花艺', '陶艺', '园艺', '木艺'];
  const words = fc.shuffledSubarray(all);
  const separator = fc.constantFrom(' ', '\n', '、', ', ');
  const holds = fc.property(words, words, words, separator, (shown, edited, stored, between) => {
    const texts = { shown: shown.join(between), edited: edited.join(between), stored: stored.join(between) };
    const expected = all.filter((word) =>
      (edited.includes(word) === shown.includes(word) ? stored : edited).includes(word),
    );
    expect(parseLexicon(mergeEdits('lexicon', texts)).sort()).toEqual(expected.sort());
  });
  fc.assert(holds, { seed: 1 });
});
