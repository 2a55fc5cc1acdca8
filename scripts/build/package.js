import { installPackages } from '../toolchain/packages.js';
import { progress } from '../toolchain/shell.js';
import { buildWasm } from './wasm.js';

/** Installs what is missing and builds dist/. */
export async function buildPackage({ quick = false, sanitized = false } = {}) {
  installPackages();
  await buildWasm();
  progress('bundling');
  // Imported late, since it needs the npm packages.
  const { bundle } = await import('./bundle.js');
  await bundle({ quick });
  if (sanitized) await (await import('./sanitized.js')).buildSanitized();
}
