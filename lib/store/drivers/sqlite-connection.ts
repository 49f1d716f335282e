import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'libsql';
import { LRUCache } from 'lru-cache';
import { TRANSACTION_LIMITS } from '../store.ts';
import { isBusy } from './file-lock.ts';

type Query = { sql: string; args: unknown[] };
type Outcome = { columns: string[]; columnTypes: string[]; rows: unknown[][]; rowsAffected: number };
type Prepared = Pick<Outcome, 'columns' | 'columnTypes'> & { statement: Database.Statement };
type Transaction = Pick<SqliteConnection, 'execute'> & { commit(): void; rollback(): void };

const BUSY_TIMEOUT_MS = 10_000;
const LOCK_RETRY_MS = 5;
const PAGE_CACHE_KB = 8192;
const CACHED_STATEMENTS = 200;

/** A date is spelt as Prisma's adapter spells it, since dates are compared as text. */
function storedForm(value: unknown): unknown {
  if (value instanceof Date) return value.toISOString().replace('Z', '+00:00');
  if (value instanceof Uint8Array) return Buffer.from(value.buffer, value.byteOffset, value.length);
  return typeof value === 'boolean' ? Number(value) : value;
}

/**
 * What Prisma's libSQL adapter drives, in place of its stock client. That client opens a connection for
 * each transaction and never closes it, compiles every statement anew, and leaves open a statement that
 * met a busy database, so that later writes are acknowledged but never committed.
 */
export class SqliteConnection {
  private readonly database: Database.Database;
  private readonly prepared = new LRUCache<string, Prepared>({
    max: CACHED_STATEMENTS,
    memoMethod: (sql) => this.prepare(sql),
  });

  constructor(file: string, pragmas: string) {
    this.database = new Database(file);
    this.database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; PRAGMA journal_mode = WAL`);
    this.database.exec(`PRAGMA cache_size = -${PAGE_CACHE_KB}; ${pragmas}`);
  }

  get isInTransaction(): boolean {
    return this.database.inTransaction;
  }

  execute({ sql, args }: Query): Outcome {
    const { statement, columns, columnTypes } = this.prepared.memo(sql);
    const values = args.map(storedForm);
    if (columns.length === 0)
      return { columns, columnTypes, rows: [], rowsAffected: statement.run(values).changes };
    return { columns, columnTypes, rows: statement.all(values) as unknown[][], rowsAffected: 0 };
  }

  /** Takes the write lock before any statement runs, so that none can meet a busy database. */
  async transaction(): Promise<Transaction> {
    await this.lock();
    const rollback = (): void => {
      if (this.database.inTransaction) this.database.exec('ROLLBACK');
    };
    const commit = (): void => {
      try {
        this.database.exec('COMMIT');
      } finally {
        rollback();
      }
    };
    return { execute: (query) => this.execute(query), commit, rollback };
  }

  close(): void {
    this.prepared.clear();
    this.database.close();
  }

  /** SQLite's own waiting would block this thread, and with it every request that it serves. */
  private async lock(): Promise<void> {
    const deadline = Date.now() + TRANSACTION_LIMITS.maxWait;
    for (;;) {
      try {
        this.database.exec('PRAGMA busy_timeout = 0; BEGIN IMMEDIATE');
        return;
      } catch (error) {
        if (!isBusy(error) || Date.now() > deadline) throw error;
        await sleep(LOCK_RETRY_MS);
      }
    }
  }

  private prepare(sql: string): Prepared {
    const statement = this.database.prepare(sql);
    const columns = statement.columns();
    if (columns.length > 0) statement.raw(true);
    return {
      statement,
      columns: columns.map(({ name }) => name),
      columnTypes: columns.map(({ type }) => type ?? ''),
    };
  }
}
