import type { NextRequest } from 'next/server';
import { create } from 'xmlbuilder';
import type { Posting } from '../../../lib/posting/posting.ts';
import { parseSearchRequest, type SearchRequest } from '../../../lib/search/request.ts';
import { refusal } from '../../_server/refusal.ts';
import { config, searcher } from '../../_server/services.ts';
import { siteIdentity } from '../../_server/site.ts';
import { conditionTexts } from '../_search/conditions.ts';
import { instantOf } from '../_wording/dates.ts';
import { joined, summaryOf } from '../_wording/facts.ts';
import { getWords, type Words } from '../_wording/words.ts';
import { feedHref, postingHref, searchHref } from '../addresses.ts';

/** A reader sees only what is in the feed when it calls, and one crawl may bring hundreds of jobs. */
const ENTRIES = 500;

/** Each position of a notice carries the whole notice. */
const LONGEST_CONTENT = 4000;

type Page = { request: SearchRequest; postings: Posting[]; nextHref?: string };

export async function GET({ nextUrl, headers }: NextRequest): Promise<Response> {
  const site = config().PUBLIC_URL?.replace(/\/$/, '') ?? `${nextUrl.protocol}//${headers.get('host')}`;
  try {
    return new Response(await atomFeed(await readPage(nextUrl.searchParams), site), {
      headers: { 'Content-Type': 'application/atom+xml; charset=utf-8', Vary: 'Accept-Language, Cookie' },
    });
  } catch (error) {
    return refusal(error);
  }
}

async function readPage(params: URLSearchParams): Promise<Page> {
  const asked = parseSearchRequest(params);
  const request: SearchRequest = { ...asked, sort: 'seen', size: params.get('size') ? asked.size : ENTRIES };
  const { total, postings } = await (await searcher()).list(request);
  if (request.page * request.size >= total) return { request, postings };

  const next = new URLSearchParams(params);
  next.set('page', String(request.page + 1));
  return { request, postings, nextHref: `/feed.xml?${next}` };
}

async function atomFeed({ request, postings, nextHref }: Page, site: string): Promise<string> {
  const words = await getWords();
  const siteName = (await siteIdentity()).name;
  const feed = {
    '@xmlns': 'http://www.w3.org/2005/Atom',
    id: site + feedHref(request),
    title: joined([request.q, ...conditionTexts(request, words), siteName]),
    updated: words.now.toISOString(),
    author: { name: siteName },
    link: [
      { '@rel': 'self', '@href': site + feedHref(request) },
      { '@href': site + searchHref({ ...request, page: undefined, size: undefined }) },
      ...(nextHref ? [{ '@rel': 'next', '@href': site + nextHref }] : []),
    ],
    entry: postings.map((posting) => entryOf(posting, site, words)),
  };
  // XML has no way to write most control characters.
  return create({ feed }, { encoding: 'UTF-8', invalidCharReplacement: '' }).end({ pretty: true });
}

function excerptOf(description: string): string {
  return description.length > LONGEST_CONTENT
    ? `${description.slice(0, LONGEST_CONTENT).toWellFormed()}…`
    : description;
}

/** Atom's text constructs are plain text, so no reader takes a posting's words for markup. */
function entryOf(posting: Posting, site: string, words: Words): object {
  return {
    id: `urn:zhisou:posting:${posting.id}`,
    title: posting.title,
    link: { '@href': site + postingHref(posting.id) },
    published: instantOf(posting.postedAt ?? posting.firstSeenAt).toISOString(),
    // Readers order by this, and some skip what is older than their last call.
    updated: instantOf(posting.firstSeenAt).toISOString(),
    summary: summaryOf(posting, words),
    content: excerptOf(posting.description) || summaryOf(posting, words),
  };
}
