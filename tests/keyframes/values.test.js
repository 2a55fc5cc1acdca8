import { converter } from 'culori';
import { BoxGeometry, BufferGeometry, Color, Group, InstancedMesh, Mesh, Points, Vector3 } from 'three';
import { Animator, colorTo, fadeTo, keyframes, parallel, sequence, translate, valuesTo } from 'tweenwarp';
import { instances, points } from 'tweenwarp/three';
import { expectClose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { interpolate, randomKeyOptions } from './reference.js';

function scrub(target, motion, options) {
  const animator = new Animator();
  const playback = animator.play(target, motion, { persist: true, paused: true, ...options });
  return (time) => (playback.seek(time), animator.advance(0));
}

const phase = (time) => Math.min(Math.max(time / 1000, 0), 1);

test('valuesTo agrees with the formulas, whatever the order of a key’s properties', () => {
  for (let seed = 1; seed <= 80; seed++) {
    const random = seeded(seed);
    const pair = () => [random.between(-5, 5), random.between(-5, 5)];
    const goals = ([a, b]) => (random.chance(0.5) ? { a, inner: { b } } : { inner: { b: () => b }, a });
    const keys = Array.from({ length: random.integer(2, 8) }, pair);
    const options = randomKeyOptions(random, keys.length, pair);
    const tangents = options.tangents?.map((sides) => sides.map(goals));
    const targets = [0, 1, 2].map(() => ({ a: 9, inner: { b: 9 } }));
    const show = scrub(targets, keyframes(valuesTo, keys.map(goals), { ...options, tangents }), {
      stagger: 80,
    });
    for (const time of [random.between(0, 1200), random.between(0, 1200)]) {
      show(time);
      targets.forEach(({ a, inner }, index) =>
        expectClose(
          [a, inner.b],
          interpolate(keys, phase(time - 80 * index), options),
          1e-12,
          `seed ${seed}`,
        ),
      );
    }
  }
});

const COLOR_RIGS = {
  materials(count) {
    const meshes = Array.from({ length: count }, () => new Mesh());
    return [meshes, (index) => meshes[index].material.color];
  },
  instances(count) {
    const mesh = new InstancedMesh(new BoxGeometry(), undefined, count);
    return [instances(mesh), (index) => new Color().fromBufferAttribute(mesh.instanceColor, index)];
  },
};

describe.each(Object.entries(COLOR_RIGS))('colorTo on %s', (_, makeRig) => {
  const toLab = ([r, g, b]) =>
    ['l', 'a', 'b'].map((key) => converter('oklab')({ mode: 'lrgb', r, g, b })[key]);
  const toRgb = ([l, a, b]) =>
    ['r', 'g', 'b'].map((key) => converter('lrgb')({ mode: 'oklab', l, a, b })[key]);

  test('mixes in OKLab, and with tangents in linear light', () => {
    for (let seed = 1; seed <= 60; seed++) {
      const random = seeded(seed);
      const triple = (least, most) => () => [0, 0, 0].map(() => random.between(least, most));
      const lists = [0, 1].map(() => Array.from({ length: 4 }, triple(0.2, 0.8)));
      const varies = random.chance(0.4);
      const options = randomKeyOptions(random, 4, triple(-1, 1));
      const [count, stagger] = [random.pick([1, 6, 70]), random.pick([0, 11])];
      const [target, colorOf] = makeRig(count);
      const keys = lists[0].map((color, key) => (varies ? (index) => lists[index % 2][key] : color));
      const time = random.between(0, 1200);
      scrub(target, keyframes(colorTo, keys, options), { stagger })(time);
      for (let index = 0; index < count; index += 5) {
        const [own, p] = [lists[varies ? index % 2 : 0], phase(time - stagger * index)];
        const expected = options.tangents
          ? interpolate(own, p, options)
          : toRgb(interpolate(own.map(toLab), p, options));
        expectClose(colorOf(index), expected, 1e-6, `seed ${seed}, instance ${index}`);
      }
    }
  });

  test('waits for an earlier step, and lands exactly on its keys', () => {
    const [target, colorOf] = makeRig(9);
    const motion = sequence([colorTo('lime'), keyframes(colorTo, ['red', 'blue', 'white'], { delay: 100 })]);
    const show = scrub(target, motion, { stagger: 50 });
    const at = (time) => (show(time + 400), colorOf(8).getHexString());
    expect([1050, 1100, 1600, 2100, 0].map(at)).toEqual(['00ff00', 'ff0000', '0000ff', 'ffffff', 'ffffff']);
  });
});

test('fadeTo takes each material’s own opacity for 1, and turns transparency on', () => {
  const [glass, frame] = [new Mesh(), new Mesh()];
  glass.material.opacity = 0.5;
  const tangents = [0, -4, 0, 0, 0, 0];
  const show = scrub(
    new Group().add(glass, frame),
    keyframes(fadeTo, [1, 0.5, 1], { interpolation: 'cubic', tangents }),
  );
  const state = (time) => (
    show(time),
    [glass.material.opacity, frame.material.opacity, frame.material.transparent]
  );
  expect(state(250)).toEqual([0.25, 0.5, true]);
  expect(state(1000)).toEqual([0.5, 1, false]);
});

test('fadeTo drives the opacities of staggered instances', () => {
  const geometry = new BufferGeometry().setFromPoints(Array.from({ length: 70 }, () => new Vector3()));
  scrub(points(new Points(geometry)), keyframes(fadeTo, [1, 0, 0.5]), { stagger: 10 })(750);
  expect([0, 25, 50].map((index) => geometry.attributes.color.getW(index))).toEqual([0.25, 0, 0.5]);
});

test('keys for the position combine with pose steps', () => {
  const mesh = new Mesh();
  const heights = [0, 4, 2].map((y) => ({ position: { y } }));
  scrub(mesh, parallel([keyframes(valuesTo, heights), translate([4, 4, 0])]))(750);
  expect(mesh.position.toArray()).toEqual([3, 6, 0]);
});

test('a weight blends the keys with what lies beneath', () => {
  const target = { x: 10 };
  const animator = new Animator();
  animator.play(target, keyframes(valuesTo, [{ x: 0 }, { x: 2 }, { x: 0 }])).weight = 0.5;
  animator.advance(500);
  expect(target.x).toBe(6);
});

test('keys for different properties are refused before anything changes', () => {
  const target = { x: 1, y: 1 };
  const animator = new Animator();
  for (const second of [{ y: 2 }, { x: 2, y: 2 }])
    expect(() => animator.play(target, keyframes(valuesTo, [{ x: 0 }, second]))).toThrow(
      /keys\[1\] must name the same/,
    );
  animator.advance(500);
  expect(target).toEqual({ x: 1, y: 1 });
});
