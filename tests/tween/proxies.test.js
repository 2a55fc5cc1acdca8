// Tweens, groups and curves kept in the state of the real libraries.
import { freeze, produce } from 'immer';
import { observable } from 'mobx';
import { createMutable, createStore } from 'solid-js/store/dist/store.js';
import { Animator, Easing, Group, Tween, curves, valuesTo } from 'tweenwarp';
import * as legacy from 'tweenwarp/legacy';
import { proxy, snapshot } from 'valtio/vanilla';
import { reactive, readonly, ref } from 'vue';

/** Each gives back what the library makes of a value that is put into its state. */
const libraries = {
  'Vue ref': (value) => ref(value).value,
  'Vue reactive': (value) => reactive({ value }).value,
  Valtio: (value) => proxy({ value }).value,
  'Valtio snapshot': (value) => snapshot(proxy({ value })).value,
  MobX: (value) => observable({ value }).value,
  'Solid store': (value) => createStore({ value })[0].value,
  'Solid mutable': (value) => (typeof value === 'object' ? createMutable(value) : value),
  Immer: (value) => produce({}, (draft) => void (draft.value = value)).value,
  'Immer, frozen': (value) => Object.freeze(freeze({ value }, true).value),
};

describe.each(Object.entries(libraries))('%s', (_, keep) => {
  test('tweens play in a group, whether reached raw or kept', () => {
    const rawGroup = new Group();
    const group = keep(rawGroup);
    const objects = [{ x: 0 }, { x: 0 }, { x: 0 }];
    const raws = objects.map((object) => new Tween(object).to({ x: 100 }, 100));
    const tweens = raws.map(keep);
    const log = [];
    group.add(tweens[0], raws[1], tweens[2]);
    rawGroup.add(raws[0]);
    group.onComplete((all) => log.push(all.length));
    tweens[0].easing(keep(Easing.Quadratic.In)).chain(tweens[2]).start(0);
    raws[1].start(0);
    for (const time of [10, 20, 30]) group.update(time);
    tweens[1].pause(30);
    rawGroup.update(50);
    expect(objects.map(({ x }) => x)).toEqual([25, 30, 0]);
    raws[1].resume(80);
    group.update(125);
    expect(objects.map(({ x }) => x)).toEqual([100, 75, 25]);
    group.update(200);
    expect([log, group.allStopped()]).toEqual([[3], true]);
    tweens[0].remove();
    rawGroup.remove(tweens[1]);
    expect(group.getAll().map((tween) => tween.getId())).toEqual([raws[2].getId()]);
  });

  test('legacy tweens join and leave their group', () => {
    const group = keep(new legacy.Group());
    const object = { x: 0 };
    const raw = new legacy.Tween(object, false).to({ x: 100 }, 100);
    const tween = keep(raw).group(group).start(0);
    group.update(25);
    raw.stop();
    expect([object.x, group.update(50)]).toEqual([25, false]);
    tween.start(100);
    group.update(200);
    expect([object.x, group.getAll()]).toEqual([100, []]);
  });

  test('a curve stays the same curve', () => {
    const spring = curves.spring({ bounce: 0.3 });
    const kept = keep(spring);
    expect([kept(0.3), kept.velocity(0.3)]).toEqual([spring(0.3), spring.velocity(0.3)]);
    expect(curves.flip(keep({ ...curves.cubic }).in)(0.5)).toBe(0.875);
    const [object, animator] = [{ x: 0 }, new Animator()];
    expect(animator.play(object, valuesTo({ x: 1 }, { ease: kept })).duration).toBe(spring.duration);
  });
});

test('a read-only group can be updated', () => {
  const object = { x: 0 };
  readonly(new Group(new Tween(object).to({ x: 8 }, 100).start(0))).update(50);
  expect(object.x).toBe(4);
});

test('a list in reactive dynamic goals gains only one start value', () => {
  const goals = reactive({ x: [10, 20] });
  new Tween({ x: 0 }).dynamic(true).to(goals).start(0).stop().startFromCurrentValues(0);
  expect([...goals.x]).toEqual([0, 10, 20]);
});
