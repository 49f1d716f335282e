import { randomUUID } from 'node:crypto';
import { createServer, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { request } from 'undici';
import { inject } from 'vitest';
import { listen } from '../../cli/demo-web/loopback.ts';
import { createLog } from '../../lib/log.ts';
import { INDEX_PREFIX } from '../../lib/search/engine.ts';

export const quietLog = createLog('test', 'silent');

const EVERY_INDEX = '/indexes?limit=10000';

/** Where an index's name begins in an address or a request's body: after `/indexes/`, or with our prefix. */
const INDEX_NAME = new RegExp(`(?<=^/indexes/)|(?=${INDEX_PREFIX})`, 'g');

/**
 * Indexes of one's own on the tier's Meilisearch, at an address where it looks empty. Zhisou's indexes have
 * fixed names, so a proxy there adds a tag to them. After `stop` nothing answers.
 */
export async function startMeili() {
  const shared = inject('meilisearch');
  const tag = `${randomUUID()}_`;

  async function ask(
    method: string,
    path: string,
    body = '',
    headers = { authorization: `Bearer ${shared.key}` },
  ) {
    const reply = await request(shared.url + path, { method, headers, body: body || undefined });
    return { status: reply.statusCode, body: await reply.body.text() };
  }

  function ownAmong(listing: string) {
    return JSON.parse(listing).results.filter(({ uid }) => uid.startsWith(tag));
  }

  async function relay(incoming: IncomingMessage) {
    const { method, url, headers } = incoming;
    const isListing = method === 'GET' && url.split('?')[0] === '/indexes';
    const path = isListing ? EVERY_INDEX : url.replace(INDEX_NAME, tag);
    const sent = (await text(incoming)).replace(INDEX_NAME, tag);
    const passed = { authorization: headers.authorization ?? '', 'content-type': headers['content-type'] };
    const { status, body } = await ask(method, path, sent, passed);
    if (!isListing || status !== 200) return { status, body };

    const results = ownAmong(body);
    return { status, body: JSON.stringify({ results, total: results.length }) };
  }

  const proxy = createServer({ keepAliveTimeout: 0 }, (incoming, response) =>
    relay(incoming).then(
      ({ status, body }) =>
        response.writeHead(status, { 'content-type': 'application/json' }).end(body.replaceAll(tag, '')),
      () => response.destroy(),
    ),
  );

  return {
    url: await listen(proxy),
    key: shared.key,
    async stop() {
      proxy.close().closeAllConnections();
      const { body } = await ask('GET', EVERY_INDEX);
      for (const { uid } of ownAmong(body)) await ask('DELETE', `/indexes/${uid}`);
    },
  };
}
