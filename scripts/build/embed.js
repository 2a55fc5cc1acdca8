// Writes each part of the core as a module that holds its wasm as text.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parts } from './parts.js';
import { bindingsLacking } from './placement.js';

/** Printable ASCII, which survives any page's encoding. web/runtime/wasm-text.ts describes it, and reads it. */
export function encodeWasm(bytes) {
  const digits = (byte) => ['', '%', '&'][Math.floor(byte / 86)] + String.fromCharCode(40 + (byte % 86));
  return Array.from(bytes, digits).join('');
}

function moduleOf(part, bytes) {
  const text = JSON.stringify(encodeWasm(bytes));
  if (part === 'base') return `export const basePart = { text: ${text} };\n`;
  const { needs } = parts[part];
  return `import { ${needs}Part } from './${needs}.js';
export const ${part}Part = { needs: ${needs}Part, text: ${text} };\n`;
}

/** A part's type leaves out the bindings of parts that may not have started, so calling one fails to compile. */
function typeOf(part, places, bindings) {
  const lacking = bindingsLacking(parts, places, bindings, part).map((name) => `'${name}'`);
  return `export const ${part}Part: Part<${lacking.join(' | ') || 'never'}>;\n`;
}

const PART_TYPE = `export interface Part<Lacking extends string = string> {
  readonly text: string;
  readonly needs?: Part;
  /** Only a type: the bindings that are not in this part or in those that it needs. */
  readonly lacking?: Lacking;
  started?: boolean;
}\n`;

/** index.js, which exports every part, is written last. */
export function embed(folder, { places, binaries }, bindings) {
  const names = [...binaries.keys()];
  for (const [part, bytes] of binaries) writeFileSync(join(folder, `${part}.js`), moduleOf(part, bytes));
  const types = names.map((part) => typeOf(part, places, bindings));
  writeFileSync(join(folder, 'index.d.ts'), PART_TYPE + types.join(''));
  writeFileSync(join(folder, 'index.js'), names.map((part) => `export * from './${part}.js';\n`).join(''));
}
