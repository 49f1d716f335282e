import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

function onNode(version: string, ...args: string[]) {
  const pretend = `data:text/javascript,Object.defineProperty(process.versions, 'node', { value: '${version}' })`;
  return spawnSync(process.execPath, ['--import', pretend, ...args], { encoding: 'utf8' });
}

test.each(['18.20.8', '20.18.3', '21.7.3', '22.11.0', '23.11.1'])('Node %s is refused at once', (version) => {
  for (const script of ['scripts/build.js', 'bin/zhisou.js']) {
    const stderr = expect.stringContaining(`Node ${version} is not supported. Install Node 24`);
    expect(onNode(version, script)).toMatchObject({ status: 1, stderr });
  }
});

test.each(['20.19.0', '22.12.0', '24.0.0', '26.1.0'])('Node %s is let through', (version) => {
  expect(onNode(version, 'scripts/build.js', 'no-such-step').stderr).toContain('The steps are');
});
