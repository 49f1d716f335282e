// Times `zhisou reread` beside the crawl of the same pages from loopback. Each is timed until its postings are searchable.
// Usage: node dist/bench/crawl/reread.entry.js [--scale N]. With DATABASE_URL, which must be empty, on PostgreSQL.
import { parseArgs } from 'node:util';
import { startDemoWeb } from '../../cli/demo-web/server.ts';
import { packageFile } from '../../lib/machine/package-files.ts';
import { openStore } from '../../lib/store/open.ts';
import { inNewFolder } from '../scratch.ts';
import { run, runZhisou } from './run.ts';

const POSTINGS = 6500;

const { DATABASE_URL } = process.env;

/** What an earlier reader is made to have got wrong. */
const MISREADINGS = {
  'nothing changes': '"fields"',
  'every posting changes': `replace("fields", '"industry":null', '"industry":"误读"')`,
};

const { values: options } = parseArgs({ options: { scale: { type: 'string', default: '1' } } });
const postings = Math.round(POSTINGS * Number(options.scale));
const web = await startDemoWeb({
  seed: 7,
  hosts: 16,
  postings,
  articles: 0,
  pageBytes: 20_000,
  plainLinks: true,
});

await inNewFolder(async (DATA_DIR) => {
  const crawl = await runZhisou(web, DATA_DIR).finally(web.close);
  console.log(
    JSON.stringify({
      run: 'crawl',
      seconds: crawl.seconds,
      pages: JSON.parse(crawl.output).fetched,
      megabytes: crawl.megabytes,
    }),
  );

  for (const [name, fields] of Object.entries(MISREADINGS)) {
    const store = await openStore({ DATA_DIR, DATABASE_URL });
    await store.write(async (tx) => {
      await tx.$executeRawUnsafe(`UPDATE "Sighting" SET "fields" = ${fields}`);
      await tx.snapshot.updateMany({ data: { version: 'earlier' } });
    });
    await store.close();

    const command = [process.execPath, packageFile('bin', 'zhisou.js'), 'reread'];
    const { seconds, output, megabytes } = await run(command, DATA_DIR, { DATA_DIR });
    console.log(JSON.stringify({ run: name, seconds, ...JSON.parse(output), megabytes }));
  }
});
