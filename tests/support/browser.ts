import AxeBuilder from '@axe-core/playwright';
import { type BrowserContext, chromium, type Page } from 'playwright-core';
import { findPageBrowser } from './programs.ts';

const UNWANTED_FEATURES = [
  // For each new context Chromium would load its address bar's pop-ups, which cost more than a page of ours.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  // This list takes the place of Playwright's, which needs these off to follow a page.
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'PaintHolding',
  // And these would call Google, or look for devices nearby.
  'AimEnabled',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PreconnectToSearch',
];

const SWITCHES = [
  '--disable-gpu',
  '--disable-quic',
  `--disable-features=${UNWANTED_FEATURES.join(',')}`,
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
];

export async function launchBrowser() {
  return chromium.launch({ executablePath: await findPageBrowser(), args: SWITCHES });
}

/** What axe finds wrong with a page's accessibility. */
export async function violationsOn(page: Page) {
  // The other mode opens a second page for each check, to reach frames of other origins, and ours have none.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze();
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' ')}`);
}

/** Gathers what the context's pages throw, and whatever the content security policy refuses them. */
export async function watchForFaults(context: BrowserContext, faults: string[]) {
  context.on('weberror', (fault) => faults.push(fault.error().message));
  await context.exposeFunction('reportRefusal', (refusal: string) => faults.push(refusal));
  await context.addInitScript(() =>
    addEventListener('securitypolicyviolation', ({ violatedDirective, blockedURI, sourceFile }) =>
      globalThis.reportRefusal(`${violatedDirective} refused ${blockedURI} in ${sourceFile}`),
    ),
  );
}
