// How many postings get tags, and how fast. With a number, also prints so many titles, evenly spread, to judge.
import { taxonomyOf } from '../../lib/occupations/taxonomy.ts';
import { readDraft } from '../../lib/posting/read-draft.ts';
import { readRecords } from '../corpus.ts';

const [jobs, sampleSize = '0'] = process.argv.slice(2);
if (!jobs) throw new Error('Name a folder of *.jsonl.gz postings.');

const taxonomy = taxonomyOf();
const now = new Date();
const postings = readRecords(jobs)
  .filter(({ title }) => title)
  .map(({ title, description }) => readDraft({ title, description: description ?? undefined }, now));

const sets = {
  'titles alone': postings.map(({ title }) => ({ title, description: '' })),
  'those with a description': postings.filter(({ description }) => description),
  'all postings': postings,
};

for (const [name, set] of Object.entries(sets)) {
  const before = process.cpuUsage();
  const tags = set.map((each) => taxonomy.tag(each));
  const { user, system } = process.cpuUsage(before);

  const shares = (['occupations', 'skills', 'benefits'] as const).map((list) => {
    const tagged = tags.filter((found) => found[list].length > 0).length;
    return `${list} ${((100 * tagged) / set.length).toFixed(1)}%`;
  });
  const eachMs = (user + system) / 1000 / set.length;
  console.log(`${name} (${set.length}): ${shares.join(', ')}; ${eachMs.toFixed(3)} ms of CPU each`);
}

for (let place = 0; place < Number(sampleSize); place++) {
  const posting = postings[Math.floor((place * postings.length) / Number(sampleSize))];
  if (posting) console.log(`${posting.title}\t${taxonomy.tag(posting).occupations.join(', ')}`);
}
