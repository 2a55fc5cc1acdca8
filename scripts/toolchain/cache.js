// The folder that keeps downloaded tools, and installing into it from conda-forge.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { progress, run, which } from './shell.js';

const userCache =
  process.env.XDG_CACHE_HOME ?? join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
export const cache = process.env.TWEENWARP_CACHE ?? join(userCache, 'tweenwarp');

/** The folder `name` in the cache, filled by `install` unless an earlier install ran to its end. */
export function cached(name, install) {
  const folder = join(cache, name);
  const stamp = join(folder, '.installed');
  if (!existsSync(stamp)) {
    progress(`installing ${name} into ${folder}`);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(cache, { recursive: true });
    install(folder);
    writeFileSync(stamp, '');
  }
  return folder;
}

export const findConda = () => which('micromamba', 'mamba', 'conda');

/** The prefix that holds these conda-forge packages. */
export function condaPrefix(name, packages) {
  return cached(name, (folder) => {
    const conda = findConda();
    if (!conda) throw new Error(`install ${packages.join(', ')}, or install micromamba and run this again`);
    run(conda, ['create', '-y', '-q', '-p', folder, '--override-channels', '-c', 'conda-forge', ...packages]);
  });
}
