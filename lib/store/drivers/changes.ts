import { Changes } from '../../wait.ts';

const SLACK_PER_QUIET = 0.25;
const MOST_SLACK_MS = 20_000;

/** A database's changes. The longer there has been none, the rarer are the looks by the clock, so that idling is cheap. */
export class StoreChanges extends Changes {
  private changedAt = performance.now();

  protected get slackMs(): number {
    return Math.min(MOST_SLACK_MS, (performance.now() - this.changedAt) * SLACK_PER_QUIET);
  }

  override notify(): void {
    this.changedAt = performance.now();
    super.notify();
  }

  override after(seen: number, longestMs: number, signal: AbortSignal): Promise<void> {
    return super.after(seen, Math.max(longestMs, this.slackMs), signal);
  }
}
