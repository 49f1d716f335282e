import type { RequestListener } from 'node:http';
import onHeaders from 'on-headers';
import type { Config } from '../../lib/config.ts';
import type { Log } from '../../lib/log.ts';
import { CLIENT_HEADER, createClientReader } from '../../lib/net/client-address.ts';
import { type RequestScope, requestScope } from '../../lib/net/request-scope.ts';
import type { WebApp } from './next-app.ts';
import { observe } from './observe.ts';
import { createProxyWatch } from './proxy-watch.ts';
import { createRequestLimit } from './request-limit.ts';
import { secure } from './security-headers.ts';

/** A page's files are cheap and many, and a load balancer must get its answer. */
const UNCOUNTED = ['/_next/static', '/api/health'];

/** What every request passes before Next.js, which cannot see the socket that it came on. */
export function gate(app: WebApp, config: Config, log: Log): RequestListener {
  const readClient = createClientReader(config.TRUSTED_PROXIES);
  const admit = createRequestLimit(config);
  const watchProxies = createProxyWatch(config, log);

  return async (request, response) => {
    const { method = '', url = '' } = request;
    const route = app.routeOf(URL.parse(url, 'http://localhost')?.pathname ?? '');
    const scope: RequestScope = { request: { method, route }, url };
    observe(scope, response, log);
    secure(request, response, app.isDevelopment);
    onHeaders(response, () => {
      if (scope.isMissing && method !== 'POST') response.statusCode = 404;
    });

    watchProxies(request);
    const client = readClient(request);
    request.headers[CLIENT_HEADER] = client;
    if (UNCOUNTED.includes(route) || (await admit(client, request, response)))
      requestScope.run(scope, app.serve, request, response);
  };
}
