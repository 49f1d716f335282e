import type { Config } from '../lib/config.ts';
import { messageOf } from '../lib/input-error.ts';
import type { Log } from '../lib/log.ts';
import { pause } from '../lib/pause.ts';
import type { Fleet } from '../lib/queues/fleet.ts';
import { hasAlertWork } from '../lib/store/alerts/news.ts';
import { isRedacted, PUBLIC_PARTS } from '../lib/store/privacy/redaction.ts';
import { tidyStore } from '../lib/store/retention/tidy.ts';
import { closeExpired } from '../lib/store/sightings/closing.ts';
import type { Store } from '../lib/store/store.ts';
import { HOUR_MS } from '../lib/units.ts';
import type { Engine } from './engine/start.ts';
import { runIndexerThread } from './indexer-thread.ts';
import { localAddress } from './process/port.ts';
import { reportOnDisk, whileRoom } from './while-room.ts';

export type DutyContext = {
  config: Config;
  store: Store;
  engine: Engine;
  fleet: Fleet;
  log: Log;
  signal: AbortSignal;
};

const CLOSING_INTERVAL_MS = 30_000;
const TIDYING_INTERVAL_MS = HOUR_MS;
const REDACTING_INTERVAL_MS = 60_000;
const SIGN_UP_POLL_MS = 1000;

type Work = (context: DutyContext) => Promise<void>;

/** A chore that fails is logged, and tried again at its next turn. */
function every(intervalMs: number, chore: Work): Work {
  return async (context) => {
    const { log, signal } = context;
    while (!signal.aborted) {
      await chore(context).catch((error: unknown) => {
        if (!signal.aborted) log.warn(`A chore will be tried again: ${messageOf(error)}`);
      });
      await pause(intervalMs, signal);
    }
  };
}

/** Until someone signs up, alerts cost one small query a second. None goes out before the postings are redacted. */
async function serveAlerts(context: DutyContext): Promise<void> {
  const { config, store, signal } = context;
  const maySend = async (): Promise<boolean> =>
    (await hasAlertWork(store)) && isRedacted(store, PUBLIC_PARTS);
  while (!signal.aborted && !(await maySend())) await pause(SIGN_UP_POLL_MS, signal);
  if (signal.aborted) return;

  const siteUrl = config.PUBLIC_URL ?? localAddress(config.HOST, config.PORT);
  await (await import('../lib/alerts/serve.ts')).serveAlerts({ ...context, siteUrl });
}

async function redactOnce({ store, signal }: DutyContext): Promise<void> {
  if (!(await isRedacted(store)))
    await (await import('../crawler/privacy/redact-store.ts')).redactStore(store, signal);
}

/** The background work, which one worker does at a time. Each duty runs until the signal, and loads its code only when it is asked for. */
const DUTIES = {
  close: every(CLOSING_INTERVAL_MS, ({ config, store }) =>
    closeExpired(store, new Date(), config.NOTICE_LIFETIME_DAYS),
  ),
  tidy: every(TIDYING_INTERVAL_MS, ({ store, signal }) => tidyStore(store, new Date(), signal)),
  redact: every(REDACTING_INTERVAL_MS, redactOnce),
  disk: reportOnDisk,
  index: runIndexerThread,
  // A message that is sent but cannot be noted as sent would be sent again and again.
  alerts: whileRoom(serveAlerts),
  crawl: whileRoom<DutyContext>(async (context) =>
    (await import('../crawler/serve.ts')).serveCrawls(context),
  ),
  discover: async (context): Promise<void> =>
    (await import('../crawler/discover/serve.ts')).serveDiscoveries(context),
  errands: async (context): Promise<void> =>
    (await import('../crawler/errands/serve.ts')).serveErrands(context),
} satisfies Record<string, Work>;

export type Duty = keyof typeof DUTIES;

export const ALL_DUTIES = Object.keys(DUTIES) as Duty[];

/** Resolves when all have wound down after the signal; rejects as soon as one fails. */
export async function runDuties(duties: Duty[], context: DutyContext): Promise<void> {
  await Promise.all(duties.map((duty) => DUTIES[duty](context)));
}
