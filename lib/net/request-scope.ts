import { AsyncLocalStorage } from 'node:async_hooks';

export type RequestScope = {
  /** What a log may say of the request. `route` is a pattern, since a path or a query may hold a secret. */
  request: { method: string; route: string };
  /** The path and query as they were asked for, which Next.js does not tell a layout. Never logged. */
  url: string;
  /** Set by a page that has nothing to show. Next.js gives a page no way to choose its status. */
  isMissing?: true;
};

/** The web server and the pages are bundled apart, and must share one. */
const holder = globalThis as { zhisouRequestScope?: AsyncLocalStorage<RequestScope> };
holder.zhisouRequestScope ??= new AsyncLocalStorage();

export const requestScope = holder.zhisouRequestScope;
