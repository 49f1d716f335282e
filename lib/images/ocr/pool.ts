import { availableParallelism } from 'node:os';
import { Semaphore } from 'async-mutex';
import { Tinypool } from 'tinypool';
import { entryFile } from '../../machine/package-files.ts';
import { checkedSize } from '../format.ts';
import { ImageError } from '../image-error.ts';
import type { ImageReading } from '../read-image.ts';
import type { TaskOutcome } from './task.ts';

/** Each holds the models and a decoded image: some 500 MB. */
export const MOST_OCR_PROCESSES = Math.min(4, availableParallelism());

const TIME_LIMIT_MS = 300_000;
const IDLE_LIFE_MS = 60_000;

/**
 * Reads images in child processes, which start when needed. A decoder that crashes takes nothing else with
 * it, and unlike a thread, a process can be stopped inside native code.
 */
export class OcrPool {
  private readonly turns: Semaphore;
  private readonly processes: Tinypool;
  private isClosed = false;

  /** @param inBackground the processes get only the time that others leave */
  constructor({ size = MOST_OCR_PROCESSES, inBackground = true } = {}) {
    this.turns = new Semaphore(size);
    this.processes = new Tinypool({
      runtime: 'child_process',
      serialization: 'advanced',
      argv: inBackground ? ['--background'] : [],
      env: process.env as Record<string, string>,
      minThreads: 0,
      maxThreads: size,
      idleTimeout: IDLE_LIFE_MS,
    });
    // An idle process that is killed has lost no work, and the next image starts another. Unheard, it would end ours.
    this.processes.on('error', () => {});
  }

  /** Throws `ImageError` for a bad image; any other error says nothing of the image. */
  readImage(bytes: Uint8Array): Promise<ImageReading> {
    return this.run('lib/images/ocr/process', 'default', bytes);
  }

  /** Runs a task that an entry file has made with `ocrTask`, and exports under this name. */
  async run<Result>(entry: string, name: string, bytes: Uint8Array): Promise<Result> {
    // What its header rules out does not wait for a turn.
    await checkedSize(bytes);

    const outcome: TaskOutcome<Result> = await this.turns.runExclusive(() => {
      if (this.isClosed) throw new Error('Reading images has stopped');
      return this.processes.run(bytes, {
        filename: entryFile(entry),
        name,
        signal: AbortSignal.timeout(TIME_LIMIT_MS),
      });
    });
    if ('fault' in outcome) throw new ImageError(outcome.fault);
    return outcome.result;
  }

  /** Whatever is under way or waiting fails. */
  async close(): Promise<void> {
    this.isClosed = true;
    await this.processes.destroy();
  }
}
