import { isAscii, isUtf8 } from 'node:buffer';
import { decodeBuffer, getEncoding } from 'encoding-sniffer';
import type * as Jschardet from 'jschardet';
import { InputError } from '../errors/input-error.ts';
import { packageRequire } from '../machine/package-files.ts';
import { asBuffer } from '../tables/container.ts';

/** What a text may be in, whatever it declares: the detector's names, and the Encoding Standard's. */
const USUAL: Readonly<Record<string, string>> = { 'utf-8': 'utf-8', gb18030: 'gb18030', big5hkscs: 'big5' };

/**
 * Western text is a candidate too, or `We’re` would pass for GBK. It fits any bytes, damaged Chinese among them,
 * so a text is read that way only if it declares it.
 */
const CANDIDATES = [...Object.keys(USUAL), 'ascii', 'cp1252'];

/** Sites put long comments and scripts ahead of the `<meta>` that names their charset. */
const DECLARED_WITHIN_BYTES = 4096;
/** About a hundred Chinese characters, which leave no doubt. The detector takes longer with each. */
const SAMPLE_BYTES = 256;
/** Kept after any other byte: the end of a character, or of a Western word. */
const ASCII_KEPT = 3;
const LAST_ASCII = 0x7f;

/**
 * The Encoding Standard's name for the encoding of these bytes. The detector decides, since what a text declares is
 * often missing or stale. A text that fits none of its candidates keeps the one declared, by a byte order mark,
 * a header or a `<meta>`; the default is UTF-8.
 * @throws InputError if it declares a charset that cannot be read
 */
export function encodingOf(bytes: Uint8Array, contentType: string | null = null): string {
  // The detector would say the same, after a sixth of a page's reading time spent on guessing its language.
  if (isUtf8(bytes) && !isAscii(bytes)) return 'utf-8';

  const declared = getEncoding(bytes, {
    transportLayerEncodingLabel: /charset=["']?([\w-]+)/i.exec(contentType ?? '')?.[1],
    defaultEncoding: 'utf-8',
    maxBytes: DECLARED_WITHIN_BYTES,
  }).toLowerCase();

  const { chardet }: typeof Jschardet = packageRequire()('jschardet');
  try {
    const options = { includeEncodings: [...CANDIDATES, declared], compatNames: false };
    return USUAL[chardet.detect(sampleOf(bytes), options).encoding ?? ''] ?? declared;
  } catch (cause) {
    throw new InputError('the text declares a charset that browsers no longer read', { cause });
  }
}

/** The text of a whole file or page. As in a browser, a broken character becomes U+FFFD. */
export function decodeText(bytes: Uint8Array, contentType: string | null = null): string {
  return decodeBuffer(asBuffer(bytes), { userEncoding: encodingOf(bytes, contentType) });
}

/** ASCII reads alike in every candidate. Left in, the markup of a page would slow the detector and outvote its words. */
function sampleOf(bytes: Uint8Array): Uint8Array {
  const sample = new Uint8Array(SAMPLE_BYTES);
  let size = 0;
  let asciiRun = 0;
  for (let at = 0; at < bytes.length && size < SAMPLE_BYTES; at++) {
    const byte = bytes[at] ?? 0;
    asciiRun = byte > LAST_ASCII ? 0 : asciiRun + 1;
    if (asciiRun <= ASCII_KEPT) sample[size++] = byte;
  }
  return sample.subarray(0, size);
}
