import {
  BoxGeometry,
  InstancedMesh,
  Matrix4,
  Object3D,
  PerspectiveCamera,
  Quaternion,
  SpotLight,
  Vector3,
} from 'three';
import {
  Animator,
  diagnostics,
  follow,
  from,
  lookAt,
  moveTo,
  on,
  orbit,
  parallel,
  rotate,
  rotateTo,
  sequence,
  translate,
  wait,
} from 'tweenwarp';
import { instances } from 'tweenwarp/three';
import { BOTH_PATHS, expectClose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { applyReference, build, matrixFrom, poseFrom, randomMatrix, randomNode } from './reference.js';
import { aimOf, expectFacing, expectTurn, nested, pixi, pointIn, turnOf, worldPosition } from './scenes.js';

const AT_ONCE = { duration: 0 };
const KEPT = { persist: true };

function placed(position, object = new Object3D()) {
  object.position.set(...position);
  return object;
}

let animator;
beforeEach(() => (animator = new Animator()));
afterEach(() => {
  animator.stop();
  expect(diagnostics().usedBytes).toBe(0);
});

describe.each([Object3D, PerspectiveCamera, SpotLight])('%p', (Kind) => {
  test.each([false, true])('agrees with three.js while everything moves; uneven scales: %p', (uneven) => {
    for (let seed = 0; seed < 12; seed++) {
      const random = seeded(seed);
      const looker = nested(random, new Kind(), { uneven });
      const subject = nested(random, undefined, { uneven });
      if (seed % 2) looker.up.copy(pointIn(random));
      const stir = (node) => on(node, parallel([translate(pointIn(random)), rotate(2, { axis: [1, 2, 3] })]));
      const motions = [subject, subject.parent, looker.parent, looker.parent.parent].map(stir);
      motions.push(on(looker, moveTo(pointIn(random))));
      motions.splice(seed % 6, 0, on(looker, sequence([lookAt(subject, { duration: 100 }), wait(2000)])));
      if (seed < 6) for (const motion of motions) animator.play(motion);
      else animator.play(parallel(motions));
      for (const step of [100, 16, 300, 700]) {
        animator.advance(step);
        expectFacing(looker, subject);
      }
    }
  });
});

test('it turns by slerp, and can be sought and reversed', () => {
  const random = seeded(1);
  const camera = nested(random, new PerspectiveCamera());
  const subject = nested(random);
  const rest = camera.quaternion.clone();
  const motion = parallel([lookAt(subject), moveTo([1, 2, 3]), on(subject, translate([0, 4, 0]))]);
  const play = animator.play(camera, motion, { persist: true, paused: true });
  const check = (time) =>
    expectTurn(camera.quaternion, rest.clone().slerp(aimOf(camera, subject), time / 1000));
  for (const time of [700, 1000, 0, 250, 900]) {
    play.seek(time);
    check(time);
  }
  play.reverse();
  animator.advance(400);
  check(500);
});

test('a looker that carries another, or its subject, is aimed first', () => {
  const random = seeded(2);
  const [turret, subject, watcher] = [nested(random), nested(random), nested(random)];
  const eye = placed([1, 2, 3]);
  turret.add(eye);
  for (const [looker, seen] of [
    [watcher, eye],
    [eye, watcher],
    [turret, subject],
  ])
    animator.play(looker, lookAt(seen, AT_ONCE), KEPT);
  animator.play(subject, translate([9, 0, 0]));
  for (const step of [1, 500]) {
    animator.advance(step);
    expectFacing(turret, subject);
    expectFacing(eye, watcher);
    expectFacing(watcher, eye);
  }
});

test('it sees what a chained play moves in the same update', () => {
  const [looker, subject] = [new Object3D(), placed([0, 0, 5])];
  animator.play(looker, lookAt(subject, AT_ONCE), KEPT);
  animator.play(wait(100), { onComplete: () => animator.play(subject, translate([9, 0, 0])) });
  animator.advance(600);
  expect(subject.position.x).toBeCloseTo(4.5);
  expectFacing(looker, subject);
});

test('a subject that others move is seen at the next update, and the animator is idle', () => {
  const [looker, point] = [new Object3D(), new Vector3(1, 0, 1)];
  animator.play(looker, lookAt(point), KEPT);
  animator.advance(1000);
  expect([animator.idle, animator.advance(16)]).toEqual([true, false]);
  point.set(-3, 2, 1);
  expect([animator.advance(16), animator.idle]).toEqual([true, true]);
  expectFacing(looker, point);
  looker.position.x = 7;
  looker.rotation.y += 1;
  animator.advance(16);
  expectFacing(looker, point);
});

test('overlays ride on the aim, and it is no overlay itself', () => {
  const looker = placed([0, 0, 5]);
  animator.play(looker, parallel([translate([0, 3, 0]), rotate(1)], { repeat: Infinity }));
  animator.play(looker, lookAt([5, 0, 0], AT_ONCE), KEPT);
  animator.advance(500);
  expectTurn(looker.quaternion, placed([0, 0, 0]).rotateY(0.75 * Math.PI + 0.5).quaternion);
  expect(() => animator.play(looker, lookAt([0, 0, 0]), { overlay: true })).toThrow(/overlay/);
});

test('it stays on its subject beneath any number of orbits and flights', () => {
  const camera = placed([0, 2, 9], new PerspectiveCamera());
  animator.play(camera, lookAt([1, 0, 0], AT_ONCE), KEPT);
  let used;
  for (let round = 0; round < 120; round++) {
    const flight = moveTo([round % 5, 3, 8], { around: [1, 0, 0] });
    animator.play(camera, round < 40 ? orbit(1, { axis: [0.1, 1, 0] }) : flight);
    for (const step of [400, 600]) {
      animator.advance(step);
      expectFacing(camera, [1, 0, 0]);
    }
    // The same flight as the last, since what a play stores depends on its amounts.
    if (round === 59) used = diagnostics().usedBytes;
  }
  expect(diagnostics().usedBytes).toBe(used);
});

test('a local translate after it moves along the aim', () => {
  const camera = placed([6, 0, 8], new PerspectiveCamera());
  const dolly = (offset) => translate(offset, { space: 'local' });
  const motion = sequence([lookAt([0, 0, 0]), dolly([0, 0, -9]), dolly([0.2, 0, 0])]);
  const play = animator.play(camera, motion, { persist: true, paused: true });
  play.seek(2000);
  expectClose(camera.position.toArray(), [0.6, 0, 0.8], 1e-9);
  expectFacing(camera, [0, 0, 0]);
});

describe('once its play has ended for good', () => {
  test.each(['end', 'finish', 'stop'])('by %s, it keeps the orientation shown', (how) => {
    const [looker, subject] = [new Object3D(), placed([3, 1, 2])];
    animator.play(looker, rotate(0, { duration: 1e6 }));
    const play = animator.play(looker, parallel([lookAt(subject), moveTo([0, 5, 0])]));
    animator.advance(how === 'end' ? 1000 : 400);
    let shown = looker.quaternion.clone();
    if (how === 'stop') subject.position.x = -8;
    play[how]?.();
    if (how !== 'stop') shown = aimOf(looker, subject);
    subject.position.y = -9;
    for (let round = 0; round < 10; round++) {
      animator.play(looker, translate([1, 0, 0]));
      animator.advance(1000);
      expectTurn(looker.quaternion, shown);
    }
  });

  test.each([1, 7, 150])('it has the aim of that instant, over %i frames', (frames) => {
    const looker = new Object3D();
    animator.play(looker, moveTo([8, 0, 0], { duration: 2000 }));
    animator.play(looker, lookAt([0, 0, 4]));
    for (let frame = 0; frame < frames; frame++) animator.advance(1500 / frames);
    expectTurn(looker.quaternion, aimOf(placed([4, 0, 0]), [0, 0, 4]));
  });

  test('by cancel, it leaves no trace', () => {
    const looker = new Object3D();
    const play = animator.play(looker, lookAt([1, 2, 3]));
    animator.advance(500);
    play.cancel();
    expectTurn(looker.quaternion, new Quaternion());
  });
});

test('a rotateTo that overlaps it is the same however it is reached', () => {
  const [first, second] = [[1250], [1, 700, 1900, 1250]].map((times) => {
    const looker = new Object3D();
    const turns = [lookAt([0, 0, 4]), rotateTo([1, 0, 0], { delay: 750 })];
    const motion = parallel([...turns, moveTo([8, 0, 0], { duration: 2000 })]);
    const play = animator.play(looker, motion, { persist: true, paused: true });
    for (const time of times) play.seek(time);
    return looker.quaternion;
  });
  expectTurn(first, second);
});

test('a long tour faces each subject in turn, and from(lookAt) turns away', () => {
  const looker = new Object3D();
  const spot = (index) => [Math.sin(index), 0.3, Math.cos(index)];
  const stops = Array.from({ length: 150 }, (_, index) => lookAt(spot(index), { duration: 10 }));
  const play = animator.play(looker, sequence(stops), { persist: true, paused: true });
  for (const index of [140, 3, 64, 149]) {
    play.seek(10 * (index + 1));
    expectFacing(looker, spot(index));
  }
  const other = new Object3D();
  animator.play(other, from(lookAt([1, 0, 0])));
  animator.advance(250);
  expect(other.rotation.y).toBeCloseTo((0.75 * Math.PI) / 2, 9);
});

describe.each(BOTH_PATHS)('on %s', (_, makeRig) => {
  test('random plays follow the model, sought in any order', () => {
    const kinds = ['lookAt', 'lookAt', 'around', 'moveTo', 'rotate', 'orbit', 'wait'];
    let checked = 0;
    for (let seed = 0; seed < 120; seed++) {
      const random = seeded(seed);
      const nodes = [0, 1].map(() => randomNode(random, { kinds, depth: 2, endless: false }));
      // Both steps refuse to accumulate.
      if (/accumulate.*(lookAt|around)|(lookAt|around).*accumulate/.test(JSON.stringify(nodes))) continue;
      // The model aims once, so it cannot follow a move along the aim itself. Those have a test of their own.
      if (JSON.stringify(nodes).includes('translate')) continue;
      const rig = makeRig(6);
      for (let index = 0; index < 6; index++) rig.setMatrix(index, randomMatrix(random));
      const rests = Array.from({ length: 6 }, (_, index) => rig.matrix(index));
      const stagger = random.pick([0, 40]);
      const settings = { persist: true, paused: true, overlay: false, stagger };
      const plays = nodes.map((node) => animator.play(rig.target, build(node), settings));
      for (let round = 0; round < 4; round++) {
        const times = plays.map((play) => random.between(0, play.duration));
        plays.forEach((play, at) => play.seek(times[at]));
        for (let index = 0; index < 6; index++) {
          const seen = nodes.map((node, at) => ({ node, time: times[at] - index * stagger }));
          const expected = matrixFrom(applyReference(seen, poseFrom(rests[index]), index));
          expectClose(rig.matrix(index), expected, 40 * rig.tolerance, `seed ${seed}`);
        }
      }
      checked++;
    }
    expect(checked).toBeGreaterThan(40);
  });

  test.each([
    [0, 9, 0],
    [0, -9, 0],
    [0, 0, 0],
  ])('arriving straight beneath or at its subject (%i, %i, %i) gives no flip', (...subject) => {
    const rig = makeRig(1);
    rig.setMatrix(0, new Matrix4().setPosition(4, 0, 1));
    animator.play(rig.target, parallel([lookAt(subject, AT_ONCE), moveTo([0, 0, 0])]), KEPT);
    animator.advance(990);
    const before = turnOf(rig.matrix(0));
    animator.advance(10);
    expect(turnOf(rig.matrix(0)).angleTo(before)).toBeLessThan(0.01);
    expect(animator.advance(10)).toBe(false);
  });

  test('any series of calls ends the same at any frame rate', () => {
    const run = (seed, frames) => {
      const random = seeded(seed);
      const rig = makeRig(2);
      const point = () => pointIn(random).toArray();
      const timing = () => ({ duration: random.pick([0, 300, 900, 2500]), delay: random.pick([0, 0, 200]) });
      const step = () =>
        random.pick([
          () => lookAt(point(), timing()),
          () => lookAt(point(), timing()),
          () => moveTo(point(), { ...timing(), around: point() }),
          () =>
            follow([point(), point(), point()], {
              ...timing(),
              absolute: random.chance(0.5),
              orient: random.pick([false, true, 'forward']),
            }),
          () => rotateTo(point(), timing()),
          () => orbit(2, timing()),
          () => rotate(1, timing()),
          () => translate(point(), timing()),
        ])();
      const own = new Animator();
      own.update(0);
      const plays = [];
      for (let call = 0; call < 8; call++) {
        const at = 1000 * call;
        if (plays.length && random.chance(0.2))
          random.pick(plays)[random.pick(['stop', 'pause', 'finish'])]();
        const motion = random.pick([sequence, parallel])([step(), step()]);
        plays.push(own.play(rig.target, motion, { at, persist: random.chance(0.2), overlay: false }));
        for (let frame = 1; frame <= frames; frame++) own.update(at + (1000 * frame) / frames);
      }
      own.stop();
      return rig.matrix(1);
    };
    for (let seed = 0; seed < 40; seed++) {
      const expected = run(seed, 1);
      for (const frames of [7, 60])
        expectClose(run(seed, frames), expected, 100 * makeRig().tolerance, `seed ${seed}`);
    }
  });

  test('from rest, it looks straight up as three.js does, and at itself without turning', () => {
    const [up, self] = [makeRig(1), makeRig(1)];
    self.setMatrix(0, new Matrix4().makeRotationX(1));
    animator.play(up.target, lookAt([0, 5, 0]));
    animator.play(self.target, lookAt([0, 0, 0]));
    animator.advance(1000);
    expectTurn(turnOf(up.matrix(0)), aimOf(new Object3D(), [0, 5, 0]), 1e-4);
    expectClose(self.matrix(0), new Matrix4().makeRotationX(1), self.tolerance);
  });
});

test('instances face a live point in the mesh’s space, or an object', () => {
  const random = seeded(3);
  const mesh = nested(random, new InstancedMesh(new BoxGeometry(), undefined, 150));
  const places = Array.from({ length: 150 }, () => pointIn(random));
  places.forEach((place, index) => mesh.setMatrixAt(index, new Matrix4().setPosition(place)));
  const [point, subject] = [new Vector3(), nested(random)];
  const odd = places.map((_, index) => index).filter((index) => index % 2);
  animator.play(instances(mesh), lookAt(point), KEPT);
  animator.play(instances(mesh), lookAt(subject), { persist: true, only: odd });
  animator.play(subject, translate([5, 0, 0], { duration: 3000 }));
  for (const x of [9, -7]) {
    point.x = x;
    animator.advance(1000);
    const seen = mesh.worldToLocal(worldPosition(subject));
    places.forEach((place, index) => {
      const matrix = new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * index);
      expectTurn(turnOf(matrix), aimOf(placed(place), index % 2 ? seen : point), 2e-5);
    });
  }
});

test('under a mirrored parent it still faces its subject, and under one of no size it stays finite', () => {
  const looker = nested(seeded(4));
  looker.parent.scale.y *= -1;
  animator.play(looker, lookAt([1, 2, 3]), KEPT);
  animator.advance(1000);
  const way = new Vector3(1, 2, 3).sub(worldPosition(looker)).normalize();
  expectClose(looker.getWorldDirection(new Vector3()).toArray(), way.toArray(), 1e-9);
  looker.parent.scale.setScalar(0);
  animator.advance(16);
  expect(looker.quaternion.length()).toBeCloseTo(1);
});

test('a PixiJS object turns its x axis toward another', () => {
  const [layer, arrow, coin] = [
    new pixi.Container({ rotation: 0.3, x: 10 }),
    new pixi.Container(),
    new pixi.Container(),
  ];
  layer.addChild(arrow);
  animator.play(arrow, lookAt(coin), KEPT);
  animator.play(coin, moveTo([20, 10]));
  animator.advance(1000);
  expect(arrow.rotation).toBeCloseTo(Math.PI / 4 - 0.3, 9);
});

test.each([
  [() => lookAt(), /lookAt: subject must be a point or an Object3D/],
  [() => lookAt([1, NaN, 0]), /lookAt: subject\.y/],
  [() => lookAt({ y: 1 }), /lookAt: subject must be 2 or 3 numbers/],
  [() => lookAt([1, 0, 0], { up: [0, 0, 0] }), /lookAt: up must be longer than zero/],
  [() => lookAt([1, 0, 0], { repeat: 1, accumulate: true }), /lookAt: accumulate/],
  [() => sequence([lookAt([1, 0, 0])], { repeat: 1, accumulate: true }), /accumulate/],
])('bad input is refused: %#', (make, message) => expect(make).toThrow(message));
