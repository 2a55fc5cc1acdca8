import { jest } from '@jest/globals';
import {
  Box3,
  BoxGeometry,
  InstancedMesh,
  Matrix4,
  MeshBasicMaterial,
  Object3D,
  Quaternion,
  Raycaster,
  Vector3,
} from 'three';
import { Animator, deg, moveTo, orbit, parallel, rotate, scale, scaleTo, shear, translate } from 'tweenwarp';
import { on, sequence, set, wait } from 'tweenwarp';
import { instances } from 'tweenwarp/three';
import { RIGS, expectClose, identities } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { randomMatrix } from './reference.js';

let animator;
beforeEach(() => (animator = new Animator()));

describe('objects', () => {
  let object;
  beforeEach(() => (object = new Object3D()));

  test('only changing channels are written, so a spinning object can be dragged', () => {
    Object.freeze(object.scale);
    animator.play(object, rotate(1, { repeat: Infinity, accumulate: true }));
    for (let frame = 1; frame <= 10; frame++) {
      object.position.x = frame / 10;
      animator.advance(100);
      expect(object.position.x).toBe(frame / 10);
    }
    expect(object.rotation.y).toBeCloseTo(1, 9);
  });

  test('a change from outside shifts a goal that is in play', () => {
    animator.play(object, moveTo([10, 0, 0]));
    animator.advance(500);
    object.position.y = 3;
    animator.advance(500);
    expect(object.position.toArray()).toEqual([10, 3, 0]);
  });

  test('a change from outside leaves alone a goal that has yet to start', () => {
    animator.play(object, scaleTo(1, { delay: 500 }));
    animator.advance(16);
    object.scale.setScalar(0);
    animator.advance(2000);
    expect(object.scale.x).toBe(1);
  });

  test.each([10, 2000])('`set` gives a pose step its start, at %i ms frames', (step) => {
    animator.play(object, sequence([wait(100), set({ scale: { x: 0, y: 0, z: 0 } }), scaleTo(2)]));
    for (let time = 0; time < 2000; time += step) animator.advance(step);
    expect(object.scale.x).toBe(2);
  });

  test('a scroll timeline takes back a camera that its controls have turned since', () => {
    const scroll = animator.play(object, moveTo([100, 0, 0]), { persist: true, paused: true }).seek(500);
    animator.play(object, moveTo([-5, 0, 0]));
    animator.advance(1000);
    object.rotation.y = 0.1;
    expect([500, 1000].map((time) => (scroll.seek(time), object.position.x))).toEqual([50, 100]);
  });

  test('an array’s steps accumulate together across an `on` for another object', () => {
    const forward = translate([1, 0, 0], { space: 'local' });
    const side = sequence([forward, on(new Object3D(), forward), rotate(deg(90))], {
      repeat: 3,
      accumulate: true,
    });
    animator.play([object], side);
    animator.advance(1e5);
    expectClose(object.position, [0, 0, 0], 1e-9);
  });

  test.each(['XYZ', 'ZYX'])('rotation stays in step with quaternion, in %s order', (order) => {
    const random = seeded(3);
    const objects = Array.from({ length: 33 }, () => new Object3D());
    for (const { rotation } of objects) rotation.order = order;
    const axis = (index) => (index ? [random() - 0.5, random() - 0.5, random() - 0.5] : [0, 1, 0]);
    animator.play(objects, rotate(deg(720), { axis }));
    for (let frame = 0; frame < 8; frame++) {
      animator.advance(125);
      for (const { rotation, quaternion } of objects) {
        // Of the angles that give this orientation, it may have any. At a quarter turn three.js is less exact.
        const matrix = new Matrix4().makeRotationFromQuaternion(quaternion);
        const tolerance = Math.abs(Math.cos(rotation.y)) < 1e-3 ? 1e-7 : 1e-11;
        expectClose(new Matrix4().makeRotationFromEuler(rotation), matrix, tolerance);
      }
    }
  });

  test('a listener that replaces three.js’s own is called', () => {
    const listener = jest.fn();
    animator.play(object, rotate(1));
    object.quaternion._onChange(listener);
    animator.advance(10);
    expect(listener).toHaveBeenCalledTimes(1);
  });

  test('with matrixAutoUpdate off, it is read and written through its matrix', () => {
    object.matrixAutoUpdate = false;
    object.matrix.makeTranslation(1, 2, 3);
    animator.play(object, rotate(1));
    animator.advance(500);
    object.matrix.setPosition(4, 5, 6);
    animator.advance(500);
    expectClose(object.matrix, new Matrix4().makeRotationY(1).setPosition(4, 5, 6), 1e-12);
    expect([object.matrixAutoUpdate, object.matrixWorldNeedsUpdate, object.position.x]).toEqual([
      false,
      true,
      0,
    ]);
  });

  test('shear turns matrixAutoUpdate off until it is gone', () => {
    animator.play(object, shear({ xy: 1 }));
    animator.advance(1000);
    expect([object.matrixAutoUpdate, object.matrix.elements[4]]).toEqual([false, 1]);
    object.position.x = 5;
    animator.play(object, shear({ xy: -1 }));
    animator.advance(500);
    expect([object.matrix.elements[4], object.matrix.elements[12]]).toEqual([0.5, 5]);
    animator.advance(500);
    expect([object.matrixAutoUpdate, object.position.x]).toEqual([true, 5]);
  });

  test.each([1, 10])(
    'a 2D display object turns about z, and its rotation counts up in %i frames',
    (frames) => {
      const sprite = { position: { x: 1, y: 0 }, rotation: 0.5, scale: { x: 2, y: 2 } };
      animator.play(sprite, parallel([rotate(deg(720)), orbit(deg(90)), scale(2)]));
      for (let frame = 0; frame < frames; frame++) animator.advance(1000 / frames);
      expectClose([sprite.position.x, sprite.position.y, sprite.rotation], [0, 1, 0.5 + deg(810)], 1e-9);
      expect([sprite.scale, 'z' in sprite.position]).toEqual([{ x: 4, y: 4 }, false]);
    },
  );

  test('an object that throws does not stop the others', () => {
    const other = new Object3D();
    animator.play([object, other], translate([1, 0, 0]));
    Object.freeze(object.position);
    expect(() => animator.advance(500)).toThrow(/read only/);
    expect(other.position.x).toBe(0.5);
  });
});

describe('arrays of matrices', () => {
  test('any affine matrix is taken as it is: mirrored, sheared or flat', () => {
    const random = seeded(5);
    const shapes = [
      new Matrix4().makeScale(1, -2, 3),
      new Matrix4().makeShear(0.3, -0.2, 0.5, 0.1, 0.7, -0.4),
      new Matrix4().makeShear(1, 0, 1, 0, 0, 0),
      ...[
        [0, 1, 1],
        [1, 0, -1],
        [1, 1, 0],
        [0, 0, 1],
        [0, 0, 0],
      ].map((sizes) => new Matrix4().makeScale(...sizes)),
    ].map((shape) => randomMatrix(random).multiply(shape));
    const rig = RIGS.array(shapes.length);
    shapes.forEach((shape, index) => rig.setMatrix(index, shape));
    animator.play(rig.target, orbit(1));
    animator.advance(1000);
    shapes.forEach((shape, index) =>
      expectClose(rig.matrix(index), shape.premultiply(new Matrix4().makeRotationY(1)), 1e-4),
    );
  });

  test('instances with nothing playing are never written, or even checked', () => {
    const array = identities(300).fill(NaN, 16 * 70, 16 * 71);
    animator.play(array, translate([1, 0, 0]), { only: [69, 71, 299] });
    array.fill(7, 16 * 68, 16 * 69);
    animator.advance(1000);
    expect([68, 69, 70, 71, 72, 299].map((index) => array[16 * index + 12])).toEqual([7, 1, NaN, 1, 0, 1]);
    array.fill(7);
    expect([animator.advance(1000), array[16 * 69]]).toEqual([false, 7]);
  });

  test('amounts come from typed arrays, which are copied, or from functions, called once each', () => {
    const rig = RIGS.array(3);
    const goals = new Float32Array([1, 2, 3, 4, 5, 6, 7, 8, 9]);
    const size = jest.fn((index, count) => index + count);
    const motion = parallel([moveTo(goals), scaleTo(size)]);
    goals.fill(0);
    animator.play(rig.target, motion);
    animator.advance(500);
    animator.advance(500);
    expect(rig.matrix(1)).toEqual(new Matrix4().makeScale(4, 4, 4).setPosition(4, 5, 6));
    expect(size).toHaveBeenCalledTimes(3);
  });

  test('it keeps playing when wasm memory grows', () => {
    const rig = RIGS.array(500);
    animator.play(rig.target, translate([1, 0, 0]));
    animator.advance(250);
    animator.play(identities(300_000), rotate(1));
    animator.advance(250);
    expect(rig.position(499).x).toBe(0.5);
    animator.stop();
  });
});

describe('instances(mesh)', () => {
  const makeMesh = (count) =>
    new InstancedMesh(new BoxGeometry().translate(1, 0, 0), new MeshBasicMaterial(), count);

  test('is one target however often it is asked for, apart from the mesh itself', () => {
    const mesh = makeMesh(2);
    expect(instances(mesh)).toBe(instances(mesh));
    animator.play(mesh, translate([1, 0, 0]));
    animator.advance(1000);
    expect([mesh.position.x, mesh.instanceMatrix.version]).toEqual([1, 0]);
    expect(() => instances(new Object3D())).toThrow(/InstancedMesh/);
  });

  test('bounds hold every instance, without reaching far beyond them', () => {
    const mesh = makeMesh(70);
    const steps = [
      moveTo((index) => [100 + index, 100, 100]),
      scale([1, 3, -2]),
      rotate(2),
      shear({ xy: 1 }),
    ];
    animator.play(instances(mesh), parallel(steps));
    for (let frame = 0; frame < 6; frame++) {
      if (frame === 5) animator.play(instances(mesh), moveTo([500, 100, 100], { duration: 0 }), { only: 9 });
      animator.advance(200);
      const corner = new Vector3();
      const matrix = new Matrix4();
      const tight = new Box3();
      for (let index = 0; index < 70; index++) {
        mesh.getMatrixAt(index, matrix);
        for (let vertex = 0; vertex < 24; vertex++) {
          tight.expandByPoint(
            corner.fromBufferAttribute(mesh.geometry.attributes.position, vertex).applyMatrix4(matrix),
          );
          expect(mesh.boundingSphere.containsPoint(corner)).toBe(true);
        }
      }
      expect(mesh.boundingBox.containsBox(tight)).toBe(true);
      expect(tight.expandByScalar(20).containsBox(mesh.boundingBox)).toBe(true);
    }
  });

  test('bounds keep the instances shown while those beyond a lowered count move', () => {
    const mesh = new InstancedMesh(new BoxGeometry(), undefined, 4);
    mesh.computeBoundingBox();
    animator.play(instances(mesh), moveTo([100, 0, 0]), { only: [2, 3] });
    mesh.count = 2;
    animator.advance(1000);
    expect(mesh.boundingBox.containsPoint(new Vector3())).toBe(true);
  });

  test('a moved instance is hit by rays, and only it is uploaded', () => {
    const mesh = makeMesh(1000);
    mesh.computeBoundingSphere();
    animator.play(instances(mesh), moveTo([49, 0, 0]), { only: 777 });
    animator.advance(1000);
    const hits = new Raycaster(new Vector3(50, 0.1, 9), new Vector3(0, 0, -1)).intersectObject(mesh);
    expect(hits[0].instanceId).toBe(777);
    expect(mesh.instanceMatrix.updateRanges).toEqual([{ start: 777 * 16, count: 16 }]);
    expect(mesh.instanceMatrix.version).toBe(1);
  });

  test('ranges waiting for a render cover all that was written, and stay few', () => {
    const mesh = makeMesh(1000);
    for (let only = 0; only < 1000; only += 7) {
      animator.play(instances(mesh), translate([1, 0, 0]), { only });
      animator.advance(1000);
    }
    const { updateRanges } = mesh.instanceMatrix;
    expect(updateRanges.length).toBeLessThanOrEqual(16);
    for (let only = 0; only < 1000; only += 7) {
      expect(
        updateRanges.some(({ start, count }) => start <= only * 16 && only * 16 + 16 <= start + count),
      ).toBe(true);
    }
  });
});

test('blocks that only move keep their own orientation and scale, whatever was drawn before them', () => {
  // Stretches of blocks rest alike; the last block is ragged, and one of the others also spins.
  const restOf = (index, offset) => {
    const stretch = Math.floor((index + offset) / 448);
    const turn = new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), stretch);
    return new Matrix4().compose(new Vector3(index, 0, 0), turn, new Vector3(1, 1 + stretch, 1));
  };
  const rigs = [0, 64, 100].map((offset) => {
    const rig = RIGS.array(1400);
    for (let index = 0; index < 1400; index++) rig.setMatrix(index, restOf(index, offset));
    animator.play(rig.target, translate([2, 0, 0], { space: 'local' }));
    animator.play(rig.target, rotate(1, { axis: [0, 0, 1] }), { only: 330 });
    return { rig, offset };
  });
  for (const progress of [0.25, 0.5, 0.75, 1]) {
    animator.advance(250);
    for (const { rig, offset } of rigs) {
      for (let index = 0; index < 1400; index++) {
        const expected = restOf(index, offset).multiply(new Matrix4().makeTranslation(2 * progress, 0, 0));
        if (index !== 330) expectClose(rig.matrix(index), expected, 2e-4, `instance ${index}`);
      }
    }
  }
});
