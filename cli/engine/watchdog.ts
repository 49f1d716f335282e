import type { ChildProcess } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../lib/errors/input-error.ts';
import type { Log } from '../../lib/log.ts';
import { type DiskConfig, diskShortage } from '../../lib/machine/disk.ts';
import type { EngineAddress } from '../../lib/search/engine.ts';
import type { IndexFault } from '../../lib/store/search/index-fault.ts';
import { pause, repeat } from '../../lib/wait.ts';
import { type Checksums, checkFiles, deleteChecksums, saveChecksums } from './checksums.ts';
import { databasePath, lackOfRoomToRebuild } from './folder.ts';
import { isAnswering } from './health.ts';

export type FaultReader = () => Promise<IndexFault | undefined>;

type Watched = {
  config: DiskConfig;
  engine: EngineAddress;
  folder: string;
  log: Log;
  readFault?: FaultReader;
};

/** Damage mostly shows soon after a launch, so the looks at a Meilisearch that has long been sound grow rarer. */
const LOOK_EVERY_MS = { least: 2000, most: 30_000, shareOfUptime: 0.25 };
const LOOKS_TO_BE_SURE = 3;
const FAILURES_TO_BE_SURE = 3;
const FAILING_TO_BE_SURE_MS = 10_000;

/** Meilisearch maps its files into memory, so a short or garbled one ends it with one of these. */
const FATAL_SIGNALS = ['SIGBUS', 'SIGSEGV', 'SIGABRT', 'SIGILL', 'SIGFPE', 'SIGTRAP'];
const FATAL_WORDS = /MDB_|invalid state|database version|version file|failed to infer the version/i;

/** A panic ends one of its threads. The process may live on, and drop every request that needs the same data. */
const PANIC = /panicked at/;

/** Notices when the files of our own Meilisearch are gone or damaged, and has it start again without them. */
export class Watchdog {
  private child: ChildProcess | undefined;
  private damage: string | null = null;
  private checksums: Checksums = {};
  private isUnchecked = false;
  private launchedAt = 0;
  private hasPanicked = false;

  constructor(private readonly watched: Watched) {}

  get hasSeenDamage(): boolean {
    return this.damage !== null;
  }

  /** Before the first launch. */
  async checkFiles(isQuick: boolean): Promise<void> {
    const check = await checkFiles(this.watched.folder, isQuick);
    if (check.verdict === 'damaged') this.damage = `${check.file} does not match its checksum`;
    else this.checksums = check.checksums;
    this.isUnchecked = check.verdict === 'unchecked';
    await deleteChecksums(this.watched.folder);
  }

  /** Once Meilisearch answers. Files that could not be checked serve on while the index is built anew beside them. */
  async doubtUncheckedFiles(): Promise<void> {
    const { config, engine } = this.watched;
    if (!this.isUnchecked) return;
    this.isUnchecked = false;
    if (await lackOfRoomToRebuild(config.DATA_DIR)) return;

    const { raiseDoubt } = await import('../../lib/search/engine.ts');
    const reason = 'it has no checksums from the last stop';
    if (!(await raiseDoubt(engine, { id: 'unchecked', reason }))) this.restartDamaged('it takes no changes');
  }

  /** After the last exit. Without checksums, the next start rebuilds the index. */
  async saveChecksums(): Promise<void> {
    if (this.damage) return;
    await saveChecksums(this.watched.folder, this.checksums).catch((error: unknown) =>
      this.watched.log.info(`The search index is left without checksums: ${messageOf(error)}`),
    );
  }

  /** Starts Meilisearch through `start`, with an empty folder if the last one was damaged. */
  launch(start: () => ChildProcess): ChildProcess {
    if (this.damage) {
      this.watched.log.warn(`The search index is damaged (${this.damage}), and is rebuilt from the database`);
      rmSync(databasePath(this.watched.folder), { recursive: true, force: true });
      this.damage = null;
      this.isUnchecked = false;
    }

    const child = start();
    let complaint: string | undefined;
    this.hasPanicked = false;
    child.stderr?.on('data', (text) => {
      complaint ??= FATAL_WORDS.exec(String(text))?.[0];
      this.hasPanicked ||= PANIC.test(String(text));
    });
    child.once('close', (code, signal) => {
      if (signal && FATAL_SIGNALS.includes(signal)) this.damage = signal;
      else if (code && (complaint || this.hasPanicked || this.isUnchecked))
        this.damage = complaint ?? `exit code ${code}`;
    });
    this.child = child;
    this.launchedAt = Date.now();
    return child;
  }

  async watch(signal: AbortSignal): Promise<void> {
    let signs = 0;
    const countSigns = async (): Promise<void> => {
      const { least, most, shareOfUptime } = LOOK_EVERY_MS;
      const soundForMs = signs > 0 || this.hasPanicked ? 0 : Date.now() - (this.launchedAt || Date.now());
      await pause(Math.min(most, Math.max(least, soundForMs * shareOfUptime)), signal);
      if (signal.aborted) return;

      const sign = await this.look();
      signs = sign ? signs + 1 : 0;
      if (signs < LOOKS_TO_BE_SURE || signal.aborted) return;

      signs = 0;
      this.restartDamaged(sign);
    };

    await repeat(countSigns, { signal, everyMs: 0 });
  }

  private restartDamaged(damage: string | null): void {
    this.damage = damage;
    this.child?.kill('SIGKILL');
  }

  /** Damage to Meilisearch's list of tasks may show in changes alone, and then no index can be built to replace the live one. */
  private async damageBeyondIndexer(): Promise<string | null> {
    const fault = await this.watched.readFault?.().catch(() => undefined);
    if (!fault || fault.at <= this.launchedAt) return null;

    const isDropped = this.hasPanicked && fault.at - fault.since > FAILING_TO_BE_SURE_MS;
    return isDropped || (fault.damageInARow ?? 0) >= FAILURES_TO_BE_SURE ? fault.message : null;
  }

  private async look(): Promise<string | null> {
    const { config, engine, folder } = this.watched;
    // Meilisearch would go on serving from the deleted files, and refuse every change.
    if (!existsSync(join(databasePath(folder), 'VERSION'))) {
      return (await isAnswering(engine)) ? 'its files were deleted' : null;
    }

    // A full disk makes a sound index fail too, and leaves no room to build another.
    if (await diskShortage(config)) return null;
    if (this.hasPanicked && !(await isAnswering(engine))) return 'Meilisearch panics instead of answering';

    const { signOfDamage } = await import('../../lib/search/indexing/upkeep.ts');
    return (await signOfDamage(engine)) ?? this.damageBeyondIndexer();
  }
}
