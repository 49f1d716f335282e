import { once } from 'node:events';
import { createReadStream, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { getPriority } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { meilisearchBinary } from '../../cli/engine/binary.ts';
import { readConfig } from '../../lib/config.ts';
import { makeFolder, removeFolder } from '../support/folders.ts';
import { childrenOf, startInstance, zhisou } from '../support/instance.ts';
import { startMeili } from '../support/meili.ts';

const PATIENTLY = { timeout: 60_000, interval: 100 };

function folder() {
  const path = makeFolder();
  onTestFinished(() => removeFolder(path));
  return path;
}

async function start(settings = {}) {
  const instance = await startInstance(settings);
  onTestFinished(() => instance.stop());
  return instance;
}

async function serve(answer) {
  const server = createServer(answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

async function importJob(instance, title) {
  const file = join(instance.dataDir, 'job.jsonl');
  writeFileSync(file, JSON.stringify({ title }));
  expect(await instance.run('import', file)).toMatchObject({ code: 0 });
}

async function titlesFound(instance, q) {
  const response = await fetch(`${instance.url}/api/search?${new URLSearchParams({ q })}`);
  return (await response.json()).hits.map((hit) => hit.title);
}

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

describe('a running instance', () => {
  test('is healthy once it says that it is ready, and refuses a second start on its data', async () => {
    const instance = await start();
    expect((await fetch(`${instance.url}/api/health`)).status).toBe(200);

    const second = await instance.run('start');
    expect(second.code).toBe(1);
    expect(second.stderr).toBe(
      `zhisou: Zhisou (process ${instance.pid}) is already running on ${instance.dataDir}. Stop it, or set another DATA_DIR.\n`,
    );
  });

  test('restarts each of its parts when it is killed', async () => {
    const instance = await start();
    for (const part of ['meilisearch', 'worker.entry', 'web.entry'])
      process.kill(instance.pidOf(part), 'SIGKILL');

    await importJob(instance, '园艺师');
    await vi.waitFor(
      async () => expect(await titlesFound(instance, '园艺师')).toEqual(['园艺师']),
      PATIENTLY,
    );
  });

  test.each(['SIGTERM', 'SIGKILL'])(
    'leaves nothing behind on %s, and starts again with its data',
    async (signal) => {
      const DATA_DIR = folder();
      const first = await startInstance({ DATA_DIR });
      await importJob(first, '园艺师');
      const children = childrenOf(first.pid).map(({ pid }) => pid);
      expect(children.length).toBeGreaterThanOrEqual(3);

      await first.stop(signal);
      const second = await start({ DATA_DIR });

      expect(await titlesFound(second, '园艺师')).toEqual(['园艺师']);
      await vi.waitFor(() => expect(children.filter(isAlive)).toEqual([]), PATIENTLY);
    },
  );
});

describe('a start that cannot succeed says why in one line', () => {
  test('the port is in use', async () => {
    const port = await serve(() => {});
    expect(await zhisou(['start'], { DATA_DIR: folder(), PORT: String(port) })).toEqual({
      code: 1,
      stdout: '',
      stderr: `zhisou: Port ${port} is in use. Stop the program that has it, or set PORT to another.\n`,
    });
  });

  test('a setting is invalid', async () => {
    const { code, stderr } = await zhisou(['start'], { DATA_DIR: folder(), CRAWL_HOST_DELAY_MS: 'soon' });
    expect([code, stderr]).toEqual([1, 'zhisou: CRAWL_HOST_DELAY_MS: must be a number\n']);
  });

  test('Meilisearch cannot be had', async () => {
    const port = await serve((_, response) => response.writeHead(404).end());
    const home = folder();
    const bare = {
      PATH: home,
      HOME: home,
      XDG_CACHE_HOME: home,
      MEILI_DOWNLOAD_URL: `http://127.0.0.1:${port}`,
    };

    const { code, stderr } = await zhisou(['start'], { DATA_DIR: folder(), ...bare });
    expect(code).toBe(1);
    expect(stderr).toMatch(
      /^zhisou: Could not get Meilisearch \(.*answered 404\)\. Put meilisearch on PATH.*\n$/,
    );
  });

  test('the Meilisearch at MEILI_URL refuses the key', async () => {
    const meili = await startMeili();
    onTestFinished(() => meili.stop());

    const { stderr } = await zhisou(['start'], {
      DATA_DIR: folder(),
      MEILI_URL: meili.url,
      MEILI_MASTER_KEY: 'wrong',
    });
    expect(stderr).toBe(
      `zhisou: Meilisearch at ${meili.url} refuses the key. Set MEILI_MASTER_KEY to its master key.\n`,
    );
  });

  test('the demo’s folder holds other data', async () => {
    const DATA_DIR = folder();
    mkdirSync(join(DATA_DIR, 'demo'));
    writeFileSync(join(DATA_DIR, 'demo', 'zhisou.db'), 'precious');

    const { stderr } = await zhisou(['demo'], { DATA_DIR });
    expect(stderr).toContain("holds data that is not the demo's");
    expect(readFileSync(join(DATA_DIR, 'demo', 'zhisou.db'), 'utf8')).toBe('precious');
  });
});

test('with nothing but Node, Meilisearch is downloaded once and then kept', async () => {
  const binary = await meilisearchBinary(readConfig());
  let downloads = 0;
  const port = await serve((_, response) => {
    downloads++;
    createReadStream(binary).pipe(response);
  });
  const home = folder();
  const bare = {
    PATH: home,
    HOME: home,
    XDG_CACHE_HOME: home,
    MEILI_DOWNLOAD_URL: `http://127.0.0.1:${port}`,
  };

  for (const DATA_DIR of [folder(), folder()]) {
    const { stdout } = await zhisou(['search', '教师', '--json'], { DATA_DIR, ...bare });
    expect(JSON.parse(stdout)).toMatchObject({ total: 0 });
  }
  expect(downloads).toBe(1);
});

test('the worker yields the processor to the web server', async () => {
  const { pid } = await start();
  const priorityOf = (name) => getPriority(childrenOf(pid).find(({ command }) => command.includes(name)).pid);
  expect(priorityOf('worker.entry')).toBeGreaterThan(priorityOf('web.entry'));
});
