// What a write by other code means under each value of `outside`, beside three.js's own writers.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { Animator, colorTo, diagnostics, explain, moveTo, rotate, scale } from 'tweenwarp';
import { sequence, set, translate, valuesTo, wait } from 'tweenwarp';
import { instances, points } from 'tweenwarp/three';
import { BOTH_PATHS, expectClose } from '../support/poses.js';
import { mixInOklab } from '../value/oklab.js';

const Y = new THREE.Vector3(0, 1, 0);
const turn = (angle, axis = Y) => new THREE.Quaternion().setFromAxisAngle(axis, angle);

let animator;
beforeEach(() => (animator = new Animator()));
afterEach(() => {
  animator.stop();
  expect(diagnostics().usedBytes).toBe(0);
});

/** Runs a render loop up to `end`: the other writer, the update, and then a look at the result. */
function loop({ from = 0, end, fps = 50, before, after }) {
  for (let time = from; time <= end; time += 1000 / fps) {
    before?.(time);
    animator.update(time);
    after?.(time);
  }
}

/** Returns what sets a real AnimationMixer to a time in milliseconds. */
function mixing(root, ...tracks) {
  const mixer = new THREE.AnimationMixer(root);
  mixer.clipAction(new THREE.AnimationClip('clip', 10, tracks)).play();
  return (time) => mixer.setTime(time / 1000);
}

const slide = () => new THREE.VectorKeyframeTrack('.position', [0, 10], [0, 0, 0, 10, 0, 0]);
const swing = () => new THREE.QuaternionKeyframeTrack('.quaternion', [0, 10], [...turn(0), ...turn(2.5)]);
const share = (time) => Math.min(time / 1000, 1);

describe("'base', on top of an AnimationMixer", () => {
  test.each([5, 50, 250])('a lift stays whole at %i frames a second, and after it has finished', (fps) => {
    const part = new THREE.Object3D();
    animator.play(part, translate([0, 2, 0]), { persist: true, outside: 'base' });
    const after = (time) => expectClose(part.position, [time / 1000, 2 * share(time), 0], 1e-6);
    loop({ end: 2000, fps, before: mixing(part, slide()), after });
    expect(animator.idle).toBe(true);
  });

  test('a turn and a scale combine with those of the clip', () => {
    const part = new THREE.Object3D();
    const X = new THREE.Vector3(1, 0, 0);
    const grow = new THREE.VectorKeyframeTrack('.scale', [0, 10], [1, 1, 1, 11, 1, 1]);
    animator = new Animator({ outside: 'base' });
    animator.play(part, rotate(1, { axis: X }), { persist: true });
    animator.play(part, scale(2), { persist: true });
    const after = (time) => {
      expectClose(part.quaternion, turn(time / 4000).multiply(turn(share(time), X)), 1e-6);
      expectClose(part.scale, new THREE.Vector3(1 + time / 1000, 1, 1).multiplyScalar(1 + share(time)), 1e-5);
    };
    loop({ end: 1500, before: mixing(part, swing(), grow), after });
  });

  test('a goal blends from the moving base, and hands back when it ends', () => {
    const part = new THREE.Object3D();
    animator.play(part, moveTo([0, 4, 0]), { outside: 'base' });
    const after = (time) => {
      const progress = time > 1000 ? 0 : share(time);
      expectClose(part.position, [(time / 1000) * (1 - progress), 4 * progress, 0], 1e-6);
    };
    loop({ end: 1200, before: mixing(part, slide()), after });
  });

  test.each([true, false])('a local step turns with the clip (persist: %s)', (persist) => {
    const part = new THREE.Object3D();
    animator.play(part, translate([2, 0, 0], { space: 'local' }), { persist, outside: 'base' });
    const after = (time) =>
      expectClose(
        part.position,
        new THREE.Vector3(2 * share(time), 0, 0).applyAxisAngle(Y, time / 4000),
        1e-6,
      );
    loop({ end: persist ? 2000 : 1000, before: mixing(part, swing()), after });
  });

  test('a colour and a number are blended from those of the clip', () => {
    const mesh = new THREE.Mesh();
    const before = mixing(
      mesh,
      new THREE.ColorKeyframeTrack('.material.color', [0, 10], [1, 0, 0, 0, 1, 0]),
      new THREE.NumberKeyframeTrack('.material.opacity', [0, 10], [1, 0]),
    );
    const options = { persist: true, paused: true, outside: 'base' };
    animator.play(mesh, colorTo([0, 0, 1]), options).seek(500);
    animator.play(mesh.material, valuesTo({ opacity: 0 }), options).seek(250);
    const after = (time) => {
      const gone = time / 10_000;
      expectClose(mesh.material.color, mixInOklab([1 - gone, gone, 0], [0, 0, 1], 0.5), 1e-5);
      expect(mesh.material.opacity).toBeCloseTo(0.75 * (1 - gone), 6);
    };
    loop({ end: 1000, before, after });
    expect(animator.idle).toBe(true);
  });

  test('earlier changes and plays that have ended do not count twice', () => {
    const part = new THREE.Object3D();
    const before = mixing(part, slide());
    animator.play(part, translate([0, 0, 4], { duration: 4000 }));
    animator.play(part, translate([7, 0, 0], { duration: 100 }));
    loop({ end: 500, before });
    animator.play(part, translate([0, 2, 0], { duration: 0 }), { persist: true, outside: 'base' });
    loop({ from: 520, end: 1000, before });
    expectClose(part.position, [1, 2, 1], 1e-6);
  });
});

describe.each(BOTH_PATHS)('on %s', (_, makeRig) => {
  let rig;
  const place = (index, ...position) => rig.setMatrix(index, rig.matrix(index).setPosition(...position));
  const expectAt = (index, position) => expectClose(rig.position(index), position, 10 * rig.tolerance);
  beforeEach(() => (rig = makeRig(70)));

  test("'base' judges each axis by itself, even while paused, and only on its own instances", () => {
    const options = { persist: true, paused: true, outside: 'base', only: [1, 66] };
    animator.play(rig.target, translate([1, 2, 3]), options).seek(1000);
    animator.update(0);
    expect(animator.update(10)).toBe(false);
    place(66, 5, 2, 3);
    place(2, 9, 9, 9);
    expect(animator.idle).toBe(true);
    expect(animator.update(20)).toBe(true);
    expect(animator.update(30)).toBe(false);
    expectAt(66, [6, 2, 3]);
    expectAt(1, [1, 2, 3]);
    expectAt(2, [9, 9, 9]);
  });

  test("'base' follows a writer of whole poses, and cancelling leaves what that wrote", () => {
    const play = animator.play(rig.target, translate([1, 0, 0], { space: 'local' }), { outside: 'base' });
    const written = (time) => new THREE.Matrix4().makeRotationY(time / 500).setPosition(time / 100, 1, 0);
    const after = (time) => {
      const shift = new THREE.Matrix4().makeTranslation(share(time), 0, 0);
      expectClose(rig.matrix(3), written(time).multiply(shift), 10 * rig.tolerance);
    };
    animator.update(0);
    loop({ from: 20, end: 600, before: (time) => rig.setMatrix(3, written(time)), after });
    rig.setMatrix(3, written(700));
    play.cancel();
    expectClose(rig.matrix(3), written(700), 10 * rig.tolerance);
  });

  test.each(['base', 'ignore'])("'%s' overwrites a NaN", (outside) => {
    animator.play(rig.target, translate([4, 0, 0]), { outside });
    animator.advance(250);
    place(0, NaN, 0, 0);
    animator.advance(250);
    expectAt(0, [2, 0, 0]);
  });

  test("'ignore' keeps a write from the next play too", () => {
    animator.play(rig.target, moveTo([4, 0, 0]), { outside: 'ignore' });
    animator.advance(250);
    place(0, 50, 50, 50);
    animator.play(rig.target, translate([0, 1, 0]));
    animator.advance(1000);
    expectAt(0, [4, 1, 0]);
  });
});

describe("'ignore'", () => {
  test.each([
    ['play', (camera, goal) => animator.play(camera, goal, { outside: 'ignore' })],
    ['chase', (camera, goal) => animator.chase(camera, goal, { outside: 'ignore', duration: 1000 })],
  ])('a %s that OrbitControls clamps on the way still arrives', (_, start) => {
    const camera = new THREE.PerspectiveCamera().translateZ(10);
    const controls = Object.assign(new OrbitControls(camera), { minDistance: 4 });
    let clamped = 0;
    start(camera, moveTo([1, 0, -10]));
    const after = () => {
      clamped += camera.position.length() < 4;
      controls.update();
    };
    loop({ end: 3000, after });
    expect(clamped).toBeGreaterThan(2);
    expectClose(camera.position, [1, 0, -10], 1e-9);
    expectClose(
      camera.getWorldDirection(new THREE.Vector3()),
      new THREE.Vector3(-1, 0, 10).normalize(),
      1e-6,
    );
  });

  test('holds only for the channels that the play drives', () => {
    const object = new THREE.Object3D();
    animator.play(object, moveTo({ x: 10 }), { outside: 'ignore' });
    animator.advance(500);
    object.position.set(-3, 7, 0);
    object.rotation.y = 4;
    animator.advance(0);
    expect([...object.position, object.rotation.y]).toEqual([5, 7, 0, 4]);
  });

  test('holds for numbers, colours and values that are set, up to the last write', () => {
    const target = { size: 0, name: 'a', color: new THREE.Color(0, 0, 0) };
    animator = new Animator({ outside: 'ignore' });
    const plays = [
      valuesTo({ size: 10 }),
      colorTo([1, 0, 0]),
      sequence([set({ name: 'b' }), wait(1000)]),
    ].map((motion) => animator.play(target, motion));
    const meddle = () => Object.assign(target, { size: 99, name: 'c' }).color.setRGB(0, 1, 0);
    animator.advance(500);
    meddle();
    animator.advance(0);
    expect([target.size, target.name]).toEqual([5, 'b']);
    expectClose(target.color, mixInOklab([0, 0, 0], [1, 0, 0], 0.5), 1e-6);
    meddle();
    for (const play of plays) play.finish();
    expect([target.size, target.name, ...target.color]).toEqual([10, 'b', 1, 0, 0]);
  });

  test('what was written before the play’s first update is where it starts', () => {
    const object = Object.assign(new THREE.Object3D(), { size: 2 });
    animator = new Animator({ outside: 'ignore' });
    animator.play(object, moveTo([10, 0, 0]));
    animator.play(object, valuesTo({ size: 10 }));
    object.position.x = object.size = 4;
    animator.advance(500);
    expect([object.position.x, object.size]).toEqual([7, 7]);
  });
});

test('the newest live play that names a value decides, and then the animator', () => {
  animator = new Animator({ outside: 'ignore' });
  const object = new THREE.Object3D();
  const lift = (options) =>
    animator.play(object, translate([1, 0, 0], { duration: 0 }), { persist: true, ...options });
  const afterWriting = (x) => (
    animator.advance(0),
    (object.position.x = x),
    first.seek(0),
    object.position.x
  );
  const first = lift({ overlay: false });
  expect(afterWriting(10)).toBe(1);
  const base = lift({ outside: 'base' });
  lift();
  expect(afterWriting(10)).toBe(13);
  const add = lift({ outside: 'add', overlay: false });
  expect(afterWriting(20)).toBe(20);
  add.cancel();
  expect(afterWriting(30)).toBe(33);
  base.cancel();
  expect(afterWriting(40)).toBe(32);
});

test('a new chase may name another value', () => {
  const object = new THREE.Object3D();
  const first = animator.chase(object, moveTo([10, 0, 0]));
  animator.advance(50);
  expect(animator.chase(object, moveTo([10, 0, 0]), { outside: 'ignore' })).not.toBe(first);
  object.position.y = 5;
  animator.advance(5000);
  expect([...object.position]).toEqual([10, 0, 0]);
});

test.each([
  ['add', 100 + 10],
  ['base', 100 + 30],
  ['ignore', 30],
])("a 2D rotation keeps its whole turns under '%s'", (outside, expected) => {
  const sprite = { position: { x: 0, y: 0 }, rotation: 0, scale: { x: 1, y: 1 } };
  animator.play(sprite, rotate(40), { outside });
  animator.advance(500);
  sprite.rotation = 100;
  animator.advance(250);
  expect(sprite.rotation).toBeCloseTo(expected, 9);
});

test("the colours of instances are read at each update under 'base'", () => {
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 70);
  const colorAt = (index) => mesh.instanceColor.array.subarray(3 * index, 3 * index + 3);
  const options = { persist: true, paused: true, outside: 'base', only: [1, 66] };
  animator.play(instances(mesh), colorTo([0, 0, 1]), options).seek(500);
  for (const index of [2, 66]) mesh.setColorAt(index, new THREE.Color(1, 0, 0));
  expect([0, 10].map((time) => animator.update(time))).toEqual([true, false]);
  expectClose(colorAt(66), mixInOklab([1, 0, 0], [0, 0, 1], 0.5), 1e-5);
  expectClose(colorAt(1), mixInOklab([1, 1, 1], [0, 0, 1], 0.5), 1e-5);
  expectClose(colorAt(2), [1, 0, 0], 0);
});

test("points are read at each update under 'base'", () => {
  const geometry = new THREE.BufferGeometry().setFromPoints([Y, Y]);
  const cloud = points(new THREE.Points(geometry));
  const { position } = geometry.attributes;
  animator.play(cloud, translate([1, 2, 3]), { persist: true, outside: 'base' });
  animator.advance(1000);
  position.setX(1, 5).setY(0, NaN);
  animator.advance(10);
  expect([...position.array]).toEqual([1, 3, 3, 6, 3, 3]);
  expect(explain(animator, cloud, 1).rest.position).toEqual([5, 1, 0]);
});

test('any other value is refused by name', () => {
  const object = new THREE.Object3D();
  expect(() => new Animator({ outside: 'rest' })).toThrow(/Animator: outside.*base.*rest/);
  expect(() => animator.play(object, rotate(1), { outside: true })).toThrow(/play: outside.*ignore/);
  expect(() => animator.chase(object, moveTo([1, 0, 0]), { outside: 'Add' })).toThrow(/chase: outside/);
  expect(animator.plays()).toEqual([]);
});
