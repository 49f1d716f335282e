import { mkdirSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { checkFiles, saveChecksums } from '../../cli/engine/checksums.ts';
import { databasePath } from '../../cli/engine/folder.ts';
import { makeFolder, removeFolder } from '../support/folders.ts';

/** The file is sparse, so it takes no room. */
async function stoppedIndexOf30GB() {
  const folder = makeFolder();
  onTestFinished(() => removeFolder(folder));
  mkdirSync(databasePath(folder));
  const file = join(databasePath(folder), 'data.mdb');
  writeFileSync(file, '护士');
  truncateSync(file, 30 * 2 ** 30);
  utimesSync(file, 1, 1);
  await saveChecksums(folder, {});
  return { folder, file };
}

test('an index too large to be summed is kept if nothing has written to it', async () => {
  const { folder } = await stoppedIndexOf30GB();
  expect(await checkFiles(folder)).toEqual({
    verdict: 'sound',
    checksums: { 'data.mdb': { state: expect.any(String) } },
  });
});

test('it is in doubt once written to, and damaged once cut short', async () => {
  const { folder, file } = await stoppedIndexOf30GB();
  writeFileSync(file, '互市', { flag: 'r+' });
  expect((await checkFiles(folder)).verdict).toBe('unchecked');

  truncateSync(file, 9000);
  expect(await checkFiles(folder)).toEqual({ verdict: 'damaged', file: 'data.mdb' });
});
