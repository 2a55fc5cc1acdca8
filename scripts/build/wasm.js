import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { configure, withCmake } from '../toolchain/cmake.js';
import { emscriptenEnv } from '../toolchain/emscripten.js';
import { output, progress, root, run, withPath } from '../toolchain/shell.js';
import { embed } from './embed.js';
import { split } from './split.js';

export const wasmFolder = join(root, 'build/wasm');

/** The flags of wasm-opt, for each target of wasm.cmake. A sanitizer's report needs the functions' names. */
const optimising = {
  core: [
    '-Os',
    '--low-memory-unused',
    '--zero-filled-memory',
    '--strip-producers',
    '--strip-target-features',
  ],
  sanitized: ['-g', '--quiet'],
};

const changedAt = (file) => (existsSync(file) ? statSync(file).mtimeMs : 0);

/** Writes the folder `target`-parts, unless it is newer than the wasm and these scripts. */
async function writeParts(target, env) {
  const [wasm, folder] = [join(wasmFolder, `${target}.wasm`), join(wasmFolder, `${target}-parts`)];
  const scripts = readdirSync(join(root, 'scripts/build')).map((name) => join(root, 'scripts/build', name));
  if ([wasm, ...scripts].every((file) => changedAt(file) < changedAt(join(folder, 'index.js')))) return;

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  const toolsIn = (setting) => output('em-config', [setting], { env }).trim();
  const tools = {
    binaryen: join(toolsIn('BINARYEN_ROOT'), 'bin'),
    nm: join(toolsIn('LLVM_ROOT'), 'llvm-nm'),
  };
  const objects = readFileSync(join(wasmFolder, `${target}.objects`), 'utf8').split(';');
  const types = readFileSync(join(wasmFolder, 'core.d.ts'), 'utf8');
  const bindings = [...types.matchAll(/^ {2}(\w+)\(/gm)].map(([, name]) => name);
  embed(folder, await split({ wasm, objects, folder, flags: optimising[target] }, tools), bindings);
}

/** Builds a target of wasm.cmake: its glue, its types, and its wasm as a module for each part. */
export async function buildWasm(target = 'core') {
  // --emit-tsd runs tsc.
  const env = withCmake(withPath([join(root, 'node_modules/.bin')], emscriptenEnv()));
  progress('compiling the core (the first time, also Emscripten’s system libraries: about a minute)');
  configure(wasmFolder, { env, launcher: ['emcmake'] });
  run('cmake', ['--build', wasmFolder, '--target', 'all', target], { env });
  await writeParts(target, env);
}
