import { groupBy } from '../group-by.ts';
import { idOf } from './identity.ts';
import type { PostingFields } from './posting.ts';
import { areDifferentJobs, areListedApart, areSameJob, jobOutline } from './same-job.ts';
import { byAge, isCopyOfPage, type Sighting, witnessesOf } from './sighting.ts';

/** A job is compared with this many of the newest that share its key, so that the work stays linear. */
export const MOST_RIVALS = 100;
/** And with this many sightings of one posting. */
const MOST_COPIES = 10;

/** A sighting that is in a posting, and what has changed in it since it was stored. */
export type Member = { sighting: Sighting; change: 'nothing' | 'details' | 'outline' };

export function jobKeyOf(fields: PostingFields): string {
  return idOf(jobOutline(fields));
}

/** Who keeps a posting's id when it comes apart: the one that gave it, unless that has become another job. */
function byClaim(a: Member, b: Member): number {
  const hasStrayed = ({ change }: Member): number => Number(change === 'outline');
  const isFounder = ({ sighting }: Member): number => Number(sighting.id === sighting.postingId);
  return hasStrayed(a) - hasStrayed(b) || isFounder(b) - isFounder(a) || byAge(a.sighting, b.sighting);
}

/** Puts sightings into postings, one after another, beside those that are already stored. */
export class Grouping {
  private readonly byKey: Map<string, Sighting[]>;

  /**
   * @param rivals the stored sightings that share a key with any that will be placed, oldest first
   * @param isTakenDown such a job must not escape by being listed again at another address
   */
  constructor(
    rivals: Sighting[],
    private readonly isTakenDown: (sighting: Sighting) => boolean,
  ) {
    this.byKey = groupBy(rivals, (sighting) => sighting.jobKey);
  }

  /** Gives a sighting the `postingId` of a copy of the same job, if there is one. */
  place(sighting: Sighting): Sighting {
    const postings = groupBy(this.byKey.get(sighting.jobKey) ?? [], ({ postingId }) => postingId);
    const copies = [...postings.values()].find((each) => this.belongsWith(sighting, each));
    return this.keep({ ...sighting, postingId: copies?.[0].postingId ?? sighting.postingId });
  }

  /** Places again all the sightings of one posting. Those that are not its job leave it. */
  review(members: Member[]): Sighting[] {
    const all = members.toSorted(byClaim).map(({ sighting }) => sighting);
    const witnesses = witnessesOf(all);
    const stayers: Sighting[] = [];
    const mayJoinAnother = witnesses.length === 1 && members.some(({ change }) => change !== 'nothing');

    const placed = witnesses.map((sighting) => {
      if (mayJoinAnother) return this.place(sighting);
      if (stayers.length > 0 && !this.belongsWith(sighting, stayers))
        return this.place({ ...sighting, postingId: idOf(sighting.id, sighting.lastVerifiedAt) });
      stayers.push(sighting);
      return this.keep(sighting);
    });

    const followers = all
      .filter((sighting) => !witnesses.includes(sighting))
      .map((sighting) => {
        const leader = placed.find((each) => isCopyOfPage(sighting, each)) ?? placed[0] ?? sighting;
        return { ...sighting, postingId: leader.postingId };
      });
    return [...placed, ...followers];
  }

  private keep(sighting: Sighting): Sighting {
    const rivals = this.byKey.get(sighting.jobKey) ?? [];
    this.byKey.set(sighting.jobKey, [...rivals.slice(1 - MOST_RIVALS), sighting]);
    return sighting;
  }

  private belongsWith({ fields, pageUrl, jobKey }: Sighting, copies: Sighting[]): boolean {
    if (copies.some((copy) => copy.jobKey !== jobKey || (pageUrl !== null && copy.pageUrl === pageUrl)))
      return false;

    const compared = copies.slice(0, MOST_COPIES);
    const isOtherJob = (copy: Sighting): boolean =>
      (areListedApart(fields, copy.fields) && !this.isTakenDown(copy)) ||
      areDifferentJobs(fields, copy.fields);
    return !compared.some(isOtherJob) && compared.some((copy) => areSameJob(fields, copy.fields));
  }
}
