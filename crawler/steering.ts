import type { Bounds } from '../lib/crawl/blocks.ts';
import { type HostRule, readBounds, readHostRules } from '../lib/store/host-rules.ts';
import { readTopic } from '../lib/store/keywords.ts';
import { listSeeds, type Seed } from '../lib/store/seeds.ts';
import type { Store } from '../lib/store/store.ts';
import type { Topic } from '../lib/topic/topic.ts';

/** Everything that admins have said about what to crawl. */
export type Steering = Bounds & {
  seeds: Seed[];
  topic: Topic;
  hostRules: Map<string, HostRule>;
};

export async function readSteering(store: Store): Promise<Steering> {
  return {
    seeds: await listSeeds(store),
    topic: await readTopic(store.db),
    hostRules: await readHostRules(store.db),
    ...(await readBounds(store.db)),
  };
}
