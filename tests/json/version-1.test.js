// Version 1 is a stored format: these files must open, and mean the same, in every release.
import * as main from 'tweenwarp';
import { motionToJSON, parseMotion } from 'tweenwarp/json';
import { fixtures, schema, schemaErrors } from './support.js';
import { meanings } from './version-1.js';
import { makeWorld, trace } from './world.js';

test('each stored file has its meaning in code', () => {
  expect(Object.keys(fixtures).sort()).toEqual(Object.keys(meanings).sort());
});

describe.each(Object.keys(fixtures))('%s.json', (name) => {
  const text = fixtures[name];

  test('plays as its code does', () => {
    const expected = trace(meanings[name], 40);
    expect(new Set(expected.states).size).toBeGreaterThan(3);
    expect(trace((names) => parseMotion(text, names), 40)).toEqual(expected);
  });

  test('is what its code is written as, and passes the schema', () => {
    const { targets, functions } = makeWorld();
    const names = { targets, functions };
    const json = JSON.parse(text);
    expect(motionToJSON(meanings[name](names), names)).toEqual({ tweenwarp: 1, motion: json.motion });
    expect(schemaErrors(json)).toBeNull();
  });
});

describe('every builder has a form, and a stored file that uses it', () => {
  const stored = new Set(
    [
      ...Object.values(fixtures)
        .join()
        .matchAll(/"type": "(.*?)"/g),
    ].map(([, type]) => type),
  );
  const typesIn = (part) =>
    part?.properties?.type?.enum?.length > 1
      ? part.properties.type.enum
      : Object.values(typeof part === 'object' && part ? part : {}).flatMap(typesIn);
  const known = new Set(typesIn(schema));
  const isBuilder = (name, value) => typeof value === 'function' && /^[a-z]/.test(name);

  test('of the main entry', () => {
    // Whatever else the entry comes to export is taken for a builder, until it is listed here.
    const others = ['add', 'deg', 'diagnostics', 'explain', 'getAll', 'isSupported', 'nextId', 'now'];
    others.push('parseSheet', 'remove', 'removeAll', 'setNow', 'update');
    const builders = Object.keys(main).filter(
      (name) => isBuilder(name, main[name]) && !others.includes(name),
    );
    builders.push(...Object.keys(main.warps).map((name) => `warps.${name}`));
    expect(builders.filter((type) => !known.has(type))).toEqual([]);
  });

  test('of curves', () => {
    const writtenAsText = ['cubicBezier', 'steps', 'parse'];
    const others = [...writtenAsText, 'toCss', 'sample', 'rangeMap', 'analyze'];
    const builders = Object.entries(main.curves)
      .filter(([name, value]) => (value.with || isBuilder(name, value)) && !value.velocity)
      .map(([name]) => name)
      .filter((name) => !others.includes(name));
    expect(builders).toContain('back');
    expect(builders.filter((type) => !known.has(type) && !known.has(`${type}.in`))).toEqual([]);
  });

  test('in the stored files', () => {
    expect([...stored].sort()).toEqual([...known].sort());
  });
});
