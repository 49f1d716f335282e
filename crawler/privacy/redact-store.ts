import { unpackSource } from '../../lib/crawl/source.ts';
import { redactParts } from '../../lib/store/privacy/redaction.ts';
import { type RedactSource, redactionSteps } from '../../lib/store/privacy/steps.ts';
import type { Store } from '../../lib/store/store.ts';
import { starterTopic } from '../../lib/topic/starter.ts';
import type { AnalysisPool } from '../analysis-pool.ts';
import { withAnalysts } from '../errands/analysts.ts';

/** Takes ID numbers and lists of people out of all that was stored without redaction. It fetches nothing. */
export function redactStore(store: Store, signal: AbortSignal): Promise<void> {
  // Only the copy that a study keeps is wanted, so no page need pass for being on topic.
  return withAnalysts({ ...starterTopic(), threshold: 1 }, (analysts) =>
    redactParts(store, redactionSteps(store.db, redactingWith(analysts)), signal),
  );
}

function redactingWith(analysts: AnalysisPool): RedactSource {
  return async ({ url, contentType, ...packed }) => {
    try {
      const [body = new Uint8Array(), ...attachments] = unpackSource(packed);
      const resource = { url, body, contentType, anchorText: '', fetchedAt: new Date() };
      return (await analysts.study({ resource, attachments })).source;
    } catch {
      return null;
    }
  };
}
