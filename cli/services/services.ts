import { setMaxListeners } from 'node:events';
import type { Cluster } from '../../lib/cluster/cluster.ts';
import type { Config } from '../../lib/config.ts';
import { messageOf } from '../../lib/errors/input-error.ts';
import type { Log } from '../../lib/log.ts';
import { hasAlertWork } from '../../lib/store/alerts/news.ts';
import { isRedacted, PUBLIC_PARTS } from '../../lib/store/privacy/redaction.ts';
import { tidyStore } from '../../lib/store/retention/tidy.ts';
import { closeExpired } from '../../lib/store/source-postings/closing.ts';
import type { Store } from '../../lib/store/store.ts';
import { HOUR_MS, MINUTE_MS } from '../../lib/units.ts';
import { repeat, waitFor } from '../../lib/wait.ts';
import { lackOfRoomToRebuild } from '../engine/folder.ts';
import type { Engine } from '../engine/start.ts';
import { localAddress } from '../process/port.ts';
import { reportOnDisk, whileRoom } from './while-room.ts';

export type ServiceContext = {
  config: Config;
  store: Store;
  engine: Engine;
  cluster: Cluster;
  log: Log;
  signal: AbortSignal;
};

const CLOSING_INTERVAL_MS = 30_000;
const TIDYING_INTERVAL_MS = HOUR_MS;
const REDACTING_INTERVAL_MS = 60_000;
const SIGN_UP_POLL_MS = 1000;

type Work = (context: ServiceContext) => Promise<void>;

/** A chore that fails is logged, and tried again at its next turn. */
function every(everyMs: number, chore: Work): Work {
  return (context) =>
    repeat(() => chore(context), {
      signal: context.signal,
      everyMs,
      onError: (error) => context.log.warn(`A chore will be tried again: ${messageOf(error)}`),
    });
}

/** Until someone signs up, the alerts' code is not loaded. None goes out before the postings are redacted. */
async function serveAlerts(context: ServiceContext): Promise<void> {
  const { config, store, signal } = context;
  const maySend = async (): Promise<boolean> =>
    (await hasAlertWork(store)) && isRedacted(store, PUBLIC_PARTS);
  const waiting = { signal, everyMs: SIGN_UP_POLL_MS, on: store.changes, longestMs: MINUTE_MS };
  if (!(await waitFor(maySend, waiting)) || signal.aborted) return;

  const siteUrl = config.PUBLIC_URL ?? localAddress(config.HOST, config.PORT);
  await (await import('../../lib/alerts/serve.ts')).serveAlerts({ ...context, siteUrl });
}

async function redactOnce({ store, signal }: ServiceContext): Promise<void> {
  if (!(await isRedacted(store)))
    await (await import('../../crawler/ingest/redact-store.ts')).redactStore(store, signal);
}

/** The background work, which one worker does at a time. Each service runs until the signal, and loads its code only when it is asked for. */
const SERVICES = {
  close: every(CLOSING_INTERVAL_MS, ({ config, store }) =>
    closeExpired(store, new Date(), config.NOTICE_LIFETIME_DAYS),
  ),
  tidy: every(TIDYING_INTERVAL_MS, ({ store, signal }) => tidyStore(store, new Date(), signal)),
  redact: every(REDACTING_INTERVAL_MS, redactOnce),
  disk: reportOnDisk,
  index: async (context): Promise<void> =>
    (await import('../../lib/search/indexing/indexer.ts')).runIndexer({
      ...context,
      lackOfRoom: () => lackOfRoomToRebuild(context.config.DATA_DIR),
    }),
  // A message that is sent but cannot be noted as sent would be sent again and again.
  alerts: whileRoom(serveAlerts),
  crawl: whileRoom<ServiceContext>(async (context) =>
    (await import('../../crawler/crawl/serve.ts')).serveCrawls(context),
  ),
  reread: whileRoom<ServiceContext>(async (context) =>
    (await import('../../crawler/ingest/reread.ts')).serveRereading(context),
  ),
  discover: async (context): Promise<void> =>
    (await import('../../crawler/discover/serve.ts')).serveDiscoveries(context),
  calls: async (context): Promise<void> =>
    (await import('../../crawler/worker-calls/serve.ts')).serveWorkerCalls(context),
} satisfies Record<string, Work>;

export type Service = keyof typeof SERVICES;

export const ALL_SERVICES = Object.keys(SERVICES) as Service[];

/** Resolves when all have wound down after the signal; rejects as soon as one fails. */
export async function runServices(services: Service[], context: ServiceContext): Promise<void> {
  // Every service waits on this signal, and Node takes more than ten listeners for a leak.
  setMaxListeners(0, context.signal);
  await Promise.all(services.map((service) => SERVICES[service](context)));
}
