import { readFileSync } from 'node:fs';
import type { IncomingMessage, RequestListener, Server, ServerResponse } from 'node:http';
import { constants } from 'node:zlib';
import compression from 'compression';
import next from 'next';
import type { Config } from '../../lib/config.ts';
import { packageFile } from '../../lib/machine/package-files.ts';

export type WebApp = {
  serve: RequestListener;
  /** The pattern that serves a path, such as `/jobs/[id]`. */
  routeOf(path: string): string;
  isDevelopment: boolean;
};

type Route = { page: string; regex: string };

const STATIC_FILES: Route = { page: '/_next/static', regex: '^/_next/static/' };

const QUICK = { level: 3, brotli: { params: { [constants.BROTLI_PARAM_QUALITY]: 2 } } };
const compress = compression(QUICK) as (
  request: IncomingMessage,
  response: ServerResponse,
  next: () => void,
) => void;

function built<Content>(file: string): Content {
  return JSON.parse(readFileSync(packageFile('.next', file), 'utf8'));
}

function builtRoutes(): Route[] {
  const manifest = built<{ staticRoutes: Route[]; dynamicRoutes: Route[] }>('routes-manifest.json');
  return [STATIC_FILES, ...manifest.staticRoutes, ...manifest.dynamicRoutes];
}

/** Next.js fails on a path that is not UTF-8 (`/jobs/%E4`). With its `%` taken as text, it is merely not found. */
function withReadablePath(url: string): string {
  return url.replace(/^[^?]*/, (path) => {
    try {
      decodeURIComponent(path);
      return path;
    } catch {
      return path.replaceAll('%', '%25');
    }
  });
}

export async function startNext(httpServer: Server, { HOST, PORT }: Config): Promise<WebApp> {
  const dev = process.env.NODE_ENV === 'development';
  if (!dev) {
    // Next.js's standalone server skips the compiling of next.config.ts in the same way.
    const { config } = built<{ config: object }>('required-server-files.json');
    process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(config);
  }

  const app = next({ dir: packageFile(), dev, hostname: HOST, port: PORT, httpServer });
  await app.prepare();
  const routes = (dev ? [] : builtRoutes()).map(({ page, regex }) => ({ page, pattern: new RegExp(regex) }));
  const handle = app.getRequestHandler();
  return {
    serve(request, response): void {
      request.url = withReadablePath(request.url ?? '/');
      compress(request, response, () => {
        // Next.js would flush every 4 kB of a page that is whole anyway, which takes a tenth of its time.
        void handle(request, Object.assign(response, { flush: undefined }));
      });
    },
    routeOf: (path) => routes.find(({ pattern }) => pattern.test(path))?.page ?? 'other',
    isDevelopment: dev,
  };
}
