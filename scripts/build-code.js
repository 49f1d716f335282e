// Compiles everything that runs outside Next.js into dist/, which mirrors the source tree.
import { hash } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { tokenizer, tokTypes } from 'acorn';
import { build } from 'esbuild';

const FOR_NODE = {
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20',
  charset: 'utf8',
  logLevel: 'error',
};

/**
 * Node 20 makes a new hidden class each time it runs a literal that opens with a spread and then adds a key, which
 * slows all code that meets the object. After an empty spread it does not. That is a fifth of the time of indexing.
 */
function withEmptySpreads(code) {
  const tokens = [...tokenizer(code, { ecmaVersion: 'latest', sourceType: 'module' })];
  const typeAt = (index) => tokens[index]?.type;
  const opensLiteral = (_, at) =>
    typeAt(at - 1) === tokTypes.braceL &&
    typeAt(at) === tokTypes.ellipsis &&
    typeAt(at + 2) !== tokTypes.braceR;
  const cuts = [0, ...tokens.filter(opensLiteral).map(({ start }) => start)];
  return cuts.map((start, index) => code.slice(start, cuts[index + 1])).join('...null, ');
}

rmSync('dist', { recursive: true, force: true });
const { outputFiles } = await build({
  entryPoints: ['cli/main.ts', ...['cli', 'crawler', 'lib', 'bench'].map((root) => `${root}/**/*.entry.ts`)],
  outbase: '.',
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  splitting: true,
  write: false,
  ...FOR_NODE,
});
for (const { path, text } of outputFiles) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, withEmptySpreads(text));
}

// Stored pages are read again when this changes. Minified code has no comments, layout or local names.
const reader = await build({
  entryPoints: ['crawler/reader/read-snapshot.ts'],
  minify: true,
  write: false,
  ...FOR_NODE,
});
writeFileSync('dist/reader-version', hash('sha1', reader.outputFiles[0].contents));
