import {
  Box3,
  BoxGeometry,
  CatmullRomCurve3,
  EllipseCurve,
  InstancedMesh,
  Matrix4,
  Mesh,
  Object3D,
  PerspectiveCamera,
  Quaternion,
  Vector3,
} from 'three';
import { Animator, follow, moveTo, rotateTo, sequence, translate } from 'tweenwarp';
import { framing, instances } from 'tweenwarp/three';
import { BOTH_PATHS, expectClose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { aimOf, expectTurn, nested, pixi, pointIn, turnOf, worldPosition } from './scenes.js';

const SOUGHT = { persist: true, paused: true };
const worldTurn = (object) => object.getWorldQuaternion(new Quaternion());
const positionOf = (matrix) => new Vector3().setFromMatrixPosition(matrix);
const expectAt = (actual, expected, tolerance = 1e-9) => expectClose([...actual], [...expected], tolerance);

let animator;
beforeEach(() => (animator = new Animator()));
afterEach(() => animator.stop());

describe('goals in world space', () => {
  test('are taken into each object’s own parent, afresh at each play', () => {
    const random = seeded(1);
    const objects = [nested(random), nested(random), new Object3D()];
    const turn = new Quaternion(1, 2, 3, 4).normalize();
    const motion = sequence([
      moveTo((index) => [index, 2, 3], { space: 'world' }),
      rotateTo(turn, { space: 'world' }),
    ]);
    for (let round = 0; round < 2; round++) {
      objects[0].parent.rotation.x += 1;
      animator.play(objects, motion);
      animator.advance(2000);
      objects.forEach((object, index) => {
        expectAt(worldPosition(object), [index, 2, 3]);
        expectTurn(worldTurn(object), turn);
      });
    }
  });

  test('may be an Object3D, which is read when played', () => {
    const random = seeded(2);
    const [object, anchor] = [nested(random, undefined, { uneven: true }), nested(random)];
    const motion = moveTo(anchor, { from: [1, 1, 1], space: 'world' });
    anchor.position.x += 3;
    const goal = worldPosition(anchor);
    animator.play(object, motion);
    anchor.position.x += 3;
    animator.advance(250);
    expectAt(worldPosition(object), new Vector3(1, 1, 1).lerp(goal, 0.25));
    const other = nested(random);
    animator.play(other, rotateTo(anchor));
    animator.chase(other, moveTo([4, 5, 6], { space: 'world' }));
    animator.advance(9000);
    expectTurn(worldTurn(other), worldTurn(anchor));
    expectAt(worldPosition(other), [4, 5, 6]);
  });

  test('suit instances and PixiJS objects', () => {
    const mesh = nested(seeded(3), new InstancedMesh(new BoxGeometry(), undefined, 2));
    animator.play(instances(mesh), moveTo(new Float32Array([1, 2, 3, 4, 5, 6]), { space: 'world' }));
    const sprite = new pixi.Container({ x: 5, rotation: 1, scale: 2 }).addChild(new pixi.Container());
    animator.play(
      sprite,
      sequence([moveTo([3, 4, 0], { space: 'world' }), rotateTo(0.25, { space: 'world' })]),
    );
    animator.advance(2000);
    const second = new Matrix4().fromArray(mesh.instanceMatrix.array, 16);
    expectAt(mesh.localToWorld(positionOf(second)), [4, 5, 6], 1e-4);
    const { x, y } = sprite.getGlobalPosition();
    expectAt([x, y, sprite.rotation], [3, 4, -0.75]);
  });

  test('refuse some axes only, and a parent of no size', () => {
    expect(() => moveTo({ y: 1 }, { space: 'world' })).toThrow(/all three axes/);
    expect(() => moveTo([1, 2], { around: [0, 0, 0] })).toThrow(/all three axes/);
    expect(() => moveTo([1, 2, 3], { space: 'local' })).toThrow(/space must be one of/);
    expect(() => moveTo([1, 2, 3], { around: [0, 0, 0], repeat: 1, accumulate: true })).toThrow(/accumulate/);
    const object = nested(seeded(4));
    object.parent.scale.x = 0;
    expect(() => animator.play(object, moveTo([1, 2, 3], { space: 'world' }))).toThrow(/no scale of 0/);
    expect(animator.idle).toBe(true);
  });
});

describe.each(BOTH_PATHS)('on %s', (_, makeRig) => {
  test.each([
    [
      [0, 0, 10],
      [4, 0, 0],
      [7 * Math.SQRT1_2, 0, 7 * Math.SQRT1_2],
    ],
    [
      [0, 0, 10],
      [0, 0, -4],
      [7, 0, 0],
    ],
    [
      [0, 10, 0],
      [0, -4, 0],
      [0, 0, 7],
    ],
    [
      [0, 0, 10],
      [0, 0, 4],
      [0, 0, 7],
    ],
    [
      [0, 0, 0],
      [4, 0, 0],
      [2, 0, 0],
    ],
    [
      [0, 4, 0],
      [0, 0, 0],
      [0, 2, 0],
    ],
  ])('around the origin from %j to %j, halfway is %j', (start, goal, halfway) => {
    const rig = makeRig(1);
    const play = animator.play(rig.target, moveTo(goal, { from: start, around: [0, 0, 0] }), SOUGHT);
    for (const [time, expected] of [
      [500, halfway],
      [1000, goal],
      [0, start],
    ]) {
      play.seek(time);
      expectAt(positionOf(rig.matrix(0)), expected, 10 * rig.tolerance);
    }
  });

  test.each([false, true])('follow is on a THREE.Curve, and faces along it; closed: %p', (closed) => {
    const random = seeded(5);
    const points = [0, 1, 2, 3, 4].map((at) =>
      pointIn(random, 1).add(new Vector3(6 * Math.cos(at), 0, 6 * Math.sin(at))),
    );
    const curve = Object.assign(new CatmullRomCurve3(points, closed), { arcLengthDivisions: 10_000 });
    const [absolute, relative] = [makeRig(1), makeRig(1)];
    const plays = [
      animator.play(absolute.target, follow(curve, { absolute: true, orient: 'forward' }), SOUGHT),
      animator.play(relative.target, follow(curve, { orient: 'forward' }), SOUGHT),
    ];
    for (const share of [0.9, 0, 0.31, 1, 0.5]) {
      for (const play of plays) play.seek(1000 * share);
      expectAt(positionOf(absolute.matrix(0)), curve.getPointAt(share), 2e-4);
      expectAt(positionOf(relative.matrix(0)), curve.getPointAt(share).sub(points[0]), 2e-4);
      for (const rig of [absolute, relative])
        expectTurn(turnOf(rig.matrix(0)), aimOf(new Object3D(), curve.getTangentAt(share)), 2e-3);
    }
  });

  test('facing forward round a loop that starts straight up never flips', () => {
    const rig = makeRig(1);
    const play = animator.play(
      rig.target,
      follow(new EllipseCurve(0, 0, 2, 2), { orient: 'forward' }),
      SOUGHT,
    );
    play.seek(0);
    for (let time = 10; time <= 1000; time += 10) {
      const before = turnOf(rig.matrix(0));
      play.seek(time);
      expect(turnOf(rig.matrix(0)).angleTo(before)).toBeCloseTo(Math.PI / 50, 2);
    }
  });
});

test('each kind of object faces along a path with its own front', () => {
  const [camera, object, sprite] = [new PerspectiveCamera(), new Object3D(), new pixi.Container()];
  const motion = follow(
    [
      [0, 0],
      [3, 3],
    ],
    { orient: 'forward' },
  );
  animator.play([camera, object], motion);
  animator.play(sprite, motion);
  animator.advance(500);
  for (const each of [camera, object])
    expectAt(each.getWorldDirection(new Vector3()), [Math.SQRT1_2, Math.SQRT1_2, 0]);
  expect(sprite.rotation).toBeCloseTo(Math.PI / 4, 9);
});

test('an absolute follow is a pose goal, which waits for the steps before it', () => {
  const object = new Object3D();
  const line = [
    [5, 0, 0],
    [9, 0, 0],
  ];
  animator.play(object, translate([0, 1, 0], { repeat: Infinity }));
  animator.play(object, sequence([moveTo([2, 0, 0]), follow(line, { absolute: true, orient: true })]), {
    persist: true,
  });
  animator.advance(500);
  expectAt(object.position, [1, 0.5, 0]);
  animator.advance(1000);
  expectAt(object.position, [7, 0.5, 0]);
  expect(() => follow(line, { orient: 'back' })).toThrow(/orient must be true, false or "forward"/);
});

describe('framing', () => {
  test('fills the view with a subject’s bounds, as three.js projects them', () => {
    for (let seed = 0; seed < 40; seed++) {
      const random = seeded(seed);
      const camera = nested(
        random,
        new PerspectiveCamera(random.between(20, 90), random.between(0.4, 2.5), 0.01),
      );
      camera.parent.scale.setScalar(1 / camera.parent.parent.scale.x);
      camera.zoom = random.pick([1, 2]);
      camera.updateProjectionMatrix();
      const mesh = nested(random, new Mesh(new BoxGeometry(1, 3, 2)));
      const padding = random.pick([0, 0.25]);
      const direction = seed % 2 ? pointIn(random) : undefined;
      const back = direction?.clone().normalize() ?? camera.getWorldDirection(new Vector3()).negate();
      const { eye, focus } = framing(camera, mesh, { padding, direction });
      const box = new Box3().setFromObject(mesh);
      expect(framing(camera, box, { padding, direction })).toEqual({ eye, focus });
      expectAt(eye.clone().sub(focus).normalize(), back);

      camera.position.copy(camera.parent.worldToLocal(eye));
      camera.lookAt(focus);
      camera.updateWorldMatrix(true, false);
      const reaches = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) => {
        const point = [...'xyz'].map((axis, at) => (corner & (1 << at) ? box.max : box.min)[axis]);
        const { x, y } = new Vector3(...point).project(camera);
        return [Math.abs(x), Math.abs(y)];
      });
      expect(Math.max(...reaches)).toBeCloseTo(1 / (1 + padding), 6);
    }
  });

  test.each([
    [[new Object3D(), new Mesh()], /camera must be a PerspectiveCamera/],
    [[new PerspectiveCamera(), [0, 0, 0]], /subject must be an Object3D or a Box3/],
    [[new PerspectiveCamera(), new Object3D()], /empty/],
    [[new PerspectiveCamera(), new Mesh(new BoxGeometry()), { padding: -1 }], /padding/],
    [[new PerspectiveCamera(), new Mesh(new BoxGeometry()), { direction: [0, 0, 0] }], /direction/],
  ])('refuses bad input: %#', (given, message) => expect(() => framing(...given)).toThrow(message));
});
