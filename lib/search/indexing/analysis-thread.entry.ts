import type { TaxonomyText } from '../../occupations/lists.ts';
import { taxonomyOf } from '../../occupations/taxonomy.ts';
import type { Posting } from '../../posting/posting.ts';
import { createSegmenter } from '../../text/segmenter.ts';
import { documentOf } from '../analysis/document.ts';

export type AnalysisTask = { postings: Posting[]; lexicon: string[]; additions: TaxonomyText };

/** A thousand long notices are more than Meilisearch takes in a request. */
const CHARACTERS_PER_REQUEST = 5_000_000;

/** The postings' documents, as the bodies of requests in JSON Lines. */
export default function analyse({ postings, lexicon, additions }: AnalysisTask): string[] {
  const analyser = { cut: createSegmenter(lexicon), taxonomy: taxonomyOf(additions) };
  const bodies: string[] = [];
  for (const posting of postings) {
    const hasRoom = (bodies.at(-1)?.length ?? Infinity) < CHARACTERS_PER_REQUEST;
    bodies.push(`${hasRoom ? bodies.pop() : ''}${JSON.stringify(documentOf(posting, analyser))}\n`);
  }
  return bodies;
}
