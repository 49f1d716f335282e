import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:https';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { jobPage, linkPage, page } from '../support/crawler.ts';
import { answer, crawlerOf, site } from './crawling.ts';

const HTML = { 'content-type': 'text/html' };

function streaming(chunk: Buffer, everyMs: number) {
  return (_, response) => {
    response.writeHead(200, HTML);
    const timer = setInterval(() => response.write(chunk), everyMs);
    response.on('close', () => clearInterval(timer));
  };
}

function resetMidway(request, response) {
  response.writeHead(200, { ...HTML, 'content-length': 5000 });
  response.write(jobPage('半截工程师'), () => request.socket.destroy());
}

describe('a page that goes wrong', () => {
  it('is recorded with its cause, and the pages after it are still read', async () => {
    const bomb = gzipSync(Buffer.alloc(100 * 2 ** 20), { level: 1 });
    const faults = {
      '/to-itself': [answer(302, { location: '/to-itself' }), 'redirect-loop'],
      '/to-a-file': [answer(302, { location: 'file:///notes.txt' }), 'http-error'],
      '/endless': [streaming(Buffer.alloc(2 ** 22, 'a'), 5), 'too-large'],
      '/dripping': [streaming(Buffer.from('a'), 100), 'timeout'],
      '/silent': [() => {}, 'timeout'],
      '/bomb': [answer(200, { ...HTML, 'content-encoding': 'gzip' }, bomb), 'too-large'],
      '/not-gzip': [answer(200, { ...HTML, 'content-encoding': 'gzip' }, 'plain text'), 'unreadable'],
      '/announced': [
        (_, response) => response.writeHead(200, { 'content-length': 2 ** 30 }).write('a'),
        'too-large',
      ],
      '/reset': [(request) => request.socket.resetAndDestroy(), 'connection'],
      '/cut-off': [resetMidway, 'connection'],
      '/not-http': [(request) => request.socket.end('hello\r\n\r\n'), 'connection'],
      '/broken': [answer(500), 'http-error'],
      '/empty': [answer(200, HTML), 'unreadable'],
      '/nested': [page('深', '<div>'.repeat(50_000)), 'unreadable'],
      '/picture': [answer(200, { 'content-type': 'image/png' }, 'png'), 'skipped'],
    };
    const paths = [...Object.keys(faults), '/good'];
    const host = await site({
      ...Object.fromEntries(Object.entries(faults).map(([path, [route]]) => [path, route])),
      '/': linkPage('加入我们', Object.fromEntries(paths.map((path) => [path, '测试工程师']))),
      '/good': answer(200, { ...HTML, 'content-encoding': 'br' }, brotliCompressSync(jobPage('测试工程师'))),
    });
    const crawler = await crawlerOf([host.url], { CRAWL_TIMEOUT_MS: '3000' });

    expect(await crawler.crawl()).toMatchObject({ state: 'finished', failed: 14 });
    expect(await crawler.titles()).toEqual(['测试工程师']);
    for (const [path, [, outcome]] of Object.entries(faults)) {
      expect(await crawler.record(host.origin + path), path).toMatchObject({
        outcome,
        reason: expect.any(String),
      });
    }
  });

  it('ends redirects that go round in a circle or on for ever', async () => {
    const host = await site({
      '/a': answer(302, { location: '/b' }),
      '/b': answer(302, { location: '/a' }),
      '/robots.txt': answer(404),
      '*': (request, response) => response.writeHead(302, { location: `${request.url}x` }).end(),
    });
    const crawler = await crawlerOf([`${host.origin}/a`, `${host.origin}/x`]);
    await crawler.crawl();

    expect(await crawler.record(`${host.origin}/b`)).toMatchObject({ outcome: 'redirect-loop' });
    expect(await crawler.record(`${host.origin}/xxxxxx`)).toMatchObject({ outcome: 'redirect-loop' });
    expect(host.requests).toHaveLength(9);
  });

  it('is not fetched from a server whose certificate nobody vouches for', async () => {
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout - -out -';
    const pem = execFileSync('openssl', request.split(' '), { stdio: 'pipe' });
    const server = createServer({ key: pem, cert: pem }, (_, response) =>
      response.end(jobPage('测试工程师')),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    const url = `https://127.0.0.1:${server.address().port}/`;
    const crawler = await crawlerOf([url]);
    await crawler.crawl();

    expect(await crawler.record(url)).toMatchObject({ outcome: 'certificate' });
  });

  it('costs no job when a site turns the crawler away for a while', async () => {
    const links = Array.from({ length: 80 }, (_, index) => [`/job/${index}`, '测试工程师']);
    const host = await site({ '/': linkPage('加入我们', Object.fromEntries(links)), '*': answer(403) });
    const crawler = await crawlerOf([host.url]);
    expect((await crawler.crawl()).failed).toBeLessThan(40);

    host.routes['*'] = (request, response) =>
      response.end(jobPage(`测试工程师（${request.url.slice(5)}组）`));
    expect(await crawler.crawl()).toMatchObject({ postings: 80 });
  });

  it('does not hold up the postings of another host', async () => {
    let release = () => {};
    const stuck = await site({ '/': (_, response) => (release = () => response.end(jobPage('产品经理'))) });
    const quick = await site({
      '/': linkPage('青岚科技', { '/a': '服务大厅' }),
      '/a': linkPage('服务大厅', { '/job/1': '测试工程师' }),
      '/job/1': (_, response) => response.end(jobPage('测试工程师'), release),
    });
    const crawler = await crawlerOf([stuck.url, quick.url]);
    await crawler.crawl();

    expect(await crawler.titles()).toEqual(['产品经理', '测试工程师']);
  });
});
