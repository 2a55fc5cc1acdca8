// No operation on tweens or curves is quadratic: ten times the size is about ten times the work.
import { jest } from '@jest/globals';
import { Group, Tween, curves } from 'tweenwarp';
import * as legacy from 'tweenwarp/legacy';

afterEach(() => jest.restoreAllMocks());

const range = (count) => Array.from({ length: count }, (_, index) => index);
const tweensIn = (group, count, Kind = Tween) =>
  range(count).map((index) => new Kind({ x: 0 }, group).to({ x: 1 }, 100 + index).start(0));

/** Counts the reads of every tween's state, which no walk over the members can do without. */
function looksAt(tweens, work) {
  let looks = 0;
  for (const player of tweens.map((tween) => tween._player())) {
    for (const key of ['id', 'playing', 'entry', 'tween']) {
      let value = player[key];
      Object.defineProperty(player, key, {
        get() {
          looks++;
          return value;
        },
        set(next) {
          value = next;
        },
      });
    }
  }
  work();
  return looks;
}

const operations = {
  'ending each under onComplete': (tweens, group) => {
    group.onComplete?.(() => {});
    for (const tween of tweens) tween.end();
  },
  'asking allStopped after each stop': (tweens, group) => {
    for (const tween of tweens) {
      tween.stop();
      group.allStopped?.();
    }
  },
  'removing and adding each': (tweens, group) => {
    for (const tween of tweens) group.remove(tween);
    for (const tween of tweens) group.add(tween);
  },
  'retiming each from a callback': (tweens) => {
    for (const tween of tweens) tween.onUpdate(() => tween.duration(500));
  },
  'pausing and resuming each': (tweens) => tweens.forEach((tween) => tween.pause(30).resume(40)),
  'running a whole chain in one update': (tweens, group) => {
    for (const tween of tweens) tween.stop();
    tweens.reverse().forEach((tween, index) => tween.chain(...tweens.slice(index + 1, index + 2)));
    tweens[0].start(0);
    group.update(1e9);
  },
  'removing all': (_, group) => group.removeAll(),
};

describe.each([
  ['main', Group, Tween],
  ['legacy', legacy.Group, legacy.Tween],
])('%s', (_, GroupKind, TweenKind) => {
  test.each(Object.entries(operations))('%s', (_, operate) => {
    const [small, large] = [50, 500].map((count) => {
      const group = new GroupKind();
      const tweens = tweensIn(group, count, TweenKind);
      for (const time of [10, 20]) group.update(time);
      return looksAt(tweens, () => {
        operate(tweens, group);
        for (const time of [50, 60, 1e9]) group.update(time);
      });
    });
    expect(large / small).toBeLessThan(20);
  });
});

test.each(['toCss', 'analyze', 'normalize'])('curves.%s copies a large curve to the core once', (name) => {
  const curve = curves.points(range(20_000).map((index) => index / 19_999));
  const copy = jest.spyOn(Object.getPrototypeOf(Float64Array.prototype), 'set');
  curves[name](curve);
  const copied = copy.mock.calls.reduce((sum, [numbers]) => sum + numbers.length, 0);
  expect(copied).toBeGreaterThan(40_000);
  expect(copied).toBeLessThan(3 * 40_000);
  expect(curve(0.25)).toBeCloseTo(0.25, 12);
});
