import { PrismaLibSql } from '@prisma/adapter-libsql';
import { MEGABYTE } from '../../units.ts';
import { PrismaClient } from '../generated/sqlite/client.ts';
import { type Store, type Tables, TRANSACTION_LIMITS } from '../store.ts';
import { SqliteChanges } from './sqlite-changes.ts';
import { SqliteConnection } from './sqlite-connection.ts';

/** The write-ahead log grows during a large write or a long read, and is then cut back to this. */
const LOG_BYTES = 32 * MEGABYTE;

/** Without `secure_delete`, an erased contact would stay in the file's free space. */
const WRITER_PRAGMAS = `PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;
  PRAGMA journal_size_limit = ${LOG_BYTES}`;

function adapterFor(file: string, connect: () => SqliteConnection): PrismaLibSql {
  const adapter = new PrismaLibSql({ url: `file:${file}` });
  adapter.createClient = () => connect() as unknown as ReturnType<PrismaLibSql['createClient']>;
  return adapter;
}

/** One client's transactions go to one adapter, and all else to the other, so that a read never waits for a write. */
function joined(reads: PrismaLibSql, writes: PrismaLibSql): PrismaLibSql {
  const connectReader = reads.connect.bind(reads);
  reads.connect = async () => {
    const [reader, writer] = await Promise.all([connectReader(), writes.connect()]);
    const closeReader = reader.dispose.bind(reader);
    reader.startTransaction = (level) => writer.startTransaction(level);
    reader.dispose = () => closeReader().then(() => writer.dispose());
    return reader;
  };
  return reads;
}

/** Prisma takes longer to copy a bulk insert's values than SQLite takes to store them, so it is passed by. */
async function withDirectStatements<Result>(
  tx: Tables,
  writer: SqliteConnection,
  work: (tx: Tables) => Promise<Result>,
): Promise<Result> {
  let isOver = false;
  async function execute(sql: string, ...args: unknown[]): Promise<number> {
    if (isOver || !writer.isInTransaction) throw new Error('The write has ended');
    return writer.execute({ sql, args }).rowsAffected;
  }

  try {
    return await work(Object.create(tx, { $executeRawUnsafe: { value: execute } }));
  } finally {
    isOver = true;
  }
}

export function openSqlite(file: string): Store {
  let writer: SqliteConnection;
  const reads = adapterFor(file, () => new SqliteConnection(file, 'PRAGMA query_only = ON'));
  const writes = adapterFor(file, () => {
    writer = new SqliteConnection(file, WRITER_PRAGMAS);
    return writer;
  });
  const client = new PrismaClient({ adapter: joined(reads, writes), transactionOptions: TRANSACTION_LIMITS });
  const changes = new SqliteChanges(file);

  return {
    provider: 'sqlite',
    db: client,
    write: (work) =>
      client.$transaction((tx) => withDirectStatements(tx, writer, work)).finally(() => changes.poll()),
    changes,
    close: async () => {
      changes.close();
      await client.$disconnect();
    },
  };
}
