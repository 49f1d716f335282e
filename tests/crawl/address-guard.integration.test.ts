import { describe, expect, it } from 'vitest';
import { createAddressGuard } from '../../lib/net/address-guard.ts';
import { jobPage } from '../support/crawler.ts';
import { answer, crawlerOf, site } from './crawling.ts';

describe('the address guard', () => {
  it.each([
    '127.0.0.1',
    '10.1.2.3',
    '172.16.0.1',
    '192.168.1.1',
    '169.254.1.1',
    '100.64.0.1',
    '0.0.0.0',
    '224.0.0.1',
    '::',
    '::1',
    'fe80::1',
    'fd00::1',
    '::ffff:10.0.0.1',
    '64:ff9b::a00:1',
    '2002:a00:1::',
  ])('refuses %s', (address) => {
    expect(createAddressGuard([])(address)).toBe(false);
  });

  it('admits public addresses and the listed networks, and no others', () => {
    const admits = createAddressGuard(['10.1.0.0/16', '192.168.1.7', 'fd00::/8']);
    const admitted = ['93.184.1.1', '2400:da00::1', '10.1.9.9', '::ffff:10.1.9.9', '192.168.1.7', 'fd00::5'];
    expect([...admitted, '10.2.0.1', '192.168.1.8', '::1'].filter(admits)).toEqual(admitted);
  });

  it('keeps the crawler off loopback by default, however the address is written', async () => {
    const host = await site({ '/': jobPage('测试工程师') });
    const urls = ['127.0.0.1', 'localhost', '[::ffff:7f00:1]'].map((name) =>
      host.url.replace('127.0.0.1', name),
    );
    const crawler = await crawlerOf(urls, { CRAWL_ALLOW_PRIVATE: '' });
    await crawler.crawl();

    expect(host.requests).toEqual([]);
    for (const url of urls) {
      const reason = expect.stringContaining('CRAWL_ALLOW_PRIVATE');
      expect(await crawler.record(url)).toMatchObject({ outcome: 'address-refused', reason });
    }
  });

  it('refuses a redirect from an allowed address to one that is not', async () => {
    const inner = await site({ '*': jobPage('测试工程师') }, '127.0.0.2');
    const outer = await site({ '/': answer(302, { location: inner.url }) });
    const crawler = await crawlerOf([outer.url]);
    await crawler.crawl();

    expect(inner.requests).toEqual([]);
    expect(await crawler.record(inner.url)).toMatchObject({
      outcome: 'address-refused',
      parentUrl: outer.url,
    });
  });
});
