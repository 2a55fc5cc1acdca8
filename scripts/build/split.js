// Splits the linked core into its parts, with Binaryen.
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { parts } from './parts.js';
import { placeFunctions } from './placement.js';

const call = async (program, args, options) =>
  (await promisify(execFile)(program, args, { maxBuffer: 2 ** 28, ...options })).stdout;

function addTo(lists, key, item) {
  if (lists.has(key)) lists.get(key).push(item);
  else lists.set(key, [item]);
}

/** Which function calls which, from Binaryen's graph in the DOT language. */
async function readCallGraph(wasm, { binaryen }) {
  const dot = await call(join(binaryen, 'wasm-opt'), [wasm, '--print-call-graph', '--quiet']);
  const nodes = (style) =>
    [...dot.matchAll(/^ {2}"(\S+)" \[(.*)\]/gm)]
      .filter((node) => node[2].includes(style))
      .map((node) => node[1]);
  const imported = nodes('turquoise');
  const calls = new Map();
  for (const [, caller, callee] of dot.matchAll(/^ {2}"(\S+)" -> "(\S+)"/gm))
    if (!imported.includes(callee)) addTo(calls, caller, callee);
  return { calls, exported: nodes('gray'), pointedTo: nodes('rounded') };
}

/** Maps each symbol to the files, under cpp/, that define it. */
async function readDefinitions(objects, { nm }) {
  const listing = await call(nm, ['--defined-only', '--print-file-name', ...objects]);
  const definitions = new Map();
  for (const [, file, name] of listing.matchAll(/\.dir\/(?:\.\/)?cpp\/(\S+)\.o: .* (\S+)$/gm))
    addTo(definitions, name, file);
  return definitions;
}

/**
 * Writes each part of `wasm` into `folder`, through wasm-opt with `flags`. Optimising comes last, since it merges
 * functions of different parts. Returns the part of each function, and the bytes of each part.
 */
export async function split({ wasm, objects, folder, flags }, tools) {
  const [graph, definitions] = await Promise.all([
    readCallGraph(wasm, tools),
    readDefinitions(objects, tools),
  ]);
  const places = placeFunctions(parts, { ...graph, definitions });

  // wasm-split goes by the alphabet. Taking the needed parts first saves a hop on each call into them.
  const names = ['base', ...Object.keys(parts)];
  const stemOf = (part) => `${String(names.indexOf(part)).padStart(2, '0')}-${part}`;
  const fileOf = (part) => join(folder, `${stemOf(part)}.wasm`);
  const sections = Object.keys(parts).map((part) => {
    const functions = [...places.keys()].filter((name) => places.get(name) === part);
    if (!functions.length) throw new Error(`the part ${part} is empty: see scripts/build/parts.js`);
    return [stemOf(part), ...functions].join('\n');
  });
  const manifest = join(folder, 'manifest.txt');
  writeFileSync(manifest, `${sections.join('\n\n')}\n`);
  const splitting = ['--multi-split', '--manifest', manifest, '--out-prefix', `${folder}/`, '-g'];
  await call(join(tools.binaryen, 'wasm-split'), [wasm, ...splitting, '-o', fileOf('base')]);

  const optimise = async (part) => {
    await call(join(tools.binaryen, 'wasm-opt'), [fileOf(part), '-o', fileOf(part), ...flags]);
    return [part, readFileSync(fileOf(part))];
  };
  return { places, binaries: new Map(await Promise.all(names.map(optimise))) };
}
