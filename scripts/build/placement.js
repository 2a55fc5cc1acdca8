// Decides which part holds each function of the core. Functions go by their mangled names.

/** embind runs its registrations, and looks up its invokers, as soon as the base starts. */
const EMBIND = /embind_init_|^_ZN10emscripten/;

/** A mangled name spells each identifier after its length. */
const mentions = (mangled, identifier) => mangled.includes(`${identifier.length}${identifier}`);

/** The parts that have started once `part` has: itself first, the base last. */
export function lineage(parts, part) {
  return part === 'base' ? [part] : [part, ...lineage(parts, parts[part].needs)];
}

/** The last part to start that both `one` and `other` have. */
function commonPart(parts, one, other) {
  return lineage(parts, one).find((part) => lineage(parts, other).includes(part));
}

function partOfFile(parts, file) {
  const matches = Object.entries(parts).flatMap(([part, { sources = [] }]) =>
    sources.filter((start) => file.startsWith(start)).map(({ length }) => ({ part, length })),
  );
  return matches.sort((a, b) => b.length - a.length)[0]?.part ?? 'base';
}

/** The part to which a function belongs by where it is written. */
function homeOf(parts, definitions, name) {
  if (EMBIND.test(name)) return 'base';
  // A list of kernels mentions them all, but serves each one.
  const isAbout = (type) => mentions(name, type) && !mentions(name, 'KernelList');
  const byType = Object.keys(parts).filter((part) => parts[part].types?.some(isAbout));
  // The linker adds a number to tell apart local functions of one name.
  const files = definitions.get(name.replace(/\.\d+$/, '')) ?? [];
  const homes = byType.length ? byType : files.map((file) => partOfFile(parts, file));
  return homes.length ? homes.reduce((one, other) => commonPart(parts, one, other)) : 'base';
}

/**
 * Maps each function to its part. One that is called through a pointer, as bindings, kernels and virtual functions
 * are, starts at home. Then every function moves towards the base until all its direct callers have it.
 *
 * `calls` maps a function to those it calls, and `definitions` to the files that define it.
 */
export function placeFunctions(parts, { calls, exported, pointedTo, definitions }) {
  const places = new Map();
  function need(name, part) {
    const before = places.get(name);
    const place = before ? commonPart(parts, before, part) : part;
    if (place === before) return;
    places.set(name, place);
    for (const callee of calls.get(name) ?? []) need(callee, place);
  }
  for (const name of exported) need(name, 'base');
  for (const name of pointedTo) need(name, homeOf(parts, definitions, name));
  return places;
}

/** Those of `bindings` that would trap if called when only `part` has started. */
export function bindingsLacking(parts, places, bindings, part) {
  const present = lineage(parts, part);
  const absent = [...places.keys()].filter((name) => !present.includes(places.get(name)));
  const isBinding = (name, binding) =>
    new RegExp(`_ZN(2tw|S_)(12_GLOBAL__N_1)?${binding.length}${binding}E`).test(name);
  return bindings.filter((binding) => absent.some((name) => isBinding(name, binding)));
}
