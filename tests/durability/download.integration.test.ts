import { hash } from 'node:crypto';
import { createServer, type RequestListener } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listen } from '../../cli/demo-web/loopback.ts';
import { downloadRelease } from '../../cli/engine/download.ts';
import { readConfig } from '../../lib/config.ts';
import { MEGABYTE } from '../../lib/units.ts';
import { makeFolder, removeFolder } from '../support/folders.ts';

const PROGRAM = Buffer.alloc(2 * MEGABYTE, '\x7fELF');
const SHA256 = hash('sha256', PROGRAM);

const sendProgram: RequestListener = (_, response) => response.end(PROGRAM);

/** @returns what was printed */
async function download(answer: RequestListener, MEILI_SHA256?: string): Promise<string> {
  const [server, folder] = [createServer(answer), makeFolder()];
  const printers = [vi.spyOn(process.stderr, 'write'), vi.spyOn(console, 'error')];
  for (const printer of printers) printer.mockImplementation(() => true);
  onTestFinished(() => {
    vi.restoreAllMocks();
    server.close().closeAllConnections();
    removeFolder(folder);
  });

  const config = readConfig({ MEILI_DOWNLOAD_URL: await listen(server), MEILI_SHA256 });
  await downloadRelease(config, join(folder, 'meilisearch'));
  return printers.flatMap((printer) => printer.mock.calls).join('');
}

test('a download shows its progress, and says that it was not verified', async () => {
  const printed = await download(sendProgram);
  expect(printed).toContain('Downloading Meilisearch: 2 of 2 MB');
  expect(printed).toMatch(new RegExp(`not verified.*${SHA256}.*MEILI_SHA256`));
});

test('with MEILI_SHA256, only that file is taken', async () => {
  expect(await download(sendProgram, SHA256.toUpperCase())).not.toContain('not verified');
  await expect(download(sendProgram, '0'.repeat(64))).rejects.toThrow(`${SHA256}, which is not MEILI_SHA256`);
});

test('a page in the program’s place, or half of the program, is refused', async () => {
  await expect(download((_, response) => response.end('<h1>请先登录</h1>'))).rejects.toThrow('not a program');

  const sendHalf: RequestListener = (_, response) => {
    response.writeHead(200, { 'content-length': PROGRAM.length });
    response.write(PROGRAM.subarray(0, MEGABYTE), () => response.destroy());
  };
  await expect(download(sendHalf)).rejects.toThrow('broke off');
});
