import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { readDraft } from '../../lib/posting/read-draft.ts';
import { LIVE_INDEX } from '../../lib/search/engine.ts';
import { connect, isIndexCurrent, requestReindex } from '../../lib/search/indexing/state.ts';
import { IndexWriter } from '../../lib/search/indexing/writer.ts';
import { DEFAULT_REQUEST } from '../../lib/search/request.ts';
import { SearchUnavailableError } from '../../lib/search/result.ts';
import { createSearcher } from '../../lib/search/searcher.ts';
import { backlog } from '../../lib/store/outbox.ts';
import { saveVocabularyText } from '../../lib/store/search/vocabulary.ts';
import { removePages, saveImported, savePages } from '../../lib/store/source-postings/source-postings.ts';
import { startMeili } from '../support/meili.ts';
import { eventually, indexed, NOW, saveDrafts, startIndexer } from '../support/search.ts';
import { openTestStore, type TestStore } from '../support/store.ts';

let store: TestStore;
let engine: Awaited<ReturnType<typeof startMeili>>;
let stopIndexer: () => Promise<void>;

beforeEach(async () => {
  [store, engine] = await Promise.all([openTestStore(), startMeili()]);
  stopIndexer = startIndexer(store, engine);
  await saveDrafts(store, [{ title: '护士' }]);
  await indexed(store, engine);
});
afterEach(async () => {
  await stopIndexer();
  await Promise.all([store.close(), engine.stop()]);
});

const search = (q, from = store) => createSearcher(engine, from).search({ ...DEFAULT_REQUEST, q });
const total = async (q, from = store) => (await search(q, from)).total;

test('the index follows a page as it is stored, changed and removed', async () => {
  const url = 'https://jobs.example/1';
  const save = (description) => {
    const page = { url, seedId: null, postings: [readDraft({ title: '钳工', url, description }, NOW)] };
    return store.write((tx) => savePages(tx, [page], { now: NOW, lifetimeDays: 90 }));
  };

  await save('白班');
  await eventually(() => total('钳工 白班')).toBe(1);
  await save('夜班');
  await eventually(() => total('钳工 夜班')).toBe(1);
  expect(await total('白班')).toBe(0);
  await store.write((tx) => removePages(tx, [url]));
  await eventually(() => total('钳工')).toBe(0);
});

test('changes wait in the outbox while Meilisearch is out of reach, and arrive when it is back', async () => {
  let refusals = 0;
  let isDown = true;
  const gate = createServer((incoming, reply) => {
    if (isDown) {
      refusals++;
      return incoming.socket.destroy();
    }
    const { method, headers } = incoming;
    incoming.pipe(
      request(engine.url + incoming.url, { method, headers }, (answer) => {
        answer.pipe(reply.writeHead(answer.statusCode, answer.headers));
      }),
    );
  }).listen(0, '127.0.0.1');
  await once(gate, 'listening');
  const gated = { url: `http://127.0.0.1:${gate.address().port}`, key: engine.key };

  await stopIndexer();
  await saveDrafts(store, [{ title: '药师' }]);
  stopIndexer = startIndexer(store, gated);
  await eventually(() => refusals).toBeGreaterThan(1);

  expect((await backlog(store, 'index')).size).toBe(1);
  expect(await createSearcher(gated, store).ready()).toBe(false);
  await expect(createSearcher(gated, store).search(DEFAULT_REQUEST)).rejects.toThrow(SearchUnavailableError);

  isDown = false;
  await eventually(() => total('药师')).toBe(1);
  await stopIndexer();
  gate.close().closeAllConnections();
});

test('odd characters and long values in one posting hold nothing up', async () => {
  const odd = {
    ...readDraft({ title: '铣工' }, NOW),
    company: '\ud800\0',
    site: `\udc00${'长'.repeat(900)}`,
  };
  await store.write((tx) => saveImported(tx, [{ ...odd, title: '铣工\ud83d' }], NOW));

  await eventually(() => total('铣工')).toBe(1);
});

test('an import that goes on while Meilisearch is busy is indexed whole', async () => {
  for (let batch = 0; batch < 4; batch++) {
    const rows = Array.from({ length: 1000 }, (_, row) => ({ title: '磨工', company: `${batch}厂${row}` }));
    await saveDrafts(store, rows);
  }

  await indexed(store, engine);
  expect(await total('磨工')).toBe(4000);
});

test('postings too long for one request are all indexed', async () => {
  const characters = Array.from({ length: 12_000 }, (_, at) => String.fromCharCode(0x4e00 + at));
  const description = characters.join('');
  await saveDrafts(
    store,
    Array.from({ length: 30 }, (_, row) => ({ title: '讲师', company: `学院${row}`, description })),
  );

  await indexed(store, engine);
  expect(await total('讲师')).toBe(30);
});

test('a writer that runs far ahead of Meilisearch waits for it, and so learns of a failure', async () => {
  const writer = new IndexWriter(engine, new AbortController().signal);
  const sendMany = async () => {
    await writer.put('scratch', '{"id": "not an id"}');
    for (let n = 0; n < 400; n++) await writer.put('other', JSON.stringify({ id: n }));
  };
  await expect(sendMany()).rejects.toThrow(/documentAdditionOrUpdate task failed/);
});

test('an index that was deleted is built again', async () => {
  await connect(engine).deleteIndex(LIVE_INDEX).waitTask();

  await indexed(store, engine);
  expect(await total('护士')).toBe(1);
});

test("another database's index is replaced", async () => {
  await stopIndexer();
  const other = await openTestStore();
  await saveDrafts(other, [{ title: '厨师' }]);
  expect(await isIndexCurrent(other, engine)).toBe(false);

  stopIndexer = startIndexer(other, engine);
  await indexed(other, engine);
  expect([await total('', other), await total('厨师', other)]).toEqual([1, 1]);
  await stopIndexer();
  await other.close();
});

test('searches go on during a rebuild, which keeps what is stored meanwhile and leaves one index', async () => {
  await requestReindex(store);
  let added = 0;
  while (!(await isIndexCurrent(store, engine))) {
    expect(await total('护士')).toBe(1);
    await saveDrafts(store, [{ title: '焊工', company: `船厂${added++}` }]);
  }

  await indexed(store, engine);
  expect(await total('焊工')).toBe(added);
  await eventually(async () => (await connect(engine).getRawIndexes()).total).toBe(1);
});

test('a new synonym applies to a running searcher, with no rebuild', async () => {
  const searcher = createSearcher(engine, store);
  const found = async () => (await searcher.search({ ...DEFAULT_REQUEST, q: '白衣天使' })).total;
  expect(await found()).toBe(0);

  await saveVocabularyText(store, { synonyms: '白衣天使，护士' });
  expect(await isIndexCurrent(store, engine)).toBe(true);
  await eventually(found).toBe(1);
});

test('a new lexicon word changes where titles are cut', async () => {
  await saveDrafts(store, [
    { title: '汽车载重测试', postedAt: '2027-03-01' },
    { title: '车载测试', postedAt: '2027-01-01' },
  ]);
  await indexed(store, engine);
  const titles = async () => (await search('车载')).hits.map(({ title }) => title);
  expect(await titles()).toEqual(['车载测试', '汽车载重测试']);

  await saveVocabularyText(store, { lexicon: '汽车载 重测试' });
  await indexed(store, engine);
  expect(await titles()).toEqual(['汽车载重测试', '车载测试']);
});
