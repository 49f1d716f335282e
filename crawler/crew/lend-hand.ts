import { randomUUID } from 'node:crypto';
import type { Config } from '../../lib/config.ts';
import { createAddressGuard } from '../../lib/net/address-guard.ts';
import { createGuardedAgent } from '../../lib/net/guarded-agent.ts';
import { converse } from '../../lib/queues/calls.ts';
import type { Channel } from '../../lib/queues/channel.ts';
import type { Tally, Workload } from '../../lib/queues/fleet.ts';
import type { Topic } from '../../lib/topic/topic.ts';
import { AnalysisPool } from '../analysis-pool.ts';
import { type Ask, exchange, type Reply } from '../fetch/exchange.ts';
import { boardAt } from '../platforms/boards.ts';
import type { ReadingTools } from '../read-page.ts';
import { Renderer } from '../render/renderer.ts';
import { readReply } from './hand.ts';
import { type HandFunctions, type LeadFunctions, revivePageFailure } from './protocol.ts';

/** Fetches and reads pages for the lead until the channel closes. It makes no request that the lead has not timed. */
export function lendHand(
  channel: Channel,
  topic: Topic,
  { config, tally, workload }: { config: Config; tally: Tally; workload: Workload },
): void {
  const agent = createGuardedAgent(createAddressGuard(config.CRAWL_ALLOW_PRIVATE));
  const replies = new Map<string, Reply>();

  function redeem(ticket: string): Reply {
    const reply = replies.get(ticket) as Reply;
    replies.delete(ticket);
    return reply;
  }

  async function fetch(ask: Ask): Promise<Reply> {
    const ticket = randomUUID();
    await lead.fetch(ticket, ask);
    return redeem(ticket);
  }

  const tools: ReadingTools = {
    client: { fetch },
    analysts: new AnalysisPool(topic),
    boards: { read: (page, url, html) => boardAt(page, url, html) && lead.readBoard(page, url, html) },
    renderer: new Renderer(config.CHROMIUM_PATH, fetch),
  };

  function counted<Result>(work: Promise<Result>): Promise<Result> {
    workload.pages++;
    return work.finally(() => workload.pages--);
  }

  const functions: HandFunctions = {
    async exchange(ticket, ask): ReturnType<HandFunctions['exchange']> {
      replies.delete(ticket);
      const reply = await counted(exchange(agent, ask, config.CRAWL_TIMEOUT_MS));
      replies.set(ticket, reply);
      return { status: reply.status, headers: reply.headers, size: reply.body.length };
    },
    async read(ticket, call): ReturnType<HandFunctions['read']> {
      const visited = await counted(readReply(call, redeem(ticket), tools, tally));
      return { ...visited, analysers: tools.analysts.size };
    },
  };
  const lead: LeadFunctions = converse<LeadFunctions>(channel, functions, revivePageFailure);

  channel.onClose(
    () => void Promise.allSettled([agent.destroy(), tools.analysts.close(), tools.renderer.close()]),
  );
}
