import { expect, test } from 'vitest';
import { leaseReader } from '../../crawler/ingest/shared-reader.ts';
import { starterTopic } from '../../lib/topic/starter.ts';
import { describeStore } from '../support/store.ts';

describeStore('a shared reader', (store) => {
  test('stays open until its last lease is released, and the next lease gets a new one', async () => {
    const lease = () => leaseReader(store(), starterTopic(), 0);
    const [crawl, rereading] = [lease(), lease()];
    expect(rereading.reader).toBe(crawl.reader);

    await crawl.release();
    expect(rereading.reader.isClosed).toBe(false);
    await rereading.release();
    expect(rereading.reader.isClosed).toBe(true);

    const next = lease();
    expect(next.reader.isClosed).toBe(false);
    await next.release();
  });
});
