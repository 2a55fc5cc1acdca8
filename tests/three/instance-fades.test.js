import * as THREE from 'three';
import { Animator, fadeTo, from, keyframes } from 'tweenwarp';
import { instances, points } from 'tweenwarp/three';
import { batchOf, cloudOf, expectNear, flat } from './clouds.js';

let animator;
beforeEach(() => (animator = new Animator()));

const COUNT = 130;
const meshOf = (geometry = new THREE.BoxGeometry(), material = undefined) =>
  new THREE.InstancedMesh(geometry, material, COUNT);
const inGeometry = ({ geometry }) => flat(COUNT, (index) => geometry.attributes.color.getW(index));

function finish(target, motion, options) {
  animator.play(target, motion, options);
  animator.advance(5000);
}

describe.each([
  ['an InstancedMesh', meshOf, instances, inGeometry],
  [
    'a BatchedMesh',
    () => batchOf(COUNT),
    instances,
    (mesh) => flat(COUNT, (id) => mesh.getColorAt(id, new THREE.Vector4()).w),
  ],
  ['points', () => cloudOf(COUNT), points, inGeometry],
])('%s', (_, make, adapter, alphasOf) => {
  test('each fades by itself, and the material is transparent until the last is back', () => {
    const object = make();
    animator.play(
      adapter(object),
      fadeTo((index) => index / COUNT),
      { stagger: 5 },
    );
    animator.advance(500);
    expectNear(
      alphasOf(object),
      flat(COUNT, (index) => 1 + (index / COUNT - 1) * Math.max(0.5 - index / 200, 0)),
    );
    finish(adapter(object), fadeTo(1), { only: [...Array(COUNT).keys()].filter((index) => index !== 77) });
    expect(object.material.transparent).toBe(true);
    finish(adapter(object), fadeTo(1), { only: 77 });
    expect(object.material.transparent).toBe(false);
  });

  test('from, keyframes, chase and taking over act as on materials', () => {
    const object = make();
    const materials = Array.from({ length: COUNT }, () => new THREE.MeshBasicMaterial());
    const plays = [
      (on) => animator.play(on, from(fadeTo(0)), { stagger: 3 }),
      (on) => animator.play(on, fadeTo(0.2), { overwrite: 'auto', only: [5, 100] }),
      (on) => animator.play(on, keyframes(fadeTo, [1, 0.1, 0.9]), { stagger: 1 }),
      (on) => animator.chase(on, fadeTo(0.6)),
    ];
    for (let frame = 0; frame < 6; frame++) {
      for (const target of [adapter(object), materials]) plays[frame]?.(target);
      animator.advance(200);
      expectNear(
        alphasOf(object),
        materials.map(({ opacity }) => opacity),
        1e-3,
      );
    }
  });
});

test('a shared material is transparent while any fade needs it', () => {
  const first = meshOf();
  const second = meshOf(undefined, first.material);
  for (const target of [first, instances(first), instances(second)]) finish(target, fadeTo(0.5));
  for (const target of [first, instances(first)]) finish(target, fadeTo(1));
  expect(first.material.transparent).toBe(true);
  finish(instances(second), fadeTo(1));
  expect(first.material.transparent).toBe(false);
});

test('meshes that share a geometry fade apart', () => {
  const first = meshOf();
  const second = meshOf(first.geometry);
  finish(instances(first), fadeTo(0));
  finish(instances(second), fadeTo(0.5), { only: 0 });
  expect([...inGeometry(first).slice(0, 2), ...inGeometry(second).slice(0, 2)]).toEqual([0, 0, 0.5, 1]);
});

test('vertex colours are not destroyed to make room for alphas', () => {
  const mesh = meshOf();
  const colors = mesh.geometry.attributes.normal;
  mesh.geometry.setAttribute('color', colors);
  expect(() => animator.play(instances(mesh), fadeTo(0))).toThrow('use a BatchedMesh');
  expect([mesh.geometry.attributes.color, mesh.material.vertexColors]).toEqual([colors, false]);
});
