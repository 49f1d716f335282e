import type { Channel } from './channel.ts';

/** What one worker does for another. */
export type ServiceName = 'visits' | 'images' | 'dispatch';

/** Another worker that can be reached. It is the same object for as long as it stays so. */
export type Peer = {
  name: string;
  /** Falls to 0 when it is about to leave. */
  slots: number;
  dispatchers: number;
  open(service: ServiceName, setup: unknown): Channel;
};

/** What this process has done itself, for the dashboard. */
export type Tally = { pages: number; images: number };

/** The pages that this process is fetching or reading for the lead just now. */
export type Workload = { pages: number };

/** The other workers, as a duty sees them. */
export type Fleet = { peers(): Peer[]; tally: Tally };

/** One machine is a fleet with no peers. */
export function alone(): Fleet {
  return { peers: () => [], tally: { pages: 0, images: 0 } };
}
