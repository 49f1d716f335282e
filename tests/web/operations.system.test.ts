import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { startDemoWeb } from '../../cli/demo-web/server.ts';
import { openStore } from '../../lib/store/open.ts';
import { ADMIN_PASSWORD, startInstance } from '../support/instance.ts';

const METRICS_TOKEN = 'only-for-prometheus';
const PATIENTLY = { timeout: 60_000, interval: 50 };

let instance: Awaited<ReturnType<typeof startInstance>>;
beforeAll(async () => {
  instance = await startInstance({ METRICS_TOKEN, LOG_LEVEL: 'info', TRUSTED_PROXIES: '127.0.0.1' });
});
afterAll(() => instance?.stop());

const get = (path: string, headers = {}) => fetch(instance.url + path, { headers });

/** Everything printed but the two lines of the greeting must be JSON. */
const logged = () =>
  instance
    .output()
    .split('\n')
    .slice(0, -1)
    .filter((line) => !/^(Zhisou is ready|Admins sign in)/.test(line))
    .map((line) => JSON.parse(line));

test('each reply has a nonce of its own, which every script carries', async () => {
  const nonces = new Set();
  for (const path of ['/', '/', '/admin/sign-in', '/nowhere']) {
    const page = await get(path, { 'content-security-policy': "script-src 'nonce-chosen'" });
    const scripts = /script-src[^;]+/.exec(page.headers.get('content-security-policy'))[0];
    const nonce = /'nonce-(.+?)'/.exec(scripts)[1];
    const tags = (await page.text()).match(/<script[^>]*>/g);

    expect(scripts).not.toContain('unsafe');
    expect(tags.filter((tag) => !tag.includes(`nonce="${nonce}"`))).toEqual([]);
    nonces.add(nonce);
  }
  expect(nonces.size).toBe(4);
});

test('a seeker’s cookie is Secure, and the host pinned to HTTPS, only behind HTTPS', async () => {
  const marks = async (headers) => {
    const reply = await fetch(`${instance.url}/api/language?to=en`, {
      method: 'POST',
      headers,
      redirect: 'manual',
    });
    return [/; Secure/.test(reply.headers.get('set-cookie')), reply.headers.has('strict-transport-security')];
  };
  expect(await marks({})).toEqual([false, false]);
  expect(await marks({ 'x-forwarded-proto': 'https' })).toEqual([true, true]);
});

test('metrics need their token, and show the crawl, the index, alerts and searches', async () => {
  const web = await startDemoWeb({ hosts: 1, postings: 5, articles: 0 });
  onTestFinished(() => web.close());
  const { fetched } = JSON.parse((await instance.run('crawl', web.seeds[0].url)).stdout);
  for (const q of ['教师', '护士']) await (await get(`/api/search?q=${q}`)).text();

  expect((await get('/metrics', { authorization: 'Bearer guess' })).status).toBe(401);
  const lines = (await (await get('/metrics', { authorization: `Bearer ${METRICS_TOKEN}` })).text()).split(
    '\n',
  );
  expect(lines).toEqual(
    expect.arrayContaining([
      'zhisou_postings 5',
      `zhisou_crawl_fetched_pages ${fetched}`,
      'zhisou_crawl_state{state="finished"} 1',
      'zhisou_index_lag_seconds 0',
      'zhisou_alerts{state="active"} 0',
      'zhisou_http_request_duration_seconds_count{route="/api/search",status="200"} 2',
    ]),
  );
});

test('a request that fails is logged with its route and its error, and nothing of its visitor', async () => {
  const store = await openStore({ DATA_DIR: instance.dataDir });
  const rename = (from, to) =>
    store.write((tx) => tx.$executeRawUnsafe(`ALTER TABLE "${from}" RENAME TO "${to}"`));
  onTestFinished(() => store.close());

  await rename('RateLimit', 'Mislaid');
  const reply = await fetch(`${instance.url}/api/auth/sign-in?note=confidential`, {
    method: 'POST',
    headers: { 'x-forwarded-for': '203.0.113.9' },
    body: new URLSearchParams({ username: 'admin', password: ADMIN_PASSWORD }),
  });
  await rename('Mislaid', 'RateLimit');
  await (await get('/alerts/confidential')).text();

  expect(reply.status).toBe(500);
  await vi.waitFor(() => expect(logged().map(({ route }) => route)).toContain('/alerts/[token]'), PATIENTLY);
  const failed = { name: 'web', level: 'error', method: 'POST', route: '/api/auth/[step]' };
  expect(logged().filter(({ level }) => level === 'error')).toMatchObject([
    { ...failed, err: { message: expect.stringContaining('RateLimit'), stack: expect.any(String) } },
    { ...failed, status: 500 },
  ]);
  expect(instance.output()).not.toMatch(/confidential|203\.0\.113|battery|prometheus/);
});

test('told to stop, it takes no new request but finishes the one in flight', async () => {
  const { port } = new URL(instance.url);
  const unused = connect(port, '127.0.0.1').on('error', () => {});
  onTestFinished(() => void unused.destroy());
  const headers = { 'content-type': 'application/json', expect: '100-continue' };
  const slow = request(`${instance.url}/api/auth/sign-in`, { method: 'POST', headers });
  await once(slow, 'continue');

  const stopped = instance.stop();
  await vi.waitFor(() => expect(get('/api/health')).rejects.toThrow(), PATIENTLY);
  slow.end(JSON.stringify({ username: 'admin', password: ADMIN_PASSWORD }));
  const [response] = await once(slow, 'response');

  expect([response.statusCode, response.headers.connection]).toEqual([200, 'close']);
  await stopped;
});
