import { decodeText } from '../../../lib/text/encoding.ts';
import type { Resource } from '../analysis.ts';
import { flatten } from './flatten.ts';
import { checkSize, treeWithinLimits } from './limits.ts';
import type { Page } from './page.ts';

/** Throws an `InputError` for a page past a limit. */
export function parsePage(resource: Pick<Resource, 'body' | 'contentType'>): Page {
  return parseHtml(decodePage(resource));
}

export function decodePage({ body, contentType }: Pick<Resource, 'body' | 'contentType'>): string {
  checkSize(body);
  return decodeText(body, contentType);
}

export function parseHtml(html: string): Page {
  return flatten(treeWithinLimits(html));
}
