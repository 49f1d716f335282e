// A process of its own, so that the supervisor never has to load the store. It answers with the set-up link's path.
import { prepareAdmin } from '../lib/auth/prepare.ts';
import { readConfig } from '../lib/config.ts';
import { openStore } from '../lib/store/open.ts';
import { tuneV8 } from './process/tune-v8.ts';

tuneV8();
const config = readConfig();
const store = await openStore(config);
process.stdout.write((await prepareAdmin({ store, config })) ?? '');
await store.close();
