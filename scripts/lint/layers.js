// Checks that imports and includes point one way. Imports of types count too.
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { root } from '../toolchain/shell.js';

const each = (folders, beneath) => Object.fromEntries(folders.map((folder) => [folder, beneath]));
const cppFeatures = ['tween', 'pose', 'value', 'warp', 'sprite'];
const webFeatures = ['keyframes', 'pose', 'value', 'warps', 'sprites'];

/** What lies straight beneath each folder. A folder may use those, and whatever they may use. */
const layers = {
  cpp: {
    base: [],
    math: ['base'],
    curve: ['math'],
    timing: ['curve'],
    keyframes: ['timing'],
    ...each(cppFeatures, ['keyframes']),
    gpu: ['pose', 'value'],
    bindings: [...cppFeatures, 'gpu'],
  },
  web: {
    runtime: [],
    curves: ['runtime'],
    tween: ['curves'],
    timeline: ['curves'],
    ...each(webFeatures, ['timeline']),
    three: webFeatures,
    pixi: webFeatures,
    gpu: ['three'],
    json: webFeatures,
    explain: webFeatures,
    react: ['timeline'],
  },
};

/** The rooms of web/timeline. Each may use those before it. */
const rooms = ['instances', 'motion', 'compile', 'output', 'playback'];

const mayUse = (tree, user, used) => user === used || tree[user].some((next) => mayUse(tree, next, used));

function mayInclude(folder, header) {
  if (header.startsWith('<')) return !/^<(emscripten|wasm_)/.test(header) || /^(bindings|math)$/.test(folder);
  return mayUse(layers.cpp, folder, posix.normalize(header.slice(1)).split('/')[0]);
}

const resolve = (file, specifier) => posix.join(posix.dirname(file), specifier).replace(/\.js$/, '.ts');

/** Features see only extend.ts. Beside the rooms lie its two faces, and the core and its description, which all may use. */
function mayUseOfTimeline(file, used) {
  const [, folder, room] = file.split('/');
  const usedRoom = used.split('/')[2];
  // These work on whole motions or plays, and do not add steps.
  if (['json', 'explain', 'react'].includes(folder) || /^web\/three\/(to-clip\/|from-clip)/.test(file))
    return true;
  if (folder !== 'timeline') return usedRoom === 'extend.ts';
  if (!rooms.includes(room)) return true;
  if (!rooms.includes(usedRoom)) return usedRoom !== 'extend.ts' && usedRoom !== 'index.ts';
  return rooms.indexOf(usedRoom) <= rooms.indexOf(room);
}

function mayImport(file, folder, specifier) {
  if (specifier === 'pixi.js') return folder === 'pixi';
  if (!specifier.startsWith('.')) return specifier !== 'three' || ['three', 'gpu', 'react'].includes(folder);
  const path = resolve(file, specifier);
  const [top, used] = path.split('/');
  if (top !== 'web') return top === 'build' && (folder === 'runtime' || file.endsWith('/core.ts'));
  return mayUse(layers.web, folder, used) && (used !== 'timeline' || mayUseOfTimeline(file, path));
}

const matches = (file, pattern) =>
  [...readFileSync(`${root}/${file}`, 'utf8').matchAll(pattern)].map((match) => match[1]);
const importsOf = (file) => matches(file, /\b(?:from|import)[ (]'([^']+)'/g);

function faultsOf(file) {
  const [top, folder, name] = file.split('/');
  if (top === 'demo')
    return importsOf(file).filter((specifier) => /\.\.\/(web|dist|build)\//.test(specifier));
  // The entries, at the top of web/, gather everything.
  if (!name) return [];
  if (!layers[top][folder]) return ['anything until scripts/lint/layers.js lists its folder'];
  if (top === 'cpp')
    return matches(file, /^#include (\S+)/gm).filter((header) => !mayInclude(folder, header));
  return importsOf(file).filter((specifier) => !mayImport(file, folder, specifier));
}

/** The import cycles among these modules, each as the way round it. */
function cyclesAmong(modules) {
  const cycles = [];
  const visited = new Set();
  const visit = (file, way) => {
    if (way.includes(file)) cycles.push([...way.slice(way.indexOf(file)), file].join(' → '));
    if (visited.has(file) || !modules.includes(file)) return;
    visited.add(file);
    for (const specifier of importsOf(file)) visit(resolve(file, specifier), [...way, file]);
  };
  for (const file of modules) visit(file, []);
  return cycles;
}

export function checkLayers(files) {
  const faults = files
    .filter((file) => /^(cpp|web|demo)\/.*\.([ch]pp|ts)$/.test(file))
    .flatMap((file) => faultsOf(file).map((used) => `${file} may not use ${used}`));
  faults.push(...cyclesAmong(files.filter((file) => /^web\/.*\.ts$/.test(file))));
  if (faults.length) throw new Error(`imports must point one way:\n${faults.join('\n')}`);
}
