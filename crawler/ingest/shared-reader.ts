import type { Store } from '../../lib/store/store.ts';
import type { Topic } from '../../lib/topic/topic.ts';
import { ReaderPool } from './reader-pool.ts';

/** The last to release the pool closes it. */
export type ReaderLease = { reader: ReaderPool; release(): Promise<void> };

const pools = new WeakMap<Store, { reader: ReaderPool; leases: number }>();

/** A crawl and a re-reading read in the same threads: each thread takes 100 MB, and seconds to warm up. */
export function leaseReader(store: Store, topic: Topic, minThreads?: number): ReaderLease {
  const pool = pools.get(store) ?? { reader: new ReaderPool(topic, { store, minThreads }), leases: 0 };
  pools.set(store, pool);
  pool.leases++;
  pool.reader.setTopic(topic);

  async function release(): Promise<void> {
    if (--pool.leases > 0) return;
    pools.delete(store);
    await pool.reader.close();
  }
  return { reader: pool.reader, release };
}
