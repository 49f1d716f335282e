import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { delimiter, join } from 'node:path';
import which from 'which';

const INSTALLERS = ['micromamba', 'mamba', 'conda'];

/** A program in a conda environment, if it is there. */
export function condaProgram(prefix: string, program: string): Promise<string | null> {
  const path = [join(prefix, 'bin'), join(prefix, 'Library', 'bin')].join(delimiter);
  return which(program, { path, nothrow: true });
}

/** Installs a package from conda-forge into an environment of its own, and gives the program's path. */
export async function condaInstall(prefix: string, spec: string, program: string): Promise<string> {
  const found = await Promise.all(INSTALLERS.map((name) => which(name, { nothrow: true })));
  const installer = found.find((path) => path !== null);
  if (!installer) throw new Error(`none of ${INSTALLERS.join(', ')} is installed`);

  const args = ['create', '--yes', '--prefix', prefix, '--override-channels', '-c', 'conda-forge', spec];
  console.error(`Installing ${spec} from conda-forge, once, into ${prefix}`);
  // The installer shows its own progress, and checks each package against the channel's checksum.
  await once(spawn(installer, args, { stdio: ['ignore', 2, 2] }), 'close');
  const path = await condaProgram(prefix, program);
  if (!path) throw new Error(`${installer} could not install ${spec}`);
  return path;
}
