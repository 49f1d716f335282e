import { StoreChanges } from './changes.ts';
import { SqliteConnection } from './sqlite-connection.ts';

const POLL_MS = { least: 50, most: 250, shareOfSlack: 0.05 };

/** SQLite announces nothing, but a connection's `data_version` moves whenever another one commits a change. */
export class SqliteChanges extends StoreChanges {
  private connection: SqliteConnection | undefined;
  private version: unknown;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly file: string) {
    super();
  }

  /** The version is kept between waits, so a commit made while nobody waited is still told of. */
  poll(): void {
    try {
      this.connection ??= new SqliteConnection(this.file, 'PRAGMA query_only = ON; PRAGMA busy_timeout = 0');
      const version = this.connection.execute({ sql: 'PRAGMA data_version', args: [] }).rows[0]?.[0];
      if (version === this.version) return;
      this.version = version;
    } catch {
      // A waiter's own query meets a lasting fault after `longestMs`, and can report it.
      return;
    }
    this.notify();
  }

  close(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.connection?.close();
    this.connection = undefined;
  }

  protected override listen(): void {
    const { least, most, shareOfSlack } = POLL_MS;
    const look = (): void => {
      this.timer = undefined;
      if (!this.isAwaited) return;
      this.poll();
      this.listen();
    };
    this.timer ??= setTimeout(look, Math.min(most, Math.max(least, this.slackMs * shareOfSlack))).unref();
  }
}
