import type { Draft } from '../posting/draft.ts';

const ID_NUMBER = /(?<!\w)[1-8]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d{4}[\dX](?!\w)/gi;

/** A job's words without what must never be searchable. */
export function withoutPrivateData(draft: Draft): Draft {
  return { ...draft, description: draft.description?.replace(ID_NUMBER, '***') };
}
