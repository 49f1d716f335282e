import type { ReactNode } from 'react';
import { WebLink } from '../../../_ui/web-link.tsx';
import type { Run } from './links.ts';

export function LinkedText({ runs }: { runs: Run[] }): ReactNode {
  return runs.map(({ text, href }, position) => {
    if (!href) return text;
    const Link = /^(?:tel|mailto):/.test(href) ? 'a' : WebLink;
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: a run has no identity but its position
      <Link key={position} href={href}>
        {text}
      </Link>
    );
  });
}
