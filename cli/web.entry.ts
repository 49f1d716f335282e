import { once } from 'node:events';
import { createServer } from 'node:http';
import { collectDefaultMetrics } from 'prom-client';
import { readConfig } from '../lib/config.ts';
import { createLog } from '../lib/log.ts';
import { exitWithParent, shutdownSignal } from './process/lifetime.ts';
import { logConsole } from './process/stray-output.ts';
import { drainable } from './web/drain.ts';
import { gate } from './web/gate.ts';
import { startNext } from './web/next-app.ts';

/** Longer than a proxy keeps an idle connection, so that it never sends a request down one that is closing. */
const KEEP_ALIVE_MS = 130_000;

exitWithParent();
const signal = shutdownSignal();
const config = readConfig();
const log = createLog('web', config.LOG_LEVEL);
logConsole(log);
if (config.METRICS_TOKEN) collectDefaultMetrics();

const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
const drain = drainable(server);
server.on('request', gate(await startNext(server, config), config, log));
await once(server.listen(config.PORT, config.HOST), 'listening');
process.send?.('ready');

if (!signal.aborted) await once(signal, 'abort');
await drain();
process.exit(0);
