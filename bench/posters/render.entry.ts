// Draws posters from real postings, for the other benchmarks in this folder to read.
// Usage: node dist/bench/posters/render.entry.js JOBS WORK. It needs the Noto CJK fonts.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { escapeText } from 'entities';
import { chromium } from 'playwright-core';
import { Dice } from '../../cli/demo-web/dice.ts';
import { locateChromium } from '../../lib/machine/chromium.ts';
import { folders } from '../corpus.ts';
import { HELD_OUT_LAYOUTS } from './held-out-layouts.ts';
import { type PosterJob, posterJobs } from './jobs.ts';
import { LAYOUTS } from './layouts.ts';
import { type Sample, samplesFile } from './samples.ts';
import { styleOf } from './style.ts';

const POSTERS_A_LAYOUT = 20;

/** So many posters in a row share every colour and measure, as those from one template do. */
const POSTERS_A_TEMPLATE = 2;

function escaped({ duties, ...texts }: PosterJob): PosterJob {
  const entries = Object.entries(texts).map(([name, text]) => [name, escapeText(text)]);
  return { ...Object.fromEntries(entries), duties: duties.map(escapeText) };
}

const { jobs: jobsFolder, work } = folders();
mkdirSync(work, { recursive: true });
const pool = posterJobs(jobsFolder);
const dice = new Dice(8);

const browser = await chromium.launch({
  executablePath: locateChromium(process.env.CHROMIUM_PATH) ?? undefined,
});
const page = await browser.newPage({ viewport: { width: 750, height: 600 } });
const samples: Sample[] = [];

for (const [layout, { positions, draw }] of Object.entries({ ...LAYOUTS, ...HELD_OUT_LAYOUTS })) {
  for (let count = 0; count < POSTERS_A_LAYOUT; count++) {
    const jobs = Array.from({ length: positions }, () => dice.pick(pool));
    const shown = jobs.map(escaped);
    const style = styleOf(new Dice(Math.floor(samples.length / POSTERS_A_TEMPLATE)));
    const file = `${work}/${layout}-${count}.jpg`;

    const quality = dice.between(70, 92);
    if (!existsSync(file)) {
      await page.setContent(
        `<!doctype html><style>${style.css}</style>${draw(shown[0] as PosterJob, style, shown)}`,
      );
      await page.screenshot({ path: file, fullPage: true, quality });
    }
    samples.push({ file, layout, isHeldOut: layout in HELD_OUT_LAYOUTS, jobs });
  }
}

await browser.close();
writeFileSync(samplesFile(work), JSON.stringify(samples));
console.log(JSON.stringify({ posters: samples.length }));
