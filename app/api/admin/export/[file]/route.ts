import { postingsTable } from '../../../../../lib/import/postings-table.ts';
import { limitsOf } from '../../../../../lib/settings/host-rule.ts';
import { keywordCells } from '../../../../../lib/settings/keyword-rows.ts';
import { seedCells } from '../../../../../lib/settings/seed-rows.ts';
import { readHostRules } from '../../../../../lib/store/settings/host-rules.ts';
import { listKeywords } from '../../../../../lib/store/settings/keywords.ts';
import { listSeeds } from '../../../../../lib/store/settings/seeds.ts';
import type { Store } from '../../../../../lib/store/store.ts';
import { type TableFormat, writeTable } from '../../../../../lib/tables/write-table.ts';
import { download } from '../../../../_server/download.ts';
import { Refused } from '../../../../admin/_server/reply.ts';
import { adminRoute } from '../../../../admin/_server/route.ts';

const FILE_NAME = /^(seeds|keywords|postings)\.(csv|xlsx)$/;

async function tableOf(list: string, format: TableFormat, store: Store): Promise<AsyncGenerator<Uint8Array>> {
  if (list === 'postings') return postingsTable(store, format);
  if (list === 'keywords') return writeTable([keywordCells(await listKeywords(store.db))], format);

  const rules = await readHostRules(store.db);
  const seeds = (await listSeeds(store)).map((seed) => ({ ...seed, ...limitsOf(seed.url, rules) }));
  return writeTable([seedCells(seeds)], format);
}

export const GET = adminRoute<{ file: string }>(async ({ params: { file }, store }) => {
  const [, list, format] = FILE_NAME.exec(file) ?? [];
  if (!list) throw new Refused('unknown');

  return download(file, await tableOf(list, format as TableFormat, store));
});
