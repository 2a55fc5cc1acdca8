// Builds the entries into build/sanitized/, on a core under the address and undefined-behaviour sanitizers.
// A fault prints its report and throws from the call that met it.
import { join } from 'node:path';
import { root } from '../toolchain/shell.js';
import { bundleModules } from './bundle.js';
import { buildWasm, wasmFolder } from './wasm.js';

const sanitizedCore = {
  name: 'sanitized-core',
  setup: ({ onResolve }) =>
    onResolve({ filter: /build\/wasm\/core(\.js|-parts\/.*)$/ }, ({ path }) => ({
      path: join(wasmFolder, path.replace(/.*build\/wasm\/core/, 'sanitized')),
    })),
};

export async function buildSanitized() {
  await buildWasm('sanitized');
  await bundleModules(join(root, 'build/sanitized'), [sanitizedCore]);
}
