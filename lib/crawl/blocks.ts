import { siteOf } from './tenant.ts';

/**
 * A pattern is a host, which covers its subdomains and, unless it names one, every port. A path may
 * follow: it covers the addresses that start with it, and `*` stands for anything.
 */
type Block = { pattern: string; host: string; pieces: string[] };

function toBlock(pattern: string): Block {
  const [host = ''] = pattern.split('/');
  return { pattern, host, pieces: (host === '*' ? pattern : pattern.slice(host.length)).split('*') };
}

function coversHost(host: string, url: URL): boolean {
  const actual = /:\d+$/.test(host) ? url.host : url.hostname.replace(/\.$/, '');
  return host === '*' || actual === host || actual.endsWith(`.${host}`);
}

function coversPath([start = '', ...pieces]: string[], path: string): boolean {
  if (!path.startsWith(start)) return false;
  let from = start.length;
  return pieces.every((piece) => {
    const at = path.indexOf(piece, from);
    from = at + piece.length;
    return at >= 0;
  });
}

/** @returns a function that gives the pattern that blocks an address, or `null` */
export function blockMatcher(patterns: string[]): (address: string) => string | null {
  const blocks = patterns.map(toBlock);
  return (address) => {
    const url = blocks.length > 0 ? URL.parse(address) : null;
    if (!url) return null;
    const path = url.pathname + url.search + url.hash;
    return (
      blocks.find(({ host, pieces }) => coversHost(host, url) && coversPath(pieces, path))?.pattern ?? null
    );
  };
}

/** What admins have put out of bounds. */
export type Bounds = { blocks: string[]; rejectedSites: string[] };

/** @returns a function that gives the pattern or the rejected site that bars an address, or `null` */
export function boundsMatcher({ blocks, rejectedSites }: Bounds): (address: string) => string | null {
  const blockOn = blockMatcher(blocks);
  const rejected = new Set(rejectedSites);
  return (address) => {
    const site = rejected.size > 0 && URL.canParse(address) ? siteOf(address) : '';
    return rejected.has(site) ? site : blockOn(address);
  };
}
