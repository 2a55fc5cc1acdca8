import { installPackages } from '../toolchain/packages.js';
import { progress } from '../toolchain/shell.js';
import { buildWasm } from './wasm.js';

/** Installs what is missing and builds dist/, and any of the variants for tests. */
export async function buildPackage({ quick = false, sanitized = false, growing = false } = {}) {
  installPackages();
  await buildWasm();
  progress('bundling');
  // Imported late, since they need the npm packages.
  const { bundle } = await import('./bundle.js');
  const { buildGrowing, buildSanitized } = await import('./variants.js');
  await bundle({ quick });
  if (growing) await buildGrowing();
  if (sanitized) await buildSanitized();
}
