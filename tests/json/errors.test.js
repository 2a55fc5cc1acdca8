import { Vector2 } from 'three';
import * as tw from 'tweenwarp';
import { motionToJSON, parseMotion } from 'tweenwarp/json';
import { seeded } from '../support/random.js';
import { fileOf, fixtures, schemaErrors } from './support.js';
import { makeWorld } from './world.js';

const { targets, functions } = makeWorld();
const names = { targets, functions };
const wait = { type: 'wait', value: 1 };
const second = (child) => fileOf({ type: 'sequence', children: [wait, child] });

describe('a fault in a file gives its path and the remedy', () => {
  test.each([
    [{ ...wait, duraton: 5 }, '.duraton: unknown key "duraton" (did you mean "duration"?)'],
    [{ type: 'moveto', value: [0, 0, 0] }, '.type: unknown type "moveto" (did you mean "moveTo"?)'],
    [{ value: 1 }, '.type: it must be a builder’s name'],
    [{ type: 'rotate' }, '.value: it is missing, and must be a number'],
    [{ type: 'moveTo', value: [0, '1', 0] }, '.value[1]: it must be a number, but is "1"'],
    [{ type: 'moveTo', value: { x: 0, y: 0, z: 0, q: 1 } }, '.value.q: unknown key "q"'],
    [{ ...wait, duration: 'Infinity' }, '.duration: it must be a number, but is "Infinity"'],
    [{ ...wait, repeat: 'forever' }, '.repeat: it must be a number or "Infinity"'],
    [{ ...wait, yoyo: null }, '.yoyo: it must be true or false, but is null'],
    [{ ...wait, ease: { type: 'flip', value: { type: 'spring', mas: 1 } } }, '.ease.value.mas: unknown key'],
    [{ type: 'warps.liquid', pin: ['up'] }, '.pin[0]: it must be one of "left"'],
    [{ type: 'keyframes', step: 'orbit', keys: [0, 1] }, '.step: unknown step "orbit"'],
    [{ type: 'keyframes', step: 'rotate', keys: [0, 'up'] }, '.keys[1]: it must be a number'],
    [{ type: 'set', value: {}, duration: 1 }, '.duration: unknown key'],
    [{ type: 'call', value: 'alert(1)' }, '.value: it must be { "$function": name }'],
    [{ type: 'rotate', value: { $float32: [1, null] } }, '.value.$float32[1]: it must be a number'],
  ])('which the schema finds too: %j', (child, message) => {
    expect(() => parseMotion(second(child), names)).toThrow(`parseMotion: motion.children[1]${message}`);
    expect(schemaErrors(second(child))).not.toBeNull();
  });

  test.each([
    [{ ...wait, duration: -1 }, '.duration: wait: duration must be at least 0, but is -1'],
    [{ type: 'colorTo', value: 'gren' }, '.value: colorTo: color must be a CSS colour'],
    [{ ...wait, ease: 'cubic.ou' }, '.ease: it must be a name such as "cubic.inOut"'],
    [{ ...wait, ease: { type: 'spring', bounce: 2 } }, '.ease.bounce: spring: bounce must be below 1'],
    [{ type: 'on', target: 'bx', motion: wait }, '.target: unknown target "bx"; the targets are box, crowd'],
    [{ type: 'call', value: { $function: 'nope' } }, '.value.$function: unknown function "nope"'],
  ])('which only reading finds: %j', (child, message) => {
    expect(() => parseMotion(second(child), names)).toThrow(`parseMotion: motion.children[1]${message}`);
  });

  test.each([
    [{ tweenwarp: 2, scenes: [] }, /tweenwarp: this file is of a newer version, 2.*update tweenwarp/],
    [{ tweenwarp: '1', motion: wait }, /tweenwarp: the version must be a number/],
    [wait, /the file: it must be \{ "tweenwarp": 1, "motion": … \}/],
    [{ tweenwarp: 1 }, /motion: it is missing/],
    ['{\r\n"tweenwarp": 1,\r\n}', /not valid JSON.*line 3/],
    ['[]', /the file: it must be/],
    ['{\0"\0', /UTF-16/],
    [new Uint8Array(9), /source must be a file’s text or its parsed object/],
  ])('at the top: %j', (source, message) => {
    expect(() => parseMotion(source)).toThrow(message);
  });
});

test.each([
  [tw.call(() => {}), 'value.$function: the function has no name; give it one in the option functions'],
  [tw.on({}, tw.wait(1)), 'target: the target, {  }, has no name; give it one in the option targets'],
  [tw.wait(1, { ease: tw.curves.flip((t) => t) }), 'ease.value.$function: the function has no name'],
  [tw.warps.lens({ center: new Vector2() }), 'center.$target: the target, Vector2, has no name'],
  [tw.set({ a: { b: new Date() } }), 'value.a.b.$target: the target, Date, has no name'],
  [tw.set({ a: undefined }), 'value.a: to be written, it must be a number, text'],
  [tw.set({ a: Infinity }), 'value.a: it must be a finite number'],
  [tw.set({ a: { $target: 'box' } }), 'value.a: a file keeps the key $target for itself'],
])('what cannot be written gives its path: %#', (motion, message) => {
  const write = () => motionToJSON(tw.sequence([motion]), names);
  expect(write).toThrow(`motionToJSON: motion.children[0].${message}`);
});

test('a warp without its prefix is recognised', () => {
  expect(() => parseMotion(fileOf({ type: 'ripple' }))).toThrow('did you mean "warps.ripple"?');
});

test('a byte-order mark, CRLF and any order of keys are ordinary', () => {
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const json = JSON.parse(fixtures.timing);
  const text = `\uFEFF${JSON.stringify(json, reversed, '\t').replaceAll('\n', '\r\n')}\r\n`;
  expect(motionToJSON(parseMotion(text, names), names)).toEqual(json);
});

test.each(['__proto__', 'constructor', 'toString'])('the name %s reaches no prototype', (name) => {
  const read = (motion) => () => parseMotion(JSON.stringify(fileOf(motion)), names);
  expect(read({ type: name })).toThrow('unknown type');
  expect(read({ ...wait, [name]: {} })).toThrow('unknown key');
  expect(read({ ...wait, ease: { type: name } })).toThrow('unknown type');
  expect(read({ type: 'on', target: name, motion: wait })).toThrow('unknown target');
  expect(read({ type: 'call', value: { $function: name } })).toThrow('unknown function');
  const { valueOf } = Object.prototype;
  const animator = new tw.Animator();
  for (const value of [{ [name]: { valueOf: 1 } }, { [name]: { prototype: { valueOf: 1 } } }]) {
    const outcome = outcomeOf(() => animator.play({}, read({ type: 'set', value })()).finish());
    expect(outcome).toMatch(/^(done|TypeError)/);
  }
  expect([Object.prototype.valueOf, Object.valueOf]).toEqual([valueOf, valueOf]);
});

function outcomeOf(work) {
  try {
    work();
    return 'done';
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
}

describe('limits', () => {
  const nest = (depth, inner, wrap) => Array.from({ length: depth }).reduce(wrap, inner);
  const groups = (depth) => nest(depth, wait, (child) => ({ type: 'parallel', children: [child] }));
  const flips = (depth) => ({ ...wait, ease: nest(depth, 'linear', (value) => ({ type: 'flip', value })) });
  const goals = (depth) => ({ type: 'valuesTo', value: nest(depth, 1, (a) => ({ a })) });

  test.each([groups, flips, goals])('nesting may reach its limit, and no more: %#', (make) => {
    expect(motionToJSON(parseMotion(fileOf(make(256))))).toEqual(fileOf(make(256)));
    expect(() => parseMotion(fileOf(make(258)))).toThrow(/parseMotion: motion.*256 deep/);
    expect(() => parseMotion(fileOf(make(50_000)))).toThrow(/^parseMotion: motion.{0,400}256 deep$/);
  });

  test('an object that holds itself, or shares its parts a billion times, is refused', () => {
    const loop = { type: 'sequence', children: [] };
    loop.children.push(loop);
    expect(() => parseMotion(fileOf(loop))).toThrow('256 deep');
    const wide = (child) => ({ type: 'parallel', children: Array(1000).fill(child) });
    expect(() => parseMotion(fileOf(nest(3, wait, wide)))).toThrow(/children\[200\].*at most 200000 steps/);
  });

  test('a file past 32 MB is refused before it is parsed', () => {
    expect(() => parseMotion('?'.repeat(2 ** 25 + 1))).toThrow('at most 32 MB');
    expect(() => parseMotion('€'.repeat(2 ** 24))).toThrow('at most 32 MB');
  });
});

test('a damaged file opens and passes the schema, or is refused with a path', () => {
  const random = seeded(17);
  const junk = [
    null,
    true,
    -1,
    0,
    0.5,
    1e308,
    '',
    'Infinity',
    '__proto__',
    'box',
    [],
    {},
    [[]],
    [1, 2],
    wait,
  ];
  junk.push({ $function: 'half' }, { $target: 'subject' }, { $float32: [1e39] }, { type: 'spring' });
  const slotsOf = (json) =>
    Object.entries(json).flatMap(([key, value]) => [
      [json, key],
      ...(value && typeof value === 'object' ? slotsOf(value) : []),
    ]);
  let opened = 0;
  for (let round = 0; round < 2000; round++) {
    const json = JSON.parse(random.pick(Object.values(fixtures)));
    const slots = slotsOf(json);
    const [[holder, key], [other, otherKey]] = [random.pick(slots), random.pick(slots)];
    const copy = structuredClone(random.chance(0.5) ? random.pick(junk) : other[otherKey]);
    if (random.chance(0.2)) delete holder[key];
    else holder[random.chance(0.2) ? otherKey : key] = copy;
    let text = JSON.stringify(json);
    if (random.chance(0.05)) text = text.slice(0, random.integer(0, text.length - 1));
    const outcome = outcomeOf(() => parseMotion(text, names));
    if (outcome === 'done') {
      opened++;
      expect([text, schemaErrors(JSON.parse(text))]).toEqual([text, null]);
      expect(schemaErrors(motionToJSON(parseMotion(text, names), names))).toBeNull();
    } else {
      expect(outcome).toMatch(/^(Type|Range)Error: parseMotion: (the file|[\w$[]\S*): /);
      expect(outcome).not.toMatch(/Cannot |is not (a function|iterable)|call stack/);
    }
  }
  expect(opened).toBeGreaterThan(100);
});
