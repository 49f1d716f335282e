import type { IncomingMessage } from 'node:http';
import ipaddr from 'ipaddr.js';
import proxyAddress from 'proxy-addr';

/** The web server sets it on every request, over anything that the client sent. */
export const CLIENT_HEADER = 'x-zhisou-client';

const FORWARDING_HEADERS = [
  'x-forwarded-for',
  'x-forwarded-proto',
  'x-forwarded-host',
  'x-real-ip',
  'forwarded',
  'via',
];

const NEARBY_RANGES = ['loopback', 'private', 'uniqueLocal'];

/** A provider commonly gives one subscriber this whole network. */
const IPV6_SUBSCRIBER_BITS = 56;

/**
 * Names who sent a request: an IPv4 address or an IPv6 network. X-Forwarded-For is read from its end, and
 * only as far back as trusted proxies wrote it.
 */
export function createClientReader(trustedProxies: string[]): (request: IncomingMessage) => string {
  const isTrusted = proxyAddress.compile(trustedProxies);
  return (request) => {
    // A socket that has closed has no address.
    const hop = proxyAddress.all(request, isTrusted).findLast((text) => text && ipaddr.isValid(text));
    if (!hop) return '';

    const address = ipaddr.process(hop);
    if (address.kind() === 'ipv4' || address.range() === 'loopback') return address.toString();
    const bare = ipaddr.fromByteArray(address.toByteArray());
    return ipaddr.IPv6.networkAddressFromCIDR(`${bare}/${IPV6_SUBSCRIBER_BITS}`).toString();
  };
}

export function isForwarded({ headers }: IncomingMessage): boolean {
  return FORWARDING_HEADERS.some((name) => headers[name]);
}

export function isListed(address: string, trustedProxies: string[]): boolean {
  return proxyAddress.compile(trustedProxies)(address, 0);
}

/** The address that forwarded a request, if it is on this machine or its network. Any stranger can claim to be a proxy. */
export function nearbyProxyOf(request: IncomingMessage): string | undefined {
  const { remoteAddress } = request.socket;
  if (!remoteAddress || !isForwarded(request)) return undefined;

  const address = ipaddr.process(remoteAddress);
  return NEARBY_RANGES.includes(address.range()) ? address.toString() : undefined;
}

export function clientOf(headers: Pick<Headers, 'get'>): string {
  return headers.get(CLIENT_HEADER) ?? '';
}
