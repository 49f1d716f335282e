// Makes a Prisma client for each database from the one set of models in prisma/models.
// With --migration NAME it also writes, for each database, the SQL that leads from the committed models to these.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

const GENERATED = 'lib/store/generated';

/** Prisma downloads its schema engine unless this names a program, though only migrations use the engine. */
const NO_SCHEMA_ENGINE = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath };

function prisma(args, settings = {}) {
  const env = { ...process.env, CHECKPOINT_DISABLE: '1', PRISMA_HIDE_UPDATE_MESSAGE: '1', ...settings };
  return execFileSync(process.execPath, ['node_modules/prisma/build/index.js', ...args], {
    env,
    stdio: 'pipe',
  });
}

function header(provider) {
  return `
generator client {
  provider            = "prisma-client"
  output              = "../../${provider}"
  moduleFormat        = "esm"
  importFileExtension = "ts"
  compilerBuild       = "small"
  previewFeatures     = ["partialIndexes"]
}

datasource db {
  provider = "${provider}"
}
`;
}

function writeMigration(provider, schema, name) {
  const committed = join(GENERATED, 'committed', provider);
  mkdirSync(committed, { recursive: true });
  writeFileSync(join(committed, 'schema.prisma'), header(provider));
  for (const file of readdirSync('prisma/models')) {
    writeFileSync(join(committed, file), execFileSync('git', ['show', `HEAD:prisma/models/${file}`]));
  }

  const config = join(schema, 'prisma.config.js');
  const url = provider === 'sqlite' ? 'file::memory:' : 'postgresql://localhost/unused';
  writeFileSync(config, `export default ${JSON.stringify({ schema: '.', datasource: { url } })};`);
  const target = join('prisma/migrations', provider, `${name}.sql`);
  if (existsSync(target)) throw new Error(`${target} exists, and a migration is never rewritten.`);
  const ends = ['--from-schema', committed, '--to-schema', schema];
  writeFileSync(target, prisma(['migrate', 'diff', '--config', config, ...ends, '--script']));
}

/** Prisma's client does not say which models and fields go by other names in SQL, and bulk writes must know. */
function writeSqlNames() {
  const source = readdirSync('prisma/models').map((file) =>
    readFileSync(join('prisma/models', file), 'utf8'),
  );
  const names = {};
  for (const [, model, body] of source.join('').matchAll(/^model (\w+) \{(.*?)^\}/gms)) {
    for (const [, table] of body.matchAll(/@@map\("(\w+)"\)/g)) names[model] = table;
    for (const [, field, column] of body.matchAll(/^ +(\w+) .* @map\("(\w+)"\)/gm))
      names[`${model}.${field}`] = column;
  }
  const code = `export const SQL_NAMES: Record<string, string> = ${JSON.stringify(names)};\n`;
  writeFileSync(join(GENERATED, 'sql-names.ts'), code);
}

const { migration } = parseArgs({ options: { migration: { type: 'string' } } }).values;
rmSync(GENERATED, { recursive: true, force: true });
for (const provider of ['sqlite', 'postgresql']) {
  const schema = join(GENERATED, 'schemas', provider);
  cpSync('prisma/models', schema, { recursive: true });
  writeFileSync(join(schema, 'schema.prisma'), header(provider));
  prisma(['generate', '--schema', schema], NO_SCHEMA_ENGINE);
  if (migration) writeMigration(provider, schema, migration);
}
writeSqlNames();
