const SIGNATURES = {
  zip: '504b0304',
  ole: 'd0cf11e0',
  pdf: '25504446',
  gzip: '1f8b',
  rar: '52617221',
  '7z': '377abcaf',
} as const;

/** How the kinds of text begin. Many systems export one of them under the name .xls. */
const OPENINGS = {
  'xml-spreadsheet': /^<(?!html|!doctype html).*<(?:\w+:)?Workbook\s|^<(?:\w+:)?Workbook\s/is,
  html: /^<(?:[?!]|(?:html|head|body|meta|title|link|style|script|table|div|center|form|h\d|p)[\s>])/i,
  mhtml: /^(?=[\w-]+:)(?=(?:.*\n)?mime-version:)(?:.*\n)?content-type:\s*(?:multipart\/related|text\/html)/is,
} as const;
const OPENING_BYTES = 2048;

/** A byte order mark, blank lines, and the other half of each character of UTF-16. */
const FILLER = /^[\s\0\xef\xbb\xbf\xfe\xff]+|\0/g;

/** `zip` holds .xlsx and .docx, or other files; `ole` holds .xls and .doc. */
export type Container = keyof typeof SIGNATURES | keyof typeof OPENINGS;

/** What a file's first bytes say that it is. Names and content types are too often wrong. */
export function containerOf(bytes: Uint8Array): Container | null {
  const opening = asBuffer(bytes).subarray(0, OPENING_BYTES);
  const signature = opening.toString('hex', 0, 4);
  const text = opening.toString('latin1').replace(FILLER, '');

  const [kind] =
    Object.entries(SIGNATURES).find(([, start]) => signature.startsWith(start)) ??
    Object.entries(OPENINGS).find(([, start]) => start.test(text)) ??
    [];
  return (kind as Container | undefined) ?? null;
}

/** The same memory as a Buffer. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}
