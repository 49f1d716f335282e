import type { NextConfig } from 'next';
import createNextIntlPlugin from 'next-intl/plugin';

process.env.NEXT_TELEMETRY_DISABLED = '1';

const config: NextConfig = {
  serverExternalPackages: [
    '@node-rs/jieba',
    '@prisma/adapter-libsql',
    '@prisma/adapter-pg',
    '@prisma/client',
    'better-auth',
    'libsql',
    'opencc-js',
    'pino',
    'prom-client',
    'rate-limiter-flexible',
    'sharp',
    'tinypool',
    'undici',
  ],
  // `npm run typecheck` checks the whole project.
  typescript: { ignoreBuildErrors: true },
  // cli/web/next-app.ts does it.
  compress: false,
  poweredByHeader: false,
  devIndicators: false,
  agentRules: false,
  // A page is loaded at its first request: most installations never use some of them.
  experimental: { agentUpgrade: false, preloadEntriesOnStart: false },
  images: { unoptimized: true },
  // Streamed metadata needs JavaScript to reach the head.
  htmlLimitedBots: /.*/,
};

export default createNextIntlPlugin('./app/_i18n/request.ts')(config);
