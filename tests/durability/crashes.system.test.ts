import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { Dice } from '../../cli/demo-web/dice.ts';
import { type DemoWeb, startDemoWeb } from '../../cli/demo-web/server.ts';
import { latestCrawl } from '../../lib/store/crawls.ts';
import { openStore } from '../../lib/store/open.ts';
import { makeFolder, removeFolder } from '../support/folders.ts';
import { startInstance } from '../support/instance.ts';
import { beginCrawl, outcomeOf, PATIENTLY } from './outcome.ts';

const VICTIMS = ['worker.entry', 'meilisearch', 'supervisor'];

const dice = new Dice(Number(process.env.CRASH_SEED ?? 1));

/** Each is so far through the crawl's requests, and a little later, which may be while they are stored or indexed. */
const CRASHES = Array.from({ length: 20 }, (_, index) => ({
  victim: VICTIMS[index % VICTIMS.length],
  percent: 5 * index + dice.between(0, 4),
  delayMs: dice.between(0, 150),
}));

let web: DemoWeb;
let undisturbed: Awaited<ReturnType<typeof crawl>>;

async function crawl(crash?: (typeof CRASHES)[number]) {
  const DATA_DIR = makeFolder();
  let instance = await startInstance({ DATA_DIR });
  const store = await openStore({ DATA_DIR });
  try {
    const pid = crash?.victim === 'supervisor' ? instance.pid : instance.pidOf(crash?.victim);
    web.requests.length = 0;
    await beginCrawl(store, web.seeds);

    if (crash) {
      const requests = (crash.percent / 100) * undisturbed.requests;
      const isDue = async () => web.requests.length >= requests || (await latestCrawl(store)).finishedAt;
      await vi.waitUntil(isDue, { ...PATIENTLY, interval: 2 });
      await sleep(crash.delayMs);
      process.kill(pid, 'SIGKILL');
    }
    if (crash?.victim === 'supervisor') {
      await instance.stop();
      instance = await startInstance({ DATA_DIR });
    }
    return { ...(await outcomeOf(store, DATA_DIR)), requests: web.requests.length, log: instance.output() };
  } finally {
    await Promise.all([instance.stop(), store.close()]);
    removeFolder(DATA_DIR);
  }
}

beforeAll(async () => {
  web = await startDemoWeb({ hosts: 4, postings: 160, articles: 120 });
  undisturbed = await crawl();
});
afterAll(() => web.close());

test('an undisturbed crawl finds every job', () => {
  const found = undisturbed.postings.flatMap(({ sources }) => sources);
  expect(found.sort()).toEqual(
    web
      .postings()
      .map(({ url }) => url)
      .sort(),
  );
});

test.each(CRASHES)('killing $victim at $percent% of a crawl loses nothing', async (crash) => {
  const { state, postings, documents, documentsDue, log } = await crawl(crash);

  expect(state).toBe('finished');
  expect(postings).toEqual(undisturbed.postings);
  expect(documents).toEqual(documentsDue);
  // The outbox has to be enough, without the checks that would rebuild the index.
  expect(log).not.toMatch(/disagrees|damaged/);
});
