import { boundsMatcher } from '../../lib/crawl/blocks.ts';
import type { Answer, Question } from '../../lib/errands/errands.ts';
import { findPages } from '../../lib/store/pages/pages.ts';
import { findStoredPages } from '../../lib/store/pages/sources.ts';
import type { Study } from '../analyse/study.ts';
import type { AnalysisPool } from '../analysis-pool.ts';
import { PageFailure, successful } from '../fetch/failure.ts';
import { PoliteClient } from '../fetch/polite-client.ts';
import { followRedirects } from '../fetch/redirects.ts';
import { asBuilt, resourceOf } from '../fetch/resource.ts';
import { Renderer } from '../render/renderer.ts';
import { storedTask } from '../restudy.ts';
import { readSteering, type Steering } from '../steering.ts';
import { withAnalysts } from './analysts.ts';
import type { ErrandContext } from './context.ts';

type Tools = ErrandContext & { steering: Steering; analysts: AnalysisPool };

const MOST_LINKS = 500;
const MOST_POSTINGS = 50;

/** Under the crawl's own rules: robots.txt, the host's delay, blocks, and the guard on private addresses. */
async function studyLive(url: string, { store, config, steering, analysts }: Tools): Promise<Study> {
  const client = new PoliteClient(config, {
    hostRules: steering.hostRules,
    blockOn: boundsMatcher(steering),
  });
  const renderer = new Renderer(config.CHROMIUM_PATH, (ask) => client.fetch(ask));
  try {
    const reply = successful(await followRedirects({ url }, client));
    const [known] = await findPages(store.db, [url]);
    const resource = { ...resourceOf(reply, known?.anchorText ?? ''), listedOn: known?.listedOn };

    const plain = await analysts.study({ resource, attachments: [] });
    if (!plain.needsBrowser) return plain;
    const { html } = await renderer.render(reply);
    return await analysts.study({ resource: asBuilt(resource, html), attachments: [] });
  } finally {
    await Promise.all([renderer.close(), client.close()]);
  }
}

async function studyStored(url: string, { store, analysts }: Tools): Promise<Study | null> {
  const [stored] = await findStoredPages(store.db, [url]);
  return stored ? analysts.study(storedTask(stored)) : null;
}

function toAnswer(
  { kind, title, relevance, shares, links, postings, blocked }: Study,
  threshold: number,
): Answer<'inspect'> {
  if (blocked) return { outcome: 'blocked', reason: title };
  const best = links.toSorted((a, b) => b.score - a.score).slice(0, MOST_LINKS);
  return {
    kind,
    title,
    relevance,
    threshold,
    shares,
    links: best,
    postings: postings.slice(0, MOST_POSTINGS),
  };
}

/** Says what the reader makes of a page. It stores nothing. */
export async function inspect(
  { url, live }: Question<'inspect'>,
  context: ErrandContext,
): Promise<Answer<'inspect'>> {
  const steering = await readSteering(context.store);
  const { topic } = steering;
  try {
    // With no threshold, an admin also sees the fields of a page that the keywords drop.
    const study = await withAnalysts({ ...topic, threshold: 0 }, (analysts) =>
      (live ? studyLive : studyStored)(url, { ...context, steering, analysts }),
    );
    return study && toAnswer(study, topic.threshold);
  } catch (error) {
    if (error instanceof PageFailure) return { outcome: error.outcome, reason: error.message };
    throw error;
  }
}
