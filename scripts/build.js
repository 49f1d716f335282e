// Brings a checkout up to date: installs, generates and compiles, but only what has changed since
// the last run. Given a step's id, it stops after that step. It runs before anything is installed,
// so it imports no package.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { requireSupportedNode } from '../bin/node-version.js';

const STAMPS = 'node_modules/.zhisou-build.json';

const STEPS = [
  {
    id: 'packages',
    name: 'Installing packages',
    // The last two undo what an outer `npm install --global` or `npm pack --dry-run` hands down.
    command: 'npm install --include=dev --no-save --no-audit --no-fund --global=false --dry-run=false',
    inputs: ['package-lock.json'],
    output: 'node_modules/next',
  },
  {
    id: 'generated',
    name: 'Generating the database client',
    command: 'npm run --silent generate',
    inputs: ['package-lock.json', 'prisma/models', 'scripts/generate-store.js'],
    output: 'lib/store/generated',
  },
  {
    id: 'code',
    name: 'Compiling the command',
    command: 'npm run --silent build:code',
    inputs: ['package-lock.json', 'bench', 'cli', 'crawler', 'lib', 'scripts'],
    output: 'dist/cli/main.js',
  },
  {
    id: 'web',
    name: 'Building the web app',
    command: 'npm run --silent build:web',
    inputs: ['package-lock.json', 'app', 'lib', 'next.config.ts'],
    output: '.next/BUILD_ID',
  },
];

function filesIn(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesIn(join(path, name)));
}

function digestOf(paths) {
  const digest = createHash('sha1');
  for (const file of paths.flatMap(filesIn)) digest.update(file).update(readFileSync(file));
  return digest.digest('hex');
}

function fail(message) {
  console.error(`zhisou: ${message}`);
  process.exit(1);
}

// npm runs this as `prepare` at the end of an install, and so of the one that it starts itself.
if (process.env.ZHISOU_BUILDING) process.exit(0);
process.env.ZHISOU_BUILDING = '1';

requireSupportedNode();

// Without that flag npm links the global package to its temporary clone, deletes the clone, and reports success.
const { _PACOTE_NO_PREPARE_: fromGit, npm_config_global, npm_config_install_links } = process.env;
if (fromGit && npm_config_global && !npm_config_install_links) {
  fail('A global install from git needs one more flag: npm install --global --install-links URL');
}

const last = STEPS.findIndex(({ id }) => id === (process.argv[2] ?? 'web'));
if (last < 0) fail(`The steps are ${STEPS.map(({ id }) => id).join(', ')}.`);

const stamps = existsSync(STAMPS) ? JSON.parse(readFileSync(STAMPS, 'utf8')) : {};
for (const { name, command, inputs, output } of STEPS.slice(0, last + 1)) {
  const digest = digestOf(inputs);
  if (stamps[name] === digest && existsSync(output)) continue;

  console.error(`${name}…`);
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) fail(`${name} failed. Put right what it says above, and run this again.`);
  stamps[name] = digest;
  writeFileSync(STAMPS, JSON.stringify(stamps));
}
