import { readFileSync } from 'node:fs';
import { analyse } from '../../crawler/analyse/analyse.ts';
import type { Analysis, Resource } from '../../crawler/analyse/analysis.ts';
import { asPage, linesOf } from '../../crawler/analyse/attachments/as-page.ts';
import { analyseAttachment } from '../../crawler/analyse/attachments/attachment.ts';
import { contentTypeOf, isAttachment, PLAIN_TEXT } from '../../crawler/analyse/attachments/kinds.ts';
import { readSaved } from '../../crawler/analyse/attachments/saved-pages.ts';
import { posterAlone } from '../../crawler/images/poster-alone.ts';
import { isImage } from '../../lib/images/format.ts';
import { InputError, messageOf } from '../../lib/input-error.ts';
import { containerOf } from '../../lib/tables/container.ts';
import { decodeText } from '../../lib/text/encoding.ts';
import { starterTopic } from '../../lib/topic/starter.ts';
import type { Topic } from '../../lib/topic/topic.ts';

type Extract = Pick<Analysis, 'kind' | 'relevance' | 'postings' | 'links'>;

const JSON_START = /^\s*(\{\s*["}]|\[\s*[{\]])/;
const SNIFFED_BYTES = 64;

const FILE_FAULTS: Record<string, string> = {
  ENOENT: 'no such file; check its path',
  EISDIR: 'it is a folder; name the files in it',
  EACCES: 'it may not be read; check its permissions',
};

/** Prints a JSON line for each file. One that cannot be read is reported, and does not stop the others. */
export async function extract(files: string[], { url }: { url?: string }): Promise<void> {
  if (url !== undefined && !URL.parse(url)?.protocol.startsWith('http')) {
    throw new InputError(`--url: ${url} is no web address; start it with http:// or https://`);
  }

  const topic = starterTopic();
  const origin = {
    url: url ?? null,
    anchorText: '',
    fetchedAt: new Date(),
    isSavedCopy: true,
  };
  for (const file of files) {
    try {
      const resource = { ...origin, body: readFileSync(file), contentType: contentTypeOf(file) };
      const { kind, relevance, postings, links } = await readSaved(resource, (each) =>
        analyseFile(each, topic),
      );
      console.log(JSON.stringify({ file, kind, relevance, postings, links }));
    } catch (error) {
      console.error(
        `zhisou: ${file}: ${FILE_FAULTS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error)}`,
      );
      process.exitCode = 1;
    }
  }
}

async function analyseFile(resource: Resource, topic: Topic): Promise<Extract> {
  if (resource.body.length === 0) throw new InputError('the file is empty; save the page again');
  if (isImage(resource.body)) return analysePoster(resource, topic);
  if (isAttachment(resource.body, resource.contentType)) return analyseAttachment(resource, topic);

  const start = decodeText(resource.body.subarray(0, SNIFFED_BYTES));
  if (JSON_START.test(start)) {
    const { analyseSavedReply } = await import('../../crawler/platforms/saved-reply.ts');
    return analyseSavedReply(resource);
  }

  const isPlainText = resource.contentType === PLAIN_TEXT && containerOf(resource.body) === null;
  return analyse(
    isPlainText ? { ...resource, ...asPage(linesOf(decodeText(resource.body))) } : resource,
    topic,
  );
}

async function analysePoster(resource: Resource, topic: Topic): Promise<Extract> {
  const { examine } = await import('../../lib/images/examine.ts');
  return analyse({ ...resource, ...posterAlone(resource.body, await examine(resource.body)) }, topic);
}
