import type { Answer, ErrandKind, Question } from '../../lib/errands/errands.ts';
import { FieldError } from '../../lib/fault.ts';
import { InputError, messageOf } from '../../lib/input-error.ts';
import { pause } from '../../lib/pause.ts';
import { type Errand, type Reply, replyToErrand, takeErrand } from '../../lib/store/errands.ts';
import type { ErrandContext, ErrandService } from './context.ts';

type Handler<Kind extends ErrandKind> = (
  question: Question<Kind>,
  context: ErrandContext,
) => Promise<Answer<Kind>>;

/** Each is loaded when it is first asked for. */
const HANDLERS: { [Kind in ErrandKind]: () => Promise<Handler<Kind>> } = {
  inspect: async () => (await import('./inspect.ts')).inspect,
  'preview-topic': async () => (await import('./preview-topic.ts')).previewTopic,
  'estimate-loss': async () => (await import('./preview-topic.ts')).estimateLoss,
  'suggest-keywords': async () => (await import('./words.ts')).suggestKeywords,
  'read-posting': async () => (await import('./read-posting.ts')).readPosting,
  segment: async () => (await import('./words.ts')).segmentWith,
};

const POLL_MS = 100;
const MOST_AT_ONCE = 4;

async function replyTo({ kind, question, file }: Errand, service: ErrandService): Promise<Reply> {
  try {
    const handle = (await HANDLERS[kind]()) as (
      question: unknown,
      context: ErrandContext,
    ) => Promise<unknown>;
    return { answer: await handle(question, { ...service, file }) };
  } catch (error) {
    if (error instanceof FieldError)
      return { refusal: error.message, at: { field: error.field, fault: error.fault } };
    if (error instanceof InputError) return { refusal: error.message };
    service.log.error({ err: error, kind }, 'An errand has failed');
    return { error: messageOf(error) };
  }
}

/** Answers what the web server asks, until the signal. */
export async function serveErrands(service: ErrandService): Promise<void> {
  const { store, log, signal } = service;
  const running = new Set<Promise<void>>();
  const report = (error: unknown): void => log.error({ err: error }, 'Errands cannot be read or answered');

  while (!signal.aborted) {
    const errand = running.size < MOST_AT_ONCE && (await takeErrand(store).catch(report));
    if (!errand) {
      await pause(POLL_MS, signal);
      continue;
    }

    const work: Promise<void> = replyTo(errand, service)
      .then((reply) => replyToErrand(store, errand.id, reply))
      .catch(report)
      .finally(() => running.delete(work));
    running.add(work);
  }
  await Promise.all(running);
}
