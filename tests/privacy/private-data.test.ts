import { expect, test } from 'vitest';
import { readDraft } from '../../lib/posting/read-draft.ts';

test('an ID number that a notice quotes is masked', () => {
  const draft = { title: '会计', description: '考生(身份证号 110101199003070011)请注意' };
  expect(readDraft(draft, new Date()).description).toBe('考生(身份证号 ***)请注意');
});
