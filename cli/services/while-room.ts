import type { Log } from '../../lib/log.ts';
import { type DiskConfig, describeShortage, diskShortage, isDiskFull } from '../../lib/machine/disk.ts';
import { repeat, waitFor } from '../../lib/wait.ts';

type Context = { config: DiskConfig; log: Log; signal: AbortSignal };

const LOOK_EVERY_MS = 1000;

async function untilDisk(state: 'full' | 'roomy', config: DiskConfig, signal: AbortSignal): Promise<void> {
  const isReached = async (): Promise<boolean> => ((await diskShortage(config)) ? 'full' : 'roomy') === state;
  await waitFor(isReached, { signal, everyMs: LOOK_EVERY_MS });
}

/** Winds a service down while the disk is nearly full, and starts it again once there is room. */
export function whileRoom<Given extends Context>(
  service: (context: Given) => Promise<void>,
): (context: Given) => Promise<void> {
  async function runUntilFull(context: Given): Promise<void> {
    const { config, signal } = context;
    await untilDisk('roomy', config, signal);
    if (signal.aborted) return;

    const turn = new AbortController();
    const end = (): void => turn.abort();
    signal.addEventListener('abort', end, { signal: turn.signal });
    void untilDisk('full', config, turn.signal).then(end);
    try {
      await service({ ...context, signal: turn.signal });
    } catch (error) {
      if (!isDiskFull(error)) throw error;
    } finally {
      end();
    }
  }

  return (context) => repeat(() => runUntilFull(context), { signal: context.signal, everyMs: LOOK_EVERY_MS });
}

/** Says once when the disk fills, and once when it has room again. */
export function reportOnDisk({ config, log, signal }: Context): Promise<void> {
  async function reportShortage(): Promise<void> {
    const shortage = await diskShortage(config);
    if (!shortage) return;

    log.error(
      `${describeShortage(config, shortage)} Crawling and alerts wait until there is room; search goes on.`,
    );
    await untilDisk('roomy', config, signal);
    if (!signal.aborted) log.warn('The disk has room again. Crawling and alerts go on.');
  }

  return repeat(reportShortage, { signal, everyMs: LOOK_EVERY_MS });
}
