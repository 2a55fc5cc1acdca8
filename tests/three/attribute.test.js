import * as THREE from 'three';
import { Animator, colorTo, from, keyframes, parallel, sequence, set, stagger, valuesTo } from 'tweenwarp';
import { attribute } from 'tweenwarp/three';
import { expectNear, flat } from './clouds.js';

let animator;
beforeEach(() => (animator = new Animator()));

const COUNT = 150;
const KEYS = ['x', 'y', 'z', 'w'];
const startOf = (index, size) => KEYS.slice(0, size).map((_, part) => index / 10 + part);
const floats = (size) => flat(COUNT, (index) => startOf(index, size));
const itemsOf = (items) =>
  flat(COUNT, (index) => KEYS.slice(0, items.itemSize).map((key) => items[`get${key.toUpperCase()}`](index)));

const kinds = {
  plain: (size) => new THREE.BufferAttribute(floats(size), size),
  instanced: (size) => new THREE.InstancedBufferAttribute(floats(size), size),
  interleaved(size) {
    const padded = flat(COUNT, (index) => [-1, -1, ...startOf(index, size), -1]);
    return new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(padded, size + 3), size, 2);
  },
};

describe.each(Object.entries(kinds))('%s', (_, make) => {
  test.each([1, 2, 3, 4])(
    'the last of %d numbers blends by the formula, and nothing else changes',
    (size) => {
      const items = make(size);
      const padding = items.array.filter((number) => number === -1).length;
      const goals = flat(COUNT, (index) => [100 + index]);
      animator.play(attribute(items), valuesTo({ [KEYS[size - 1]]: goals }), {
        stagger: 5,
        stretch: () => 2,
      });
      animator.advance(500);
      const expected = flat(COUNT, (index) => {
        const numbers = startOf(index, size);
        numbers[size - 1] += (goals[index] - numbers[size - 1]) * Math.max((500 - 5 * index) / 2000, 0);
        return numbers;
      });
      expectNear(itemsOf(items), expected);
      expect(items.array.filter((number) => number === -1).length).toBe(padding);
    },
  );

  test('only what is written is flagged', () => {
    const items = make(2);
    animator.play(attribute(items), valuesTo({ x: 0, y: (index) => index }), { only: [70, 72] });
    animator.advance(100);
    const { updateRanges, stride = 2, version } = items.data ?? items;
    expect(updateRanges).toEqual([{ start: 70 * stride, count: 3 * stride }]);
    expect(version).toBeGreaterThan(0);
  });
});

describe('items change as the properties of objects do', () => {
  const scripts = {
    'a sequence with a set, under an overlay': [
      (on) =>
        animator.play(on, sequence([valuesTo({ x: 3 }), set({ y: 8 }), valuesTo({ y: (index) => index })]), {
          stagger: 2,
        }),
      (on) => animator.play(on, valuesTo({ x: 1 }, { duration: 700, repeat: Infinity, yoyo: true })),
    ],
    keyframes: [
      (on) =>
        animator.play(on, keyframes(valuesTo, [{ x: 1 }, { x: (index) => index }, { x: 2 }]), { stagger: 4 }),
    ],
    from: [(on) => animator.play(on, from(valuesTo({ x: -4 })), { stagger: 4 })],
    "overwrite: 'auto'": [
      (on) => animator.play(on, valuesTo({ x: 9, y: 9 })),
      (on) => animator.play(on, valuesTo({ x: -9 }), { overwrite: 'auto', only: [1, 99] }),
    ],
    chase: [
      (on) => animator.chase(on, valuesTo({ x: (index) => index / 7 })),
      (on) => animator.chase(on, valuesTo({ x: 2, y: 2 })),
    ],
  };

  test.each(Object.entries(scripts))('%s', (_, plays) => {
    const items = kinds.plain(2);
    const objects = Array.from({ length: COUNT }, (_, index) => new THREE.Vector2(...startOf(index, 2)));
    for (let frame = 0; frame < 8; frame++) {
      for (const target of [attribute(items), objects]) plays[frame]?.(target);
      animator.advance(330);
      expectNear(
        items.array,
        objects.flatMap((object) => object.toArray()),
        // A chase's last thousandth is spread over the time until all of a block rests, not each item.
        3e-3,
      );
    }
  });
});

test('colorTo mixes as on a Color, beside a goal for w', () => {
  const items = new THREE.BufferAttribute(
    flat(COUNT, () => [0, 0, 1, 1]),
    4,
  );
  const twin = new THREE.Color('blue');
  animator.play(attribute(items), parallel([colorTo('yellow'), valuesTo({ w: 0 })]));
  animator.play(twin, colorTo('yellow'));
  animator.advance(400);
  expectNear(
    items.array,
    flat(COUNT, () => [...twin.toArray(), 0.6]),
  );
});

test('a goal for x stops an earlier colour, which would write over it', () => {
  const items = new THREE.BufferAttribute(new Float32Array(3), 3);
  animator.play(attribute(items), colorTo('white', { duration: 5000 }));
  animator.advance(100);
  animator.play(attribute(items), valuesTo({ x: 0.25 }));
  animator.advance(1000);
  animator.advance(1000);
  expect(items.getX(0)).toBe(0.25);
});

test.each([
  ['Float32Array', () => attribute(new THREE.Uint8BufferAttribute([1], 1))],
  ['itemSize must be', () => attribute(new THREE.BufferAttribute(new Float32Array(16), 16))],
  ['its items have x, y', () => animator.play(attribute(kinds.plain(2)), valuesTo({ z: 1 }))],
  ['3 or 4', () => animator.play(attribute(kinds.plain(2)), colorTo('red'))],
  ['must be a number', () => animator.play(attribute(kinds.plain(2)), set({ x: 'far' }))],
  [
    'no positions',
    () =>
      animator.play(attribute(kinds.plain(3)), valuesTo({ x: 1 }), {
        stagger: stagger({ from: [0, 0], each: 1 }),
      }),
  ],
])('an error says %s', (words, mistake) => {
  expect(mistake).toThrow(words);
  expect(animator.idle).toBe(true);
});
