import fc from 'fast-check';
import { bindingsLacking, lineage, placeFunctions } from '../../scripts/build/placement.js';

const parts = {
  tween: { needs: 'base', sources: ['tween/'] },
  timing: { needs: 'base', sources: ['timing/'] },
  pose: { needs: 'timing', sources: ['pose/'] },
  follow: { needs: 'pose', sources: ['pose/path'], types: ['Follow'] },
  warp: { needs: 'timing', sources: ['warp/'] },
};

/** `files` gives the files that define each function that is called through a pointer. */
const place = (files, calls = {}) =>
  placeFunctions(parts, {
    calls: new Map(Object.entries(calls)),
    exported: [],
    pointedTo: Object.keys(files),
    definitions: new Map(Object.entries(files)),
  });

test('a function goes into the last part that all its callers have', () => {
  const places = place(
    { a: ['pose/a.cpp'], b: ['warp/b.cpp'], c: ['tween/c.cpp'], d: ['pose/path.cpp'] },
    { a: ['own', 'walk', 'sine'], b: ['walk'], c: ['sine'], d: ['own', 'spline'] },
  );
  const expected = { own: 'pose', walk: 'timing', sine: 'base', spline: 'follow' };
  expect(Object.fromEntries(places)).toMatchObject(expected);
});

test('a template goes with its type, or where all the files that compile it can reach it', () => {
  const places = place({
    _Z3runI6FollowE: ['pose/all.cpp'],
    _Z4size: ['pose/a.cpp', 'warp/b.cpp'],
    unknown: [],
  });
  expect([...places.values()]).toEqual(['follow', 'timing', 'base']);
});

test('a part lacks the bindings of those that it does not need', () => {
  const places = place({ _ZN2tw4walkEv: ['timing/a.cpp'], _ZN2tw12_GLOBAL__N_14bendEi: ['warp/b.cpp'] });
  const lacking = (part) => bindingsLacking(parts, places, ['walk', 'bend'], part);
  expect(['base', 'pose', 'warp'].map(lacking)).toEqual([['walk', 'bend'], ['bend'], []]);
});

test('in any call graph, no function is in a part that a caller may lack', () => {
  const name = fc.constantFrom(...'abcdefghijkl');
  const file = fc.constantFrom('tween/', 'timing/', 'pose/', 'pose/path', 'warp/', 'math/');
  const property = fc.property(
    fc.dictionary(name, fc.tuple(file)),
    fc.dictionary(name, fc.array(name, { maxLength: 3 })),
    (files, calls) => {
      const places = place(files, calls);
      for (const [caller, part] of places)
        for (const callee of calls[caller] ?? []) expect(lineage(parts, part)).toContain(places.get(callee));
    },
  );
  fc.assert(property, { seed: 1 });
});
