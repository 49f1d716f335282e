import { expect, onTestFinished, test } from 'vitest';
import { packSource } from '../../lib/crawl/source.ts';
import { readDraft } from '../../lib/posting/read-draft.ts';
import { saveSources } from '../../lib/store/pages/sources.ts';
import { postingsOnPage } from '../../lib/store/postings.ts';
import { amend } from '../../lib/store/sightings/amendments.ts';
import { savePages } from '../../lib/store/sightings/sightings.ts';
import { openTestStore } from '../support/store.ts';

test('a takedown outlives a recrawl when the erased contact was in the title', async () => {
  const store = await openTestStore();
  onTestFinished(() => store.close());
  const url = 'https://board.example/job/1';
  const time = { now: new Date(), lifetimeDays: 90 };
  const draft = { url, title: '打字员 微信 qinglan88', description: '在家可做，日结。电话 13800000000' };
  const page = { url, seedId: null, postings: [readDraft(draft, time.now)] };

  await store.write((tx) => savePages(tx, [page], time));
  const [{ id }] = await postingsOnPage(store, url);
  await store.write((tx) => amend(tx, id, () => ({ takenDown: true, contactErased: true }), time));

  await store.write((tx) => savePages(tx, [page], time));
  expect(await postingsOnPage(store, url)).toEqual([]);
});

test('a later copy of a posting whose contact was erased keeps no page', async () => {
  const store = await openTestStore();
  onTestFinished(() => store.close());
  const time = { now: new Date(), lifetimeDays: 90 };
  const crawl = (url, title) =>
    store.write(async (tx) => {
      const draft = {
        url,
        title,
        company: '青岚科技有限公司',
        description: '在家可做，日结。电话 13800000000',
      };
      await saveSources(tx, [{ url, contentType: null, ...packSource([Buffer.from(draft.description)]) }]);
      await savePages(tx, [{ url, seedId: null, postings: [readDraft(draft, time.now)] }], time);
    });

  await crawl('https://board.example/1', '打字员');
  const [{ id }] = await postingsOnPage(store, 'https://board.example/1');
  await store.write((tx) => amend(tx, id, () => ({ takenDown: true, contactErased: true }), time));
  await crawl('https://mirror.example/1', '打字员');
  await crawl('https://mirror.example/2', '会计');

  expect(await store.db.pageSource.findMany({ select: { url: true } })).toEqual([
    { url: 'https://mirror.example/2' },
  ]);
});
