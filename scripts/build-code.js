// Compiles everything that runs outside Next.js into dist/, which mirrors the source tree.
import { hash } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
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

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: ['cli/main.ts', ...['cli', 'crawler', 'lib', 'bench'].map((root) => `${root}/**/*.entry.ts`)],
  outbase: '.',
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  splitting: true,
  ...FOR_NODE,
});

// Stored pages are read again when this changes. Minified code has no comments, layout or local names.
const reader = await build({
  entryPoints: ['crawler/reader/read-snapshot.ts'],
  minify: true,
  write: false,
  ...FOR_NODE,
});
writeFileSync('dist/reader-version', hash('sha1', reader.outputFiles[0].contents));
