import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, it, onTestFinished } from 'vitest';
import { until } from '../support/crawler.ts';
import { makeFolder, removeFolder } from '../support/folders.ts';
import { zhisou } from '../support/instance.ts';
import { demoWeb } from './crawling.ts';

describe('zhisou crawl', () => {
  it.each(['SIGINT', 'SIGKILL'])('ends on %s, and the next one stores every posting once', async (signal) => {
    const web = await demoWeb({ hosts: 1, postings: 120, articles: 0 });
    const settings = { DATA_DIR: makeFolder(), CRAWL_ALLOW_PRIVATE: '127.0.0.1', CRAWL_HOST_DELAY_MS: '30' };
    onTestFinished(() => removeFolder(settings.DATA_DIR));
    const env = { ...process.env, ...settings };
    const first = spawn(process.execPath, ['bin/zhisou.js', 'crawl', web.seeds[0].url], {
      env,
      stdio: 'ignore',
    });
    await until(() => web.requests.length > 30);

    first.kill(signal);
    await once(first, 'exit');
    expect(web.requests.length).toBeLessThan(120);

    const { stdout } = await zhisou(['crawl'], { ...settings, CRAWL_HOST_DELAY_MS: '0' });
    expect(JSON.parse(stdout)).toMatchObject({ postings: 120, newPostings: 120, ending: 'exhausted' });
  });
});
