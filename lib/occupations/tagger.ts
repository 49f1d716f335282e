import type { Posting } from '../posting/posting.ts';
import { normalise } from '../text/normalise.ts';
import { Dictionary, namesOf, type Passage, passageOf } from './dictionary.ts';
import { type Level, levelOf } from './level.ts';
import type { List, ListName } from './lists.ts';
import { readTitle } from './title.ts';
import { CLOSENESS, Tree } from './tree.ts';

export type Tags = {
  /** The most specific, the main one first. */
  occupations: string[];
  level: Level | null;
  /** The title's first. */
  skills: string[];
  /** Also working conditions that are no benefit, such as 夜班. */
  benefits: string[];
};

export type Taggable = Pick<Posting, 'title' | 'description'> &
  Partial<Pick<Posting, 'experience' | 'jobType'>>;

/** A caller that has already cut the description may pass it. */
export type Tagger = (posting: Taggable, description?: Passage) => Tags;

const MOST_OCCUPATIONS = 3;
/** Longer titles are adverts, and pairing their words would be slow. */
const TITLE_READ = 100;
/** The duties come first; what follows them is about the employer, and names other jobs. */
const DUTIES_LENGTH = 400;
const LEAST_VOTES = 2;
const LEAST_SHARE = 2 / 3;

/** The occupation that most of the votes are for, or are above or below. */
function elect(votes: string[], tree: Tree): string | undefined {
  const tallies = [...new Set(votes)].map((name) => {
    const support = votes
      .map((vote) => tree.closeness(name, vote))
      .filter((near) => near >= CLOSENESS.nested);
    return { name, count: support.length, weight: support.reduce((sum, near) => sum + near, 0) };
  });
  const [winner] = tallies.sort((a, b) => b.weight - a.weight);
  return winner && winner.count >= Math.max(LEAST_VOTES, votes.length * LEAST_SHARE)
    ? winner.name
    : undefined;
}

export function createTagger(
  lists: Record<ListName, List>,
  tree: Tree,
  occupationsUsing: (skill: string) => string[],
): Tagger {
  const occupationWords = new Dictionary(lists.occupations, 'postings');
  const skillWords = new Dictionary(lists.skills, 'postings');
  const benefitWords = new Dictionary(lists.benefits, 'postings');
  const benefitTree = new Tree(lists.benefits);

  function occupationsOf(title: Passage, description: string, skills: string[]): string[] {
    const head = readTitle(title.text, occupationWords.find(title), tree);
    if (head && head.wording !== 'rank') {
      return head.names.map((name) => {
        const votes = skills.flatMap(occupationsUsing).filter((vote) => tree.isUnder(vote, name));
        return (head.wording === 'field' && elect(votes, tree)) || name;
      });
    }

    const { chosen } = occupationWords.find(passageOf(description.slice(0, DUTIES_LENGTH)));
    const distinct = new Map(chosen.map((match) => [match.word, match]));
    const named = [...distinct.values()].filter(({ word }) => word.senses[0]?.wording === 'title');
    const elected = elect([...namesOf(named), ...skills.flatMap(occupationsUsing)], tree);
    return elected ? [elected] : (head?.names ?? []);
  }

  return (posting, description = passageOf(normalise(posting.description))) => {
    const title = passageOf(normalise(posting.title.slice(0, TITLE_READ)));
    const namesIn = (words: Dictionary): string[] =>
      [title, description].flatMap((passage) => namesOf(words.find(passage).chosen));

    const skills = [...new Set(namesIn(skillWords))];
    return {
      occupations: tree
        .mostSpecific(occupationsOf(title, description.text, skills))
        .slice(0, MOST_OCCUPATIONS),
      level: levelOf(title.text, posting),
      skills,
      benefits: [...new Set(namesIn(benefitWords).flatMap((name) => benefitTree.lineage(name)))],
    };
  };
}
