import { Readable } from 'node:stream';

const TYPES: Record<string, string> = {
  csv: 'text/csv; charset=utf-8',
  ics: 'text/calendar; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
};

/** A file made for this visitor, which no cache may hand to anyone else. Its bytes are made as they are read. */
export function download(name: string, body: string | AsyncGenerator<Uint8Array>): Response {
  const bytes = Readable.from(body, { objectMode: false });
  return new Response(Readable.toWeb(bytes, { strategy: { highWaterMark: 1 } }) as ReadableStream, {
    headers: {
      'Content-Type': TYPES[name.slice(name.lastIndexOf('.') + 1)] ?? '',
      'Content-Disposition': `attachment; filename="${name}"`,
      'Cache-Control': 'private, no-store',
    },
  });
}
