// Builds the entries once more, for tests, on another core.
import { join } from 'node:path';
import { root } from '../toolchain/shell.js';
import { bundleModules } from './bundle.js';
import { buildWasm, wasmFolder } from './wasm.js';

/** Writes build/`name`/, where each import from web/ that matches `filter` leads to `fileFor` its path. */
function bundleVariant(name, filter, fileFor) {
  const setup = ({ onResolve }) =>
    onResolve({ filter }, ({ path, importer }) =>
      importer.startsWith(join(root, 'web')) ? { path: fileFor(path) } : undefined,
    );
  return bundleModules(join(root, 'build', name), [{ name, setup }]);
}

/** Under the address and undefined-behaviour sanitizers. A fault prints its report and throws from the call that met it. */
export async function buildSanitized() {
  await buildWasm('sanitized');
  const fileFor = (path) => join(wasmFolder, path.replace(/.*\/wasm\/core/, 'sanitized'));
  await bundleVariant('sanitized', /build\/wasm\/core/, fileFor);
}

/** With every allocation growing memory. */
export function buildGrowing() {
  return bundleVariant('growing', /build\/wasm\/core\.js$/, () => join(root, 'tests/growing/core.js'));
}
