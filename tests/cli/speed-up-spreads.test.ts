import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { makeFolder, removeFolder } from '../support/folders.ts';

test('the build puts an empty spread before an opening one, but not in a pattern or a text', () => {
  const folder = makeFolder();
  onTestFinished(() => removeFolder(folder));
  const file = join(folder, 'code.js');
  const untouched = 'const {...b}=a,{c,...d}=a,e="{...a,",f=/{...a,/,g=[...a,1],h={i:1,...a};';
  writeFileSync(file, `${untouched}const j={...a,k:{...a.b}};`);

  execFileSync(process.execPath, ['scripts/speed-up-spreads.js', folder]);
  expect(readFileSync(file, 'utf8')).toBe(`${untouched}const j={...null, ...a,k:{...null, ...a.b}};`);
});
