// Any motion survives being written and read: it plays identically, and the schema accepts its file.
import { CatmullRomCurve3, Color, Euler, Quaternion, Vector3 } from 'three';
import * as tw from 'tweenwarp';
import { motionToJSON, parseMotion } from 'tweenwarp/json';
import { seeded } from '../support/random.js';
import { fileOf, schemaErrors } from './support.js';
import { makeWorld, trace } from './world.js';

const { curves, on, parallel, sequence, warps } = tw;

function randomMotion(seed, { targets, functions }) {
  const random = seeded(seed);
  const any = (...makers) => random.pick(makers)();
  const some = (makers) =>
    Object.fromEntries(
      Object.entries(makers)
        .filter(() => random.chance(0.4))
        .map(([key, make]) => [key, make()]),
    );
  const word = (...words) => random.pick(words);
  const number = () => random.between(0.1, 2);
  const ms = () => random.between(50, 600);
  const flag = () => random.chance(0.5);
  const numbers = (length) => Array.from({ length }, number);
  const Floats = () => word(Float32Array, Float64Array);
  const vector = () =>
    any(
      () => numbers(3),
      () => new Vector3(...numbers(3)),
      () => Floats().from(numbers(3)),
      () => functions.place,
    );
  const amount = () => any(number, number, () => functions.half);
  const mode = () => word('in', 'out', 'inOut');

  const ease = (depth = 2) =>
    any(
      () => word('easeOutBack', 'ease-in', 'steps(3)', functions.square, curves.linear, curves.bellCurve6),
      () => curves[word('quad', 'sine', 'bounce', 'back', 'elastic')][mode()],
      () => curves.power(word(1, 2, 7, number()))[mode()],
      () => curves.back.with(some({ overshoot: number }))[mode()],
      () => curves.elastic.with({ period: number() })[mode()],
      () => curves.cubicBezier(random(), -number(), random() * 1e-7, number()),
      () => curves.steps(random.integer(2, 9), word(undefined, 'start', 'jump-none')),
      () => curves.points([0, [number(), random()], 1]),
      () => curves.spring(some({ stiffness: ms, velocity: number, bounce: () => 0.5 * random() })),
      () => (depth ? curves[word('flip', 'mirror', 'scale', 'clamp')](ease(depth - 1)) : 'linear'),
      () => (depth ? curves[word('mix', 'join')](ease(depth - 1), ease(depth - 1), random()) : 'ease'),
    );
  const timing = (own) =>
    some({
      duration: ms,
      delay: ms,
      ease,
      repeat: () => random.integer(0, 2),
      repeatDelay: ms,
      yoyo: flag,
      ...own,
    });

  const orientation = () =>
    word(numbers(3), numbers(4), new Euler(...numbers(3), 'YXZ'), new Quaternion(...numbers(4)));
  function keyed(builder, key, tangent = key) {
    const own = any(
      () => some({ interpolation: () => word('step', 'smooth') }),
      () => ({ interpolation: 'cubic', tangents: Array.from({ length: 6 }, tangent) }),
    );
    const easeEach = () => any(ease, () => [ease(), ease()]);
    const times = () => word(Array, Float64Array).of(0, random(), 1);
    return tw.keyframes(builder, Array.from({ length: 3 }, key), { ...timing({ times, easeEach }), ...own });
  }
  const objectStep = () =>
    any(
      () => tw.translate(vector(), timing({ from: vector, space: () => word('local', 'parent') })),
      () => tw.rotate(amount(), timing({ from: amount, axis: vector, space: () => word('local', 'parent') })),
      () => tw.orbit(amount(), timing({ pivot: vector, orient: flag })),
      () => tw.scale(any(amount, vector), timing({ from: amount, pivot: vector })),
      () => tw.shear(some({ xy: amount, zx: amount }), timing()),
      () => tw.follow([numbers(3), new Vector3(), numbers(3)], timing({ closed: flag, orient: flag })),
      () => tw.moveTo(vector(), timing()),
      () => tw.moveTo(word(numbers(3), targets.subject), timing({ around: vector, space: () => 'world' })),
      () => tw.moveTo({ y: number() }, timing({ from: () => ({ y: number() }) })),
      () => tw.lookAt(word(numbers(3), targets.subject), timing({ up: () => numbers(3) })),
      () => tw.follow([numbers(2), numbers(3)], timing({ absolute: flag, orient: () => 'forward' })),
      () => tw.from(word(tw.translate, tw.moveTo)(vector()), timing()),
      () => tw.scaleTo(any(amount, vector), timing()),
      () => tw.rotateTo(orientation(), timing()),
      () => tw.colorTo(word('teal', 0xabcdef, numbers(3), new Color(...numbers(3))), timing()),
      () => tw.valuesTo({ material: { opacity: amount(), color: new Color(...numbers(3)) } }, timing()),
      () => tw.fadeTo(random(), timing()),
      () => tw.shake(any(amount, vector), timing({ frequency: ms, seed: () => random.integer(-9, 9) })),
      () => keyed(word(tw.moveTo, tw.translate, tw.scaleTo), vector),
      () => keyed(tw.rotateTo, orientation, () => new Quaternion(...numbers(4))),
      () => keyed(tw.valuesTo, () => ({ material: { opacity: amount() } })),
      () => tw.wait(ms()),
      () => tw.call(functions.note, some({ delay: ms })),
    );
  const center = () => word(numbers(2), { x: number(), y: number() }, targets.pointer);
  const warp = () =>
    any(
      () => warps.ripple(timing({ center, amplitude: number, envelope: ease, pin: () => ['left'] })),
      () => warps.shaky(timing({ seed: () => random.integer(-9, 9), smooth: () => 'none' })),
      () => warps.custom(functions.lift, timing({ fade: ms })),
      () => warps[word('flipX', 'pageTurn', 'shuffleTiles')](timing()),
    );
  const propertyStep = () =>
    any(
      () => tw.valuesTo(some({ level: amount, list: () => Floats().from(numbers(2)) }), timing()),
      () =>
        tw.set(
          some({
            name: () => word('z', ['a', { b: [] }]),
            map: () => targets.texture,
            tint: () => new Color(0.5, 0, 1),
          }),
        ),
    );
  const stagger = () =>
    any(
      ms,
      () => word(numbers(4), Uint8Array.of(0, 90, 20, 200), functions.half),
      () => tw.stagger({ total: ms(), ...some({ ease, from: () => word('edges', new Vector3(1, 2, 3)) }) }),
      () => tw.staggerGrid({ columns: 2, each: ms(), ...some({ from: () => word('center', 1, [1, 1]) }) }),
    );

  const group = (child) => {
    const children = Array.from({ length: random.integer(1, 3) }, child);
    return word(sequence, parallel)(children, timing({ defaults: () => some({ duration: ms, ease }) }));
  };
  const part = (depth) =>
    any(
      objectStep,
      () => (depth ? group(() => part(depth - 1)) : objectStep()),
      () => on(targets.crowd, group(objectStep), timing({ stagger, stretch: () => functions.half })),
      () => on(targets.grid, group(warp)),
      () => on(targets.props, group(propertyStep)),
      () => on(targets.hero, tw.clip('walk', timing({ fps: ms, events: () => ({ 2: functions.note }) }))),
    );
  return sequence([part(2), tw.label('a'), part(2), parallel([part(2)], { at: word('a', '<', ms()) })]);
}

test.each([0, 1, 2])('random motions, set %i', (set) => {
  for (let seed = 50 * set; seed < 50 * (set + 1); seed++) {
    const { targets, functions } = makeWorld();
    const names = { targets, functions };
    const json = motionToJSON(randomMotion(seed, names), names);
    const text = JSON.stringify(json);
    expect([seed, JSON.parse(text), schemaErrors(json)]).toEqual([seed, json, null]);
    expect(motionToJSON(parseMotion(json, names), names)).toEqual(json);
    const expected = trace((names) => randomMotion(seed, names));
    expect([seed, trace((names) => parseMotion(text, names))]).toEqual([seed, expected]);
  }
});

test('a path that is a function is written as its points, and may be named in a file', () => {
  const functions = { helix: (u) => [Math.cos(6 * u), u, Math.sin(6 * u)] };
  const expected = trace(() => tw.follow(functions.helix));
  expect(trace(() => parseMotion(motionToJSON(tw.follow(functions.helix))))).toEqual(expected);
  const file = fileOf({ type: 'follow', value: { $function: 'helix' } });
  expect(trace(() => parseMotion(file, { functions }))).toEqual(expected);
});

test('a THREE.Curve is written as its points, and stays closed', () => {
  const road = new CatmullRomCurve3([new Vector3(), new Vector3(3, 1, 0), new Vector3(0, 2, 4)], true);
  const expected = trace(() => tw.follow(road, { orient: 'forward' }));
  expect(trace(() => parseMotion(motionToJSON(tw.follow(road, { orient: 'forward' }))))).toEqual(expected);
});

test('a vector that a step goes on reading needs a name, or its numbers', () => {
  expect(() => motionToJSON(tw.lookAt(new Vector3()))).toThrow(
    /motion\.value.*no name.*array of its numbers/,
  );
});

test('a file holds the arguments as they were when the motion was made', () => {
  const [goals, spring, stops] = [{ a: { b: [1, 2] } }, { mass: 2 }, [0, [0.5, 0.1], 1]];
  const motion = tw.valuesTo(goals, { ease: curves.multiply(curves.spring(spring), curves.points(stops)) });
  const before = JSON.stringify(motionToJSON(motion));
  goals.a.b[0] = spring.mass = stops[1][0] = 9;
  expect(JSON.stringify(motionToJSON(motion))).toBe(before);
  expect(before).not.toContain('9');
});

test('every ready-made curve is written as its name', () => {
  const textOf = (ease) => motionToJSON(tw.wait(1, { ease })).motion.ease;
  for (const [name, member] of Object.entries(curves)) {
    if (member.velocity) expect(textOf(member)).toBe(name);
    else if (member.inOut) expect(textOf(member.inOut)).toBe(`${name}.inOut`);
  }
});

test('names may be in a Map', () => {
  const names = { targets: new Map([['it', {}]]) };
  const file = fileOf({ type: 'on', target: 'it', motion: { type: 'wait', value: 1 } });
  expect(motionToJSON(parseMotion(file, names), names)).toEqual(file);
});
