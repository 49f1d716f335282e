import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readConfig } from '../../lib/config.ts';
import { InputError } from '../../lib/errors/input-error.ts';
import { requestCrawl } from '../../lib/store/crawls/crawls.ts';
import { type ListSettings, saveList } from '../../lib/store/lists/lists.ts';
import { openStore } from '../../lib/store/open.ts';
import { addSeeds } from '../../lib/store/settings/seeds.ts';
import { addExampleJobs } from '../demo-web/example-jobs.ts';
import { serveNotices } from '../demo-web/notice-site.ts';
import { servePosters } from '../demo-web/poster-site.ts';
import { serveResults } from '../demo-web/search-engine.ts';
import { startDemoWeb } from '../demo-web/server.ts';
import { LOCK_FILE, lockDataDirOrRefuse } from '../owner/lock.ts';
import { assumeOwnership } from '../owner/ownership.ts';
import { supervise } from '../supervisor.ts';

const MARK = 'this-is-the-demo.txt';

const EXAMPLE_LIST: ListSettings = {
  name: '计算机学院每周精选',
  search: '',
  majors: ['计算机科学与技术', '软件工程'],
  degrees: ['本科', '硕士'],
};

const SEEDED_SITES = 8;
const SITES_TO_DISCOVER = 2;
const POSTINGS_PER_RESULT = 8;

/** Slow enough to watch on the dashboard. */
const HOST_DELAY_MS = '100';

/** Each demo starts afresh, since its sites get new ports. Only a folder that a demo made is emptied. */
function empty(folder: string): void {
  const entries = readdirSync(folder).filter((name) => name !== LOCK_FILE);
  if (entries.length > 0 && !entries.includes(MARK)) {
    throw new InputError(`${folder} holds data that is not the demo's. Move it, or set another DATA_DIR.`);
  }
  writeFileSync(join(folder, MARK), 'Everything here is deleted when the demo next starts.\n');
  for (const name of entries.filter((entry) => entry !== MARK))
    rmSync(join(folder, name), { recursive: true });
}

export async function demo(): Promise<void> {
  const folder = join(readConfig().DATA_DIR, 'demo');
  const unlock = lockDataDirOrRefuse(folder);
  empty(folder);

  const web = await startDemoWeb({ hosts: SEEDED_SITES + SITES_TO_DISCOVER });
  addExampleJobs(web);
  const seeds = [...web.seeds.slice(0, SEEDED_SITES), await servePosters(), await serveNotices()];
  const undiscovered = web.postings().filter(({ url }) => !seeds.some((seed) => url.startsWith(seed.url)));
  const environment = {
    CRAWL_HOST_DELAY_MS: HOST_DELAY_MS,
    ...process.env,
    DATA_DIR: folder,
    CRAWL_ALLOW_PRIVATE: '127.0.0.1/32',
    // The demo stays on this machine, and its fictional jobs out of a real installation's servers.
    DATABASE_URL: '',
    REDIS_URL: '',
    MEILI_URL: '',
    SMTP_URL: '',
    CRAWL_PROXY: '',
    BAIDU_URL: await serveResults(undiscovered.filter((_, index) => index % POSTINGS_PER_RESULT === 0)),
    BAIDU_DELAY_MS: HOST_DELAY_MS,
    BAIDU_API_KEY: '',
    SEARXNG_URL: '',
  };

  try {
    await supervise({
      environment,
      parts: ['web', 'worker'],
      open: (config, log) => assumeOwnership(config, unlock, log),
      prepare: async (config) => {
        const store = await openStore(config);
        await store.write((tx) => addSeeds(tx, seeds));
        await store.write((tx) => saveList(tx, EXAMPLE_LIST));
        await requestCrawl(store);
        await store.close();
        console.error(`Crawling ${seeds.length} fictional sites on this machine into ${folder}`);
      },
    });
  } finally {
    await web.close();
  }
}
