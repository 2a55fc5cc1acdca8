import * as THREE from 'three';
import * as library from 'tweenwarp';
import { attribute, instances, points } from 'tweenwarp/three';
import { cloudOf, expectNear, flat, startOf } from './clouds.js';

const { Animator, colorTo, diagnostics, fadeTo, follow, from, moveTo, orbit, parallel } = library;
const { keyframes, lookAt, shake } = library;
const { rotate, scale, scaleTo, sequence, stagger, translate, valuesTo } = library;

let animator, warnings;
beforeEach(() => {
  warnings = [];
  animator = new Animator({ onWarning: (warning) => warnings.push(warning) });
});

const positionsOf = (cloud) => cloud.geometry.attributes.position.array;
const goalOf = (index) => [1 - index / 100, index % 3, 5];

test('each point is where the formula puts it, over whole batches and a last short block', () => {
  const count = 2200;
  const cloud = cloudOf(count);
  animator.play(points(cloud), moveTo(flat(count, goalOf), { ease: 'quad.in' }), { stagger: 0.25 });
  for (const time of [100, 700, 1300, 1600]) {
    animator.advance(time - animator.time);
    const expected = flat(count, (index) => {
      const share = Math.min(Math.max((time - index / 4) / 1000, 0), 1) ** 2;
      return startOf(index).map((start, axis) => start + (goalOf(index)[axis] - start) * share);
    });
    expectNear(positionsOf(cloud), expected);
  }
  expect(positionsOf(cloud)).toEqual(flat(count, goalOf));
});

describe('points move as objects do', () => {
  const odd = Array.from({ length: 60 }, (_, n) => 2 * n + 1);
  const bob = translate([0, 1, 0], { duration: 300, repeat: Infinity, yoyo: true });
  const scripts = {
    'orbit, and scale about a pivot': [
      (on) =>
        animator.play(on, sequence([orbit(2, { pivot: [1, 0, 1] }), scale(2, { pivot: [0, 1, 0] })]), {
          stagger: 2,
        }),
      (on) => animator.play(on, bob),
    ],
    follow: [
      (on) =>
        animator.play(
          on,
          follow([
            [0, 0, 0],
            [1, 2, 0],
            [4, 0, 1],
          ]),
          { stretch: (index) => 1 + index / 200 },
        ),
    ],
    'only, and some axes': [
      (on) => animator.play(on, moveTo({ y: 9 }), { only: odd }),
      (on) =>
        animator.play(
          on,
          translate((index) => [index / 50, 0, 0]),
          { only: [3, 4, 129] },
        ),
    ],
    'stagger from a point': [
      (on) => animator.play(on, moveTo(goalOf), { stagger: stagger({ from: [3, 0, 1], each: 90 }) }),
    ],
    keyframes: [
      (on) =>
        animator.play(on, keyframes(moveTo, [startOf, [0, 3, 0], goalOf], { interpolation: 'smooth' }), {
          stagger: 3,
        }),
    ],
    shake: [(on) => animator.play(on, moveTo(goalOf)), (on) => animator.play(on, shake(0.5, { seed: 3 }))],
    from: [(on) => animator.play(on, from(moveTo([0, 20, 0])), { stagger: 3 })],
    "overwrite: 'auto'": [
      (on) => animator.play(on, moveTo(goalOf)),
      (on) => animator.play(on, moveTo({ x: 4 }), { overwrite: 'auto', only: odd }),
    ],
    chase: [
      (on) => animator.chase(on, moveTo(goalOf)),
      (on) => animator.chase(on, moveTo([1, 2, 3]), { only: odd }),
    ],
    'many finished plays above an endless one': [
      (on) => animator.play(on, orbit(6, { repeat: Infinity }), { overlay: false }),
      (on) => odd.slice(0, 9).forEach((n) => animator.play(on, translate([n / 9, 0, 1], { duration: 50 }))),
    ],
  };

  test.each(Object.entries(scripts))('%s', (_, plays) => {
    const cloud = cloudOf(130);
    const objects = Array.from({ length: 130 }, () => new THREE.Object3D());
    objects.forEach((object, index) => object.position.set(...startOf(index)));
    for (let frame = 0; frame < 8; frame++) {
      for (const target of [points(cloud), objects]) plays[frame]?.(target);
      animator.advance(330);
      expectNear(
        positionsOf(cloud),
        objects.flatMap(({ position }) => position.toArray()),
        1e-3,
      );
    }
  });
});

test('bounds hold every point, and are tight after all have moved', () => {
  const cloud = cloudOf(200);
  const { geometry } = cloud;
  const tight = () => new THREE.Box3().setFromBufferAttribute(geometry.attributes.position);
  animator.play(points(cloud), moveTo(goalOf));
  animator.advance(1000);
  expect(geometry.boundingBox).toEqual(tight());
  animator.play(points(cloud), translate([0, 50, 0]), { only: [70] });
  animator.advance(1000);
  expect(geometry.boundingBox).toEqual(tight());
  for (let index = 0; index < 200; index++) {
    const point = new THREE.Vector3().fromBufferAttribute(geometry.attributes.position, index);
    expect(geometry.boundingSphere.containsPoint(point)).toBe(true);
  }
});

test('only what is written is flagged', () => {
  const cloud = cloudOf(500);
  animator.play(points(cloud), parallel([moveTo([0, 0, 0]), fadeTo(0)]), { only: [130, 133] });
  animator.advance(100);
  const { position, color } = cloud.geometry.attributes;
  expect(position.updateRanges).toEqual([{ start: 390, count: 12 }]);
  expect(color.updateRanges).toEqual([{ start: 520, count: 16 }]);
});

test('a point takes under 40 bytes while it plays, and none afterwards', () => {
  const cloud = cloudOf(6400);
  const before = diagnostics().usedBytes;
  animator.play(points(cloud), moveTo(flat(6400, goalOf)), { stagger: 0.01 });
  animator.advance(10);
  expect((diagnostics().usedBytes - before) / 6400).toBeLessThan(40);
  animator.advance(2000);
  expect(diagnostics().usedBytes - before).toBeLessThan(2000);
});

test('a new play adopts a change, and a replaced attribute is followed', () => {
  const cloud = cloudOf(70);
  const { geometry } = cloud;
  animator.play(points(cloud), translate([2, 0, 0]));
  animator.advance(500);
  geometry.attributes.position.setY(65, 30);
  animator.play(points(cloud), translate([0, 0, 2]));
  geometry.setAttribute('position', new THREE.BufferAttribute(new Float32Array(300), 3));
  animator.advance(1000);
  expectNear(positionsOf(cloud).slice(195, 198), [2 + 2, 30, 1.3 + 2]);
  expect([...positionsOf(cloud).slice(210)]).toEqual(Array(90).fill(0));
});

test('interleaved positions and colours are written in place, and quantised ones replaced', () => {
  const buffer = new THREE.InterleavedBuffer(
    flat(70, (index) => [7, ...startOf(index), 1, 1, 1]),
    7,
  );
  const geometry = new THREE.BufferGeometry()
    .setAttribute('position', new THREE.InterleavedBufferAttribute(buffer, 3, 1))
    .setAttribute('color', new THREE.InterleavedBufferAttribute(buffer, 3, 4));
  const quantised = new THREE.BufferGeometry()
    .setAttribute('position', new THREE.Int16BufferAttribute([1, 2, 3], 3))
    .setAttribute('color', new THREE.Uint8BufferAttribute([255, 0, 0, 51], 4, true));
  for (const each of [geometry, quantised])
    animator.play(points({ geometry: each }), parallel([moveTo({ x: 0.5 }), colorTo([0, 1, 0])]));
  animator.advance(1000);
  expectNear(
    buffer.array,
    flat(70, (index) => [7, 0.5, ...startOf(index).slice(1), 0, 1, 0]),
  );
  expect(buffer.version).toBeGreaterThan(0);
  expectNear(quantised.attributes.position.array, [0.5, 2, 3]);
  expectNear(quantised.attributes.color.array, [0, 1, 0, 0.2]);
});

test('a fade that begins in mid-colour widens the attribute, and both go on', () => {
  const cloud = cloudOf(70);
  const twin = new THREE.Color('white');
  for (const target of [points(cloud), twin]) animator.play(target, colorTo('red'));
  animator.advance(250);
  expect([cloud.geometry.attributes.color.itemSize, cloud.material.vertexColors]).toEqual([3, true]);
  animator.play(
    points(cloud),
    fadeTo((index) => index / 100),
  );
  animator.advance(500);
  expectNear(
    cloud.geometry.attributes.color.array,
    flat(70, (index) => [...twin.toArray(), 0.5 + index / 200]),
  );
  expect(cloud.material.transparent).toBe(true);
});

test('a goal in world space is taken into the cloud’s own', () => {
  const cloud = cloudOf(2).translateX(10);
  animator.play(points(cloud), moveTo([11, 0, 0], { space: 'world' }));
  animator.advance(1000);
  expectNear(positionsOf(cloud), [1, 0, 0, 1, 0, 0]);
});

test('objects that share a geometry are one target', () => {
  const cloud = cloudOf(4);
  const line = new THREE.Line(cloud.geometry);
  expect(points(line)).toBe(points(cloud));
  animator.play(points(cloud), colorTo('red'));
  expect(line.material.vertexColors).toBe(true);
});

describe('mistakes', () => {
  const cloud = cloudOf(4);
  const { position } = cloud.geometry.attributes;
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 4);
  const move = moveTo([1, 0, 0]);

  test.each([
    ['instances(mesh)', () => animator.play(points(cloud), rotate(1))],
    ['instances(mesh)', () => animator.play(points(cloud), scaleTo(2))],
    ['instances(mesh)', () => animator.play(points(cloud), lookAt([0, 0, 1]))],
    ['parent’s space', () => animator.play(points(cloud), translate([1, 0, 0], { space: 'local' }))],
    ['use attribute(', () => animator.play(points(cloud), valuesTo({ x: 1 }))],
    ['use points(cloud)', () => animator.play(cloud.geometry, move)],
    ['use points(cloud)', () => animator.play(attribute(position), move)],
    ['use points(cloud)', () => animator.play(position, move)],
    ['the object that has the geometry', () => points(cloud.geometry)],
    ['play on points(cloud)', () => animator.play(position.array, move)],
    ['play on points(cloud)', () => animator.play(cloud, move, { only: 2 })],
    ['play on instances(mesh)', () => animator.play(mesh, move, { only: [0, 1] })],
    ['valuesTo({ w })', () => animator.play(attribute(position), fadeTo(0))],
    ['use attribute(', () => animator.play(position, valuesTo({ x: 1 }))],
    ['use attribute(', () => animator.play(position, colorTo('red'))],
    ['use points(cloud)', () => instances(cloud)],
    ['use points(cloud)', () => attribute(cloud)],
    ['use attribute(', () => points(position)],
    ['use instances(mesh)', () => points(new THREE.BatchedMesh(1, 1))],
    ['position must be', () => points(new THREE.Points())],
  ])('an error says %s', (words, mistake) => {
    expect(mistake).toThrow(words);
    expect(animator.idle).toBe(true);
  });

  test('a layout for a plain Points names the adapter', () => {
    expect(() => animator.play(cloud, moveTo(new Float32Array(12)))).toThrow('points(cloud)');
  });

  test.each([10, stagger({ total: 100 })])('a stagger on a plain InstancedMesh is warned of', (rule) => {
    const told = [];
    new Animator({ onWarning: (message) => told.push(message) }).play(mesh, move, { stagger: rule }).stop();
    expect(told).toEqual([expect.stringContaining('instances(mesh)')]);
  });

  test('a point that is not finite is named', () => {
    const broken = cloudOf(70);
    broken.geometry.attributes.position.setY(66, NaN);
    expect(() => animator.play(points(broken), move)).toThrow('point 66 must be finite');
  });

  test.each([
    ['Points', cloud],
    ['InstancedMesh', mesh],
  ])('a function of the index on a plain %s is warned of', (_, target) => {
    animator.play(target, parallel([moveTo([1, 0, 0], { space: 'world' }), shake(1), lookAt([0, 0, 5])]));
    animator.play([target], moveTo(goalOf));
    expect(warnings).toEqual([]);
    animator.play(target, moveTo(goalOf));
    animator.stop(target);
    expect(warnings).toEqual([expect.stringMatching(/points\(cloud\) or instances\(mesh\)/)]);
  });
});
