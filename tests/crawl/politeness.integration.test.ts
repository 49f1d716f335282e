import { describe, expect, it } from 'vitest';
import { jobPage, linkPage } from '../support/crawler.ts';
import { answer, crawlerOf, site } from './crawling.ts';

const jobs = () => ({
  '/': linkPage('加入我们', { '/job/1': '测试工程师', '/private/2': '产品经理' }),
  '/job/1': jobPage('测试工程师'),
  '/private/2': jobPage('产品经理'),
});

/** Timers may fire a millisecond or two early. */
const SLACK_MS = 5;

function shortestGap({ requests }) {
  return Math.min(...requests.slice(1).map(({ at }, index) => at - requests[index].at)) + SLACK_MS;
}

describe('the crawler as a guest', () => {
  it('names itself, and obeys the rules that robots.txt has for that name', async () => {
    const robots =
      'User-agent: *\nDisallow: /\n\nUser-agent: ZhisouBot\nDisallow: /private/\nCrawl-delay: 0.2';
    const host = await site({ ...jobs(), '/robots.txt': robots });
    const crawler = await crawlerOf([host.url]);
    await crawler.crawl();

    expect(host.paths()).toEqual(['/robots.txt', '/', '/job/1', '/sitemap.xml']);
    expect(host.requests[0].headers['user-agent']).toContain('ZhisouBot');
    expect(shortestGap(host)).toBeGreaterThanOrEqual(200);
  });

  it('leaves the set delay between requests to a host, from one crawl to the next too', async () => {
    const host = await site(jobs());
    const crawler = await crawlerOf([host.url], { CRAWL_HOST_DELAY_MS: '300' });
    await crawler.crawl();
    await crawler.crawl({ maxPages: 1 });

    expect(shortestGap(host)).toBeGreaterThanOrEqual(300);
  });

  it('sends a host one request at a time', async () => {
    const open = { now: 0, most: 0 };
    const links = Array.from({ length: 20 }, (_, index) => [`/job/${index}`, '测试工程师']);
    const host = await site({
      '/': linkPage('加入我们', Object.fromEntries(links)),
      '*': (request, response) => {
        open.most = Math.max(open.most, ++open.now);
        setTimeout(() => {
          open.now--;
          response.end(jobPage(`测试工程师（${request.url.slice(5)}组）`));
        }, 10);
      },
    });
    expect(await (await crawlerOf([host.url])).crawl()).toMatchObject({ postings: 20 });
    expect(open.most).toBe(1);
  });

  it('crawls nothing while robots.txt gives a server error, and tries again in the next crawl', async () => {
    const host = await site({ ...jobs(), '/robots.txt': answer(500) });
    const crawler = await crawlerOf([host.url]);
    await crawler.crawl();
    expect(new Set(host.paths())).toEqual(new Set(['/robots.txt']));
    expect(await crawler.record(host.url)).toMatchObject({ outcome: 'robots-unavailable' });

    host.routes['/robots.txt'] = answer(403);
    expect(await crawler.crawl()).toMatchObject({ postings: 2 });
  });

  it('goes on with a site over http after a link to it over https has failed', async () => {
    const host = await site(jobs());
    const secure = `${host.origin.replace('http', 'https')}/job/0`;
    const links = { [secure]: '运维工程师', '/job/1': '测试工程师', '/job/2': '产品经理' };
    Object.assign(host.routes, { '/': linkPage('加入我们', links), '/job/2': jobPage('产品经理') });
    const crawler = await crawlerOf([host.url]);

    expect(await crawler.crawl()).toMatchObject({ postings: 2, failed: 0 });
    expect(await crawler.record(secure)).toMatchObject({
      outcome: 'redirected',
      reason: `${host.origin}/job/0`,
    });
  });

  it('waits as long as a 429 asks, and then gets the page', async () => {
    const host = await site({
      '/': (request, response) => {
        host.routes['/'] = jobPage('测试工程师');
        answer(429, { 'retry-after': '2' })(request, response);
      },
    });
    expect(await (await crawlerOf([host.url])).crawl()).toMatchObject({ postings: 1, failed: 0 });
    expect(shortestGap({ requests: host.requests.slice(1, 3) })).toBeGreaterThanOrEqual(2000);
  });

  it('leaves a host that asks for an hour to a later crawl', async () => {
    const host = await site({ ...jobs(), '/job/1': answer(429, { 'retry-after': '3600' }) });
    const crawler = await crawlerOf([host.url]);
    await crawler.crawl();

    expect(host.paths()).toEqual(['/robots.txt', '/', '/job/1']);
    expect(await crawler.record(`${host.origin}/job/1`)).toMatchObject({ outcome: 'rate-limited' });
    expect(await crawler.record(`${host.origin}/private/2`)).toMatchObject({
      state: 'postponed',
      outcome: null,
    });
  });
});
