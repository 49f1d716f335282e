import pg from 'pg';
import type { Tables } from '../store.ts';
import { StoreChanges } from './changes.ts';
import { connectionSettings, PRODUCT_NAME } from './postgres-client.ts';

const CHANNEL = PRODUCT_NAME;
const CONNECT_TIMEOUT_MS = 10_000;

/**
 * Has the commit told to every listener, unless the transaction has changed nothing, and so has no id.
 * @returns whether it has changed anything
 */
export async function announceChange(tx: Tables): Promise<boolean> {
  const rows = await tx.$executeRaw`SELECT pg_notify(${CHANNEL}, '')
    WHERE pg_current_xact_id_if_assigned() IS NOT NULL`;
  return rows > 0;
}

/** Listens on a connection of its own, which the first wait opens, as does the next wait after it is lost. */
export class PostgresChanges extends StoreChanges {
  private client: pg.Client | undefined;
  private isClosed = false;

  constructor(private readonly connectionString: string) {
    super();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    if (this.client) await this.drop(this.client);
  }

  protected override listen(): void {
    if (this.client || this.isClosed) return;

    const client = new pg.Client({
      ...connectionSettings(this.connectionString),
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      keepAlive: true,
    });
    this.client = client;
    client.on('notification', () => this.notify());
    client.on('error', () => this.drop(client));
    client
      .connect()
      .then(() => client.query(`LISTEN ${CHANNEL}`))
      // Anything may have been written while nobody listened.
      .then(() => this.notify())
      .catch(() => this.drop(client));
  }

  private async drop(client: pg.Client): Promise<void> {
    if (this.client !== client) return;
    this.client = undefined;
    await client.end();
  }
}
