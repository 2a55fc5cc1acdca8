// Checks that imports and includes point one way.
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { root } from '../toolchain/shell.js';

const each = (folders, beneath) => Object.fromEntries(folders.map((folder) => [folder, beneath]));
const cppFeatures = ['tween', 'pose', 'value', 'warp', 'sprite'];
const webFeatures = ['pose', 'value', 'warps', 'sprites'];

/** What lies straight beneath each folder. A folder may use those, and whatever they may use. */
const layers = {
  cpp: {
    base: [],
    math: ['base'],
    curve: ['math'],
    timing: ['curve'],
    ...each(cppFeatures, ['timing']),
    bindings: cppFeatures,
  },
  web: {
    runtime: [],
    curves: ['runtime'],
    tween: ['curves'],
    timeline: ['curves'],
    ...each(webFeatures, ['timeline']),
    three: webFeatures,
  },
};

const mayUse = (tree, user, used) => user === used || tree[user].some((next) => mayUse(tree, next, used));

function mayInclude(folder, header) {
  if (header.startsWith('<')) return !/^<(emscripten|wasm_)/.test(header) || /^(bindings|math)$/.test(folder);
  return mayUse(layers.cpp, folder, posix.normalize(header.slice(1)).split('/')[0]);
}

function mayImport(file, folder, specifier) {
  if (!specifier.startsWith('.')) return specifier !== 'three' || folder === 'three';
  const [top, used] = posix.join(posix.dirname(file), specifier).split('/');
  return top === 'web' ? mayUse(layers.web, folder, used) : top === 'build' && folder === 'runtime';
}

function faultsOf(file) {
  const text = readFileSync(`${root}/${file}`, 'utf8');
  const all = (pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
  const imports = all(/\b(?:from|import)[ (]'([^']+)'/g);
  const [top, folder, name] = file.split('/');
  if (top === 'demo') return imports.filter((specifier) => /\.\.\/(web|dist|build)\//.test(specifier));
  // The entries, at the top of web/, gather everything.
  if (!name) return [];
  if (!layers[top][folder]) return ['anything until scripts/lint/layers.js lists its folder'];
  if (top === 'cpp') return all(/^#include (\S+)/gm).filter((header) => !mayInclude(folder, header));
  return imports.filter((specifier) => !mayImport(file, folder, specifier));
}

export function checkLayers(files) {
  const faults = files
    .filter((file) => /^(cpp|web|demo)\/.*\.([ch]pp|ts)$/.test(file))
    .flatMap((file) => faultsOf(file).map((used) => `${file} may not use ${used}`));
  if (faults.length) throw new Error(`imports must point one way:\n${faults.join('\n')}`);
}
