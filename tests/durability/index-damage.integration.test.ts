import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { startEngine } from '../../cli/engine/start.ts';
import { readConfig } from '../../lib/config.ts';
import { LIVE_INDEX } from '../../lib/search/engine.ts';
import { connect } from '../../lib/search/index-state.ts';
import { forgetOldTasks } from '../../lib/search/index-upkeep.ts';
import { DEFAULT_REQUEST } from '../../lib/search/request.ts';
import { createSearcher } from '../../lib/search/searcher.ts';
import { quietLog } from '../support/meili.ts';
import { indexed, saveDrafts, startIndexer } from '../support/search.ts';
import { openTestStore } from '../support/store.ts';
import { PATIENTLY } from './outcome.ts';

/** A store with one indexed posting, and a Meilisearch in its data folder. */
async function installation(onFinished) {
  const store = await openTestStore();
  const config = readConfig(store.settings);
  const site = {
    store,
    folder: join(config.DATA_DIR, 'index'),
    engine: undefined,
    async start() {
      const engine = await startEngine(config, quietLog);
      const stopIndexer = startIndexer(store, engine);
      site.engine = engine;
      site.stop = () => stopIndexer().then(engine.stop);
    },
    stop: async () => {},
    total: async () => (await createSearcher(site.engine, store).search(DEFAULT_REQUEST)).total,
    /** Meilisearch's database file for the index, or for its tasks. */
    fileOf(part: 'indexes' | 'tasks') {
      const names = readdirSync(site.folder, { recursive: true });
      const files = names.filter((name) => name.includes(part) && name.endsWith('data.mdb'));
      return join(site.folder, files[0]);
    },
  };
  onFinished(() => site.stop().then(store.close));
  await site.start();
  await saveDrafts(store, [{ title: '护士' }]);
  await indexed(store, site.engine);
  await vi.waitUntil(() => readdirSync(join(site.fileOf('indexes'), '..', '..')).length === 1, PATIENTLY);
  return site;
}

const garble = (file) => writeFileSync(file, randomBytes(statSync(file).size), { flag: 'r+' });

const HARMS = {
  'is deleted': (site) => rmSync(site.folder, { recursive: true }),
  'is garbled': (site) => garble(site.fileOf('indexes')),
  'is cut short': (site) => truncateSync(site.fileOf('indexes'), 9000),
  'has its tasks garbled': (site) => garble(site.fileOf('tasks')),
};

describe.concurrent.each(['running', 'stopped'])('while %s, an index', (state) => {
  test.for(Object.keys(HARMS))('that %s is rebuilt', async (harm, { expect, onTestFinished }) => {
    const site = await installation(onTestFinished);
    if (state === 'stopped') await site.stop();
    HARMS[harm](site);
    if (state === 'stopped') await site.start();

    await saveDrafts(site.store, [{ title: '药师' }]);
    await expect.poll(site.total, PATIENTLY).toBe(2);
  });
});

test('an index that has lost a posting is rebuilt, and another version’s folder is deleted', async ({
  onTestFinished,
}) => {
  const site = await installation(onTestFinished);
  const { postingId } = await site.store.db.sighting.findFirst();
  await connect(site.engine).index(LIVE_INDEX).deleteDocument(postingId).waitTask();
  await site.stop();
  mkdirSync(join(site.folder, '0.9'));

  await site.start();
  await expect.poll(site.total, PATIENTLY).toBe(1);
  expect(readdirSync(site.folder)).not.toContain('0.9');
});

test('Meilisearch forgets our old tasks, and no other program’s', async ({ onTestFinished }) => {
  const site = await installation(onTestFinished);
  const client = connect(site.engine);
  await client.createIndex('theirs').waitTask();
  const countOf = async (uid) =>
    (await client.tasks.getTasks({ indexUids: [uid], types: ['indexCreation', 'documentAdditionOrUpdate'] }))
      .results.length;
  expect(await countOf(LIVE_INDEX)).toBeGreaterThan(0);

  await forgetOldTasks(site.engine, new Date(Date.now() + 48 * 3_600_000));
  await expect.poll(() => countOf(LIVE_INDEX), PATIENTLY).toBe(0);
  expect([await countOf('theirs'), await site.total()]).toEqual([1, 1]);
});
