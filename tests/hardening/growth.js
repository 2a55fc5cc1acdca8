// node tests/hardening/growth.js
// For each operation, the processor time of doing it to ten times as many things, over that for the few.
import { Object3D } from 'three';
import * as T from 'tweenwarp';
import { identities } from '../support/poses.js';

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const objects = (count) => many(count, () => new Object3D());
const go = T.moveTo([1, 2, 3]);
const timer = T.sequence([T.wait(1000), T.call(() => {})]);
const bob = T.moveTo([0, 1, 0], { repeat: Infinity, yoyo: true });

/** Each of these starts `count` plays. */
const scenes = {
  objects: (animator, count, options) =>
    objects(count).map((object) => [object, animator.play(object, go, options)]),
  timers: (animator, count, options) =>
    objects(count).map((object) => [object, animator.play(object, timer, options)]),
  'endless goals': (animator, count, options) =>
    objects(count).map((object) => [object, animator.play(object, bob, options)]),
  values: (animator, count, options) =>
    many(count, () => ({ x: 0 })).map((point) => [
      point,
      animator.play(point, T.valuesTo({ x: 1 }), options),
    ]),
  arrays: (animator, count, options) =>
    many(count, () => identities(1)).map((array) => [array, animator.play(array, go, options)]),
  instances(animator, count, options) {
    const matrices = identities(16 * count);
    return many(count, (index) => [matrices, animator.play(matrices, go, { ...options, only: 16 * index })]);
  },
};

const each = (act) => (plays) => plays.forEach(([, playback]) => act(playback));
const actions = {
  stop: each((playback) => playback.stop()),
  cancel: each((playback) => playback.cancel()),
  'seek and turn': each((playback) => playback.pause().seek(300).reverse()),
  fadeOut: each((playback) => playback.fadeOut(10)),
  'stop by target': (plays, animator) => plays.forEach(([target]) => animator.stop(target)),
  'stop all': (plays, animator) => animator.stop(),
  complete: (plays, animator) => animator.advance(5000),
};

/** Each takes an animator and a count, and returns the work to measure. */
const operations = {
  'on each of many targets': (animator, count) => {
    const targets = objects(count);
    return () => animator.play(T.parallel(targets.map((target) => T.on(target, go))));
  },
  'an array with stagger': (animator, count) => {
    const targets = objects(count);
    return () => animator.play(targets, go, { stagger: T.stagger({ total: 9, from: [0, 0, 0] }) });
  },
  'a sequence of labelled steps': (animator, count) => () => {
    const steps = many(count, (index) => [T.label(`${index}`), T.translate([1, 0, 0], { at: `${index}` })]);
    animator.play(new Object3D(), T.sequence(steps.flat()), { onLabel() {} });
  },
  'many properties': (animator, count) => () =>
    animator.play({ list: Array(count).fill(0) }, T.valuesTo({ list: Array(count).fill(1) })),
  'one object, again and again': (animator, count) => () => {
    const object = new Object3D();
    for (let index = 0; index < count; index++) {
      animator.play(object, go, { overwrite: true });
      animator.advance(1);
    }
  },
  'one object, chased again and again': (animator, count) => () => {
    const object = new Object3D();
    for (let index = 0; index < count; index++) {
      animator.chase(object, index % 3 ? T.moveTo([index, 0, 0]) : T.moveTo({ y: index }));
      animator.advance(1);
    }
  },
  'a chase for each of many instances': (animator, count) => {
    const matrices = identities(16 * count);
    return () => many(count, (index) => animator.chase(matrices, go, { only: 16 * index }));
  },
  'one object, again and again by axis': (animator, count) => () => {
    const object = new Object3D();
    const goals = [go, T.moveTo({ y: 1 }), T.moveTo([0, 0])];
    animator.play(object, go, { persist: true, paused: true });
    for (let index = 0; index < count; index++) {
      animator.play(object, goals[index % 3], { overwrite: 'auto' });
      animator.advance(1);
    }
  },
  'instances taken over one by one': (animator, count) => {
    const matrices = identities(16 * count);
    animator.play(matrices, go);
    animator.advance(1);
    return () => many(count, (index) => animator.play(matrices, go, { only: 16 * index, overwrite: 'auto' }));
  },
};
for (const [sceneName, start] of Object.entries(scenes)) {
  operations[`${sceneName}: overwrite`] = (animator, count) => () =>
    start(animator, count, { overwrite: true });
  operations[`${sceneName}: overwrite 'auto'`] = (animator, count) => () =>
    start(animator, count, { overwrite: 'auto' });
  for (const [actionName, act] of Object.entries(actions)) {
    operations[`${sceneName}: ${actionName}`] = (animator, count) => {
      const plays = start(animator, count, { persist: actionName === 'seek and turn' });
      animator.advance(1);
      return () => act(plays, animator);
    };
  }
}

function cost(prepare, count) {
  const animator = new T.Animator();
  const work = prepare(animator, count);
  const before = process.cpuUsage();
  work();
  animator.advance(16);
  const { user, system } = process.cpuUsage(before);
  animator.cancel();
  return (user + system) / 1000;
}

const FEW = 400;
/** Shorter times than this, in milliseconds, are too coarse to divide by. */
const SHORTEST = 3;
/** A ratio above this is measured again, since a collection may have fallen into it. */
const SUSPECT = 20;

const ratios = {};
for (const [name, prepare] of Object.entries(operations)) {
  ratios[name] = Infinity;
  for (let attempt = 0; attempt < 3 && ratios[name] > SUSPECT; attempt++) {
    const few = Math.max(cost(prepare, FEW), SHORTEST);
    ratios[name] = Math.min(ratios[name], cost(prepare, 10 * FEW) / few);
  }
}
console.log(JSON.stringify(ratios));
