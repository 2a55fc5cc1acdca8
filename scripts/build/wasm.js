import { join } from 'node:path';
import { configure, withCmake } from '../toolchain/cmake.js';
import { emscriptenEnv } from '../toolchain/emscripten.js';
import { progress, root, run, withPath } from '../toolchain/shell.js';
import { embed } from './embed.js';

export const wasmFolder = join(root, 'build/wasm');

/** Builds a target of wasm.cmake: its glue, its types, and its wasm as modules. */
export function buildWasm(target = 'core') {
  // --emit-tsd runs tsc.
  const env = withCmake(withPath([join(root, 'node_modules/.bin')], emscriptenEnv()));
  progress('compiling the core (the first time, also Emscripten’s system libraries: about a minute)');
  configure(wasmFolder, { env, launcher: ['emcmake'] });
  run('cmake', ['--build', wasmFolder, '--target', 'all', target], { env });
  embed(wasmFolder, target, env);
}
