import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addTerms, fewestTerms, lastTermFor, ZONES } from '../../lib/search/analysis/terms.ts';
import { atomsOf } from '../../lib/text/atoms.ts';

const termsOf = (text) => addTerms([], ZONES.text, atomsOf(text));
const finds = (indexed, term) => indexed.some((each) => each >= term && each <= lastTermFor(term));
const texts = fc.string({ unit: fc.constantFrom(...'销售经理验的和，会计师设 a1'), maxLength: 30 });

test('the terms that are indexed find just what all of a text’s terms would', () => {
  fc.assert(
    fc.property(texts, texts, (text, query) => {
      const [every, indexed] = [termsOf(text), fewestTerms(termsOf(text))];
      for (const term of [...every, ...termsOf(query)])
        expect(finds(indexed, term)).toBe(every.includes(term));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a pair needs no term of its own where a triple begins with it', () => {
  expect(termsOf('销售经理')).toHaveLength(5);
  expect(fewestTerms(termsOf('销售经理'))).toHaveLength(3);
});
