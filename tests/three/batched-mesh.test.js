import * as THREE from 'three';
import {
  Animator,
  colorTo,
  fadeTo,
  keyframes,
  shake,
  moveTo,
  parallel,
  rotate,
  scaleTo,
  stagger,
  translate,
} from 'tweenwarp';
import { instances } from 'tweenwarp/three';
import { batchOf, expectNear, startOf } from './clouds.js';

let animator;
beforeEach(() => (animator = new Animator()));

const matrixAt = (mesh, id) => mesh.getMatrixAt(id, new THREE.Matrix4()).elements;
const colorAt = (mesh, id) => mesh.getColorAt(id, new THREE.Vector4()).toArray();

test('each id moves as an object does, within true bounds', () => {
  const mesh = batchOf(70);
  const objects = Array.from({ length: 70 }, () => new THREE.Object3D());
  objects.forEach((object, id) => object.position.set(...startOf(id)));
  mesh.computeBoundingSphere();
  mesh.computeBoundingBox();
  const motion = parallel([
    translate((id) => [id, 0, 0]),
    rotate(1),
    keyframes(scaleTo, [1, 4, 3]),
    shake(0.2),
  ]);
  for (const target of [instances(mesh), objects])
    animator.play(target, motion, { stagger: stagger({ from: [0, 0, 0], total: 300 }) });
  animator.advance(800);
  objects.forEach((object, id) => {
    object.updateMatrix();
    expectNear(matrixAt(mesh, id), object.matrix.elements);
  });
  const [box, sphere] = [mesh.boundingBox.clone(), mesh.boundingSphere.clone()];
  mesh.computeBoundingBox();
  expect(box.containsBox(mesh.boundingBox)).toBe(true);
  expect(sphere.containsPoint(mesh.boundingBox.max)).toBe(true);
});

test('a larger geometry that is added later counts in the bounds', () => {
  const mesh = batchOf(1);
  animator.play(instances(mesh), translate([1, 0, 0]));
  animator.advance(100);
  mesh.setGeometryIdAt(0, mesh.addGeometry(new THREE.BoxGeometry(100, 100, 100)));
  animator.advance(100);
  expect(mesh.boundingBox.max.x).toBeGreaterThan(50);
});

test('holes keep their ids, and an instance that fills one is not caught by an earlier play', () => {
  const mesh = batchOf(5).deleteInstance(2);
  expect(instances(mesh).count).toBe(5);
  animator.play(instances(mesh), parallel([moveTo((id) => [id, 9, 0]), colorTo('red')]));
  animator.advance(500);
  expect(mesh.addInstance(0)).toBe(2);
  animator.advance(500);
  expect(matrixAt(mesh, 2)).toEqual(new THREE.Matrix4().elements);
  expect(colorAt(mesh, 2)).toEqual([1, 1, 1, 1]);
  expect(matrixAt(mesh, 4).slice(12)).toEqual([4, 9, 0, 1]);
});

test('a play on nothing but a hole ends on time', () => {
  const mesh = batchOf(3).deleteInstance(1);
  animator.play(instances(mesh), parallel([moveTo([1, 1, 1]), fadeTo(0)]), { only: 1 });
  animator.advance(1000);
  expect(animator.idle).toBe(true);
});

test('plays go on after setInstanceCount', () => {
  const mesh = batchOf(4, 4);
  animator.play(instances(mesh), parallel([moveTo([1, 2, 3]), colorTo([0, 0, 1]), fadeTo(0.5)]));
  animator.advance(500);
  mesh.setInstanceCount(300);
  const added = mesh.addInstance(0);
  animator.play(instances(mesh), translate([7, 0, 0], { duration: 500 }), { only: added });
  animator.advance(500);
  expect(matrixAt(mesh, 3).slice(12)).toEqual([1, 2, 3, 1]);
  expectNear(colorAt(mesh, 3), [0, 0, 1, 0.5]);
  expect(matrixAt(mesh, added).slice(12)).toEqual([7, 0, 0, 1]);
});

test('after an upload only rows’ written parts are flagged, until others ask for the whole', () => {
  const mesh = batchOf(60, 64);
  const texture = mesh._matricesTexture;
  animator.play(instances(mesh), translate([1, 0, 0]), { only: [3, 4] });
  animator.advance(100);
  expect(texture.updateRanges).toEqual([]);
  texture.onUpdate(texture);
  const { version } = texture;
  animator.advance(100);
  animator.advance(100);
  expect(texture.version).toBeGreaterThan(version);
  expect(texture.updateRanges).toEqual([
    { start: 48, count: 16 },
    { start: 64, count: 16 },
  ]);
  mesh.setMatrixAt(50, new THREE.Matrix4());
  animator.advance(100);
  expect(texture.updateRanges).toEqual([]);
});
