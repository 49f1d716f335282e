import type { PageRecord } from '../../lib/crawl/page-record.ts';
import type { Tally } from '../../lib/queues/fleet.ts';
import type { Supply } from '../analysis-pool.ts';
import type { Ask, Reply } from '../fetch/exchange.ts';
import { conditions } from '../fetch/validators.ts';
import { failedReading, type Reading, type ReadingTools, readPage } from '../read-page.ts';

/** A waiting page, and the addresses that redirected to it. */
export type Call = { page: PageRecord; redirectedFrom: string[] };

export type Visited = { reading: Reading; bytes: number };

export type Fetching = {
  /** Settles when the host has answered or failed, and may be asked again. */
  answered: Promise<unknown>;
  /** Null if the hand was lost first, so that nothing is known of the page. It never rejects. */
  visited: Promise<Visited | null>;
};

/** A process that fetches and reads pages for a crawl: this one, or another worker. */
export type Hand = {
  /** How many hosts it visits at once. */
  readonly slots: number;
  /** False while it has too much to read, is leaving, or is lost. */
  readonly hasRoom: boolean;
  readonly supply: Supply;
  readonly analysers: number;
  fetch(call: Call): Fetching;
};

/** A page or an image that this many workers were lost over may be what kills them. */
export const MOST_LOSSES = 3;

export function askFor({ page }: Call): Ask {
  return { url: page.address ?? page.url, headers: conditions(page) };
}

export function unanswered(error: unknown): Visited {
  return { reading: failedReading(error), bytes: 0 };
}

export async function readReply(
  call: Call,
  reply: Reply,
  tools: ReadingTools,
  tally: Tally,
): Promise<Visited> {
  const reading = await readPage(call.page, reply, call.redirectedFrom, tools).catch(failedReading);
  tally.pages++;
  return { reading, bytes: reply.bytes + (reading.extraBytes ?? 0) };
}

export function ownHand(slots: number, tools: ReadingTools, tally: Tally): Hand {
  const { client, analysts } = tools;
  return {
    slots,
    get hasRoom(): boolean {
      return !analysts.isFull;
    },
    get supply(): Supply {
      return analysts.supply;
    },
    get analysers(): number {
      return analysts.size;
    },
    fetch(call): Fetching {
      const answered = client.fetch(askFor(call));
      return {
        answered,
        visited: answered.then((reply) => readReply(call, reply, tools, tally), unanswered),
      };
    },
  };
}
