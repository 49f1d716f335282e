import { expect, onTestFinished, test } from 'vitest';
import { sendSeekers } from '../../bench/web/seekers.ts';
import { startDemoWeb } from '../../cli/demo-web/server.ts';
import { startInstance } from '../support/instance.ts';

test('fifty seekers who never rest see no error during a crawl at full speed', {
  timeout: 300_000,
}, async () => {
  const [web, instance] = await Promise.all([startDemoWeb({ hosts: 10, postings: 600 }), startInstance()]);
  onTestFinished(() => Promise.all([web.close(), instance.stop()]));

  const crawl = instance.run('crawl', ...web.seeds.map(({ url }) => url));
  const { times, faults } = await sendSeekers(instance.url, { seekers: 50, pauseMs: 0, until: crawl });

  expect(faults).toEqual([]);
  expect(times['posting page'].length).toBeGreaterThan(0);
  expect(JSON.parse((await crawl).stdout).postings).toBeGreaterThan(550);
  expect(instance.output()).not.toMatch(/"level":"(error|fatal)"/);
});
