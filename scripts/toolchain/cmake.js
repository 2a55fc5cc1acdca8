import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cache, condaPrefix, findConda } from './cache.js';
import { output, progress, root, run, which, withPath } from './shell.js';

/** `env` with CMake 3.22 or later, and Ninja, on PATH. */
export function withCmake(env) {
  const [, major, minor] = output('cmake', ['--version'])?.match(/(\d+)\.(\d+)/) ?? [];
  if (major * 100 + Number(minor) >= 322 && which('ninja')) return env;
  return withPath([join(condaPrefix('cmake', ['cmake', 'ninja']), 'bin')], env);
}

/** Has CMake compile through ccache, so that another branch or clone compiles only what differs. It is optional. */
function ccacheArgs() {
  if (!findConda()) return [];
  try {
    const program = join(condaPrefix('ccache', ['ccache>=4.8']), 'bin/ccache');
    const settings = [
      `cache_dir=${join(cache, 'objects')}`,
      `base_dir=${root}`,
      'hash_dir=false',
      'depend_mode=true',
    ];
    return [`-DCMAKE_CXX_COMPILER_LAUNCHER=${[program, ...settings, 'max_size=500M'].join(';')}`];
  } catch (error) {
    progress(`building without ccache: ${error.message}`);
    return [];
  }
}

/**
 * Configures `folder`, afresh if the tools have changed since it last was: CMake keeps the paths it found.
 * `launcher` is a wrapper such as emcmake.
 */
export function configure(folder, { env, launcher = [], args: given = [] }) {
  const args = [...given, ...ccacheArgs()];
  const stamp = join(folder, 'configured-with');
  const tools = JSON.stringify([output('which', [...launcher, 'cmake', 'ninja'], { env }), args]);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === tools) return;
  rmSync(folder, { recursive: true, force: true });
  const [program, ...rest] = [...launcher, 'cmake', '-S', '.', '-B', folder, '-G', 'Ninja', ...args];
  run(program, rest, { env });
  writeFileSync(stamp, tools);
}
