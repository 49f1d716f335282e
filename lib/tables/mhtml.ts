import { buffer } from 'node:stream/consumers';
import { type MimeNode, Splitter, type SplitterChunk } from '@zone-eu/mailsplit';
import { asBuffer } from './container.ts';

/** A page as it was served, with the address that it was saved from. */
export type SavedPage = { body: Buffer; contentType: string; url: string | null };

/**
 * The HTML of a "single file web page": the page itself, and then its frames or sheets. The bytes are left
 * undecoded, since a browser saves a page in its own charset and names that only in the page.
 */
export async function pagesInMhtml(bytes: Uint8Array): Promise<SavedPage[]> {
  const splitter = new Splitter();
  splitter.end(asBuffer(bytes));

  const bodies = new Map<MimeNode, Buffer[]>();
  for await (const chunk of splitter as AsyncIterable<SplitterChunk>) {
    if (chunk.type === 'node' && chunk.contentType === 'text/html') bodies.set(chunk, []);
    else if (chunk.type === 'body') bodies.get(chunk.node)?.push(chunk.value);
  }
  return Promise.all([...bodies].map(([part, pieces]) => pageOf(part, Buffer.concat(pieces))));
}

async function pageOf(part: MimeNode, encoded: Buffer): Promise<SavedPage> {
  const decoder = part.getDecoder();
  decoder.end(encoded);

  const location = URL.parse(part.headers ? part.headers.getFirst('content-location') : '');
  return {
    body: await buffer(decoder),
    contentType: part.charset ? `text/html; charset=${part.charset}` : 'text/html',
    url: location?.protocol.startsWith('http') ? location.href : null,
  };
}
