// Optimises the linker's wasm, and writes it as a module that holds it as text.
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { output, run } from '../toolchain/shell.js';

/** Printable ASCII, which survives any page's encoding. web/runtime/wasm-text.ts describes it, and reads it. */
function toText(bytes) {
  const digits = (byte) => ['', '%', '&'][Math.floor(byte / 86)] + String.fromCharCode(40 + (byte % 86));
  return Array.from(bytes, digits).join('');
}

const changedAt = (file) => (existsSync(file) ? statSync(file).mtimeMs : 0);

/** Writes `name`-parts/base.js in `folder`, unless it is newer than the wasm. */
export function embed(folder, name, env) {
  const [linked, parts] = [join(folder, `${name}.wasm`), join(folder, `${name}-parts`)];
  const [wasm, module] = [join(parts, 'base.wasm'), join(parts, 'base.js')];
  if (changedAt(module) > Math.max(changedAt(linked), changedAt(fileURLToPath(import.meta.url)))) return;

  mkdirSync(parts, { recursive: true });
  const wasmOpt = join(output('em-config', ['BINARYEN_ROOT'], { env }).trim(), 'bin/wasm-opt');
  run(wasmOpt, [linked, '-o', wasm, ...(name === 'core' ? ['-O1'] : ['-g'])]);
  writeFileSync(join(parts, 'base.d.ts'), 'declare const text: string;\nexport default text;\n');
  writeFileSync(module, `export default ${JSON.stringify(toText(readFileSync(wasm)))};\n`);
}
