import fc from 'fast-check';
import { expect, test } from 'vitest';
import { closeAll } from './crawling.ts';
import { DAY_MS, dayOf, HOUR_MS, jobSite, movableClock, OUTAGES, REMOVALS, TITLES } from './job-site.ts';

const title = fc.constantFrom(...TITLES);
const event = (kind, parts = {}) => fc.record({ kind: fc.constant(kind), ...parts });

const change = fc.oneof(
  event('down', { how: fc.constantFrom(...Object.keys(OUTAGES)) }),
  event('up'),
  event('remove', { title, how: fc.constantFrom(...Object.keys(REMOVALS)) }),
  event('announce', { title, how: fc.constantFrom(...Object.keys(REMOVALS)) }),
  event('post', { title }),
  event('set deadline', { title, days: fc.constantFrom(-3, 2, 40) }),
  event('wait', { hours: fc.constantFrom(2, 30, 5 * 24, 30 * 24) }),
  event('wrong clock'),
);
const step = fc.record({ changes: fc.array(change, { minLength: 1, maxLength: 3 }), byAdmin: fc.boolean() });

const RUNS = Number(process.env.HISTORIES ?? 10);

test(
  'whatever a site has been through, one Recrawl leaves open exactly the jobs that it lists and that have not expired',
  async () => {
    const moveClock = movableClock();
    const history = fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 5 }), async (steps) => {
      const world = await jobSite();
      const { crawler } = world;
      const deadlines = new Map<string, string>();
      const ids = new Map<string, string>();
      const isUnexpired = (name) => (deadlines.get(name) ?? '9999') >= dayOf(Date.now());
      let downSince = null;

      const apply = {
        down({ how }) {
          world.outage = OUTAGES[how];
          downSince ??= Date.now();
        },
        up() {
          world.outage = null;
        },
        remove: ({ title, how }) => world.set(title, { isListed: false, answers: REMOVALS[how] }),
        announce: ({ title, how }) => world.jobs.has(title) || world.set(title, { answers: REMOVALS[how] }),
        post: ({ title }) => world.set(title, { isListed: true, answers: null }),
        'set deadline'({ title, days }) {
          deadlines.set(title, dayOf(Date.now() + days * DAY_MS));
          world.set(title, { more: `<p>截止日期：${deadlines.get(title)}</p>` });
        },
        wait: ({ hours }) => moveClock(hours * HOUR_MS),
        async 'wrong clock'() {
          moveClock(365 * DAY_MS);
          await crawler.crawl();
          await world.open();
          moveClock(-365 * DAY_MS);
        },
      };

      await crawler.crawl();
      for (const { changes, byAdmin } of steps) {
        for (const each of changes) await apply[each.kind](each);
        const before = await world.open();
        await (byAdmin ? crawler.crawl() : world.scheduledCrawl());

        const isPassing = world.outage && Date.now() - downSince < 20 * DAY_MS;
        if (isPassing) expect(await world.open(), 'an outage closes nothing').toEqual(before);
        for (const { title, id } of await crawler.postings()) {
          expect(id, 'a job keeps its id').toBe(ids.get(title) ?? id);
          ids.set(title, id);
        }
      }

      apply.up();
      await crawler.crawl();
      const offered = [...world.jobs].filter(
        ([name, job]) => job.isListed && !job.answers && isUnexpired(name),
      );
      expect(await world.open()).toEqual(offered.map(([name]) => name).sort());
    });
    await fc.assert(history.afterEach(closeAll), {
      seed: Number(process.env.SEED ?? 2027),
      numRuns: RUNS,
      endOnFailure: true,
    });
  },
  RUNS * 30_000,
);
