// An InstancedMesh whose attributes are replaced in mid-play.
import { BoxGeometry, InstancedBufferAttribute, InstancedMesh } from 'three';
import { colorTo, moveTo } from 'tweenwarp';
import { instances } from 'tweenwarp/three';
import { identities } from '../support/poses.js';
import { animator } from './support.js';

const whites = (count) => new Float32Array(3 * count).fill(1);

describe.each([
  ['instanceMatrix', 16, 12, identities, (goal) => moveTo([goal, 0, 0])],
  ['instanceColor', 3, 0, whites, (goal) => colorTo([goal, 0, 0])],
])('a new %s', (name, size, offset, fresh, stepTo) => {
  const shown = (mesh, index) => mesh[name].array[size * index + offset];
  function started(count, options) {
    const mesh = new InstancedMesh(new BoxGeometry(), undefined, count);
    animator.play(instances(mesh), stepTo(8), options);
    animator.advance(1000);
    return mesh;
  }
  function resize(mesh, count) {
    mesh.count = count;
    mesh.instanceMatrix = new InstancedBufferAttribute(identities(count), 16);
    mesh[name] = new InstancedBufferAttribute(fresh(count), size);
  }

  test('is played on, and is given the instances that have already arrived', () => {
    const mesh = started(130, { stagger: (index) => (index < 70 ? 0 : 500) });
    const old = mesh[name].array;
    const copy = old.slice();
    resize(mesh, 200);
    animator.advance(500);
    expect([0, 69, 70, 129].map((index) => shown(mesh, index))).toEqual([8, 8, 8, 8]);
    expect(mesh[name].array.subarray(130 * size)).toEqual(fresh(70));
    expect(mesh[name].version).toBeGreaterThan(0);
    expect(old).toEqual(copy);
  });

  test('takes a new play at once, on old instances and added ones', () => {
    const mesh = started(5, { stagger: 100 });
    resize(mesh, 100);
    animator.play(instances(mesh), stepTo(2), { only: [4, 5, 99] });
    animator.advance(1000);
    expect([3, 4, 5, 99].map((index) => shown(mesh, index))).toEqual([8, 2, 2, 2]);
  });

  test('may be shorter', () => {
    const mesh = started(600, { stagger: 1 });
    resize(mesh, 70);
    animator.advance(1000);
    expect([shown(mesh, 0), shown(mesh, 69)]).toEqual([8, 8]);
    for (const { start, count } of mesh[name].updateRanges)
      expect(start + count).toBeLessThanOrEqual(70 * size);
  });
});

test('a storage instanceColor gives way to a plain one, which WebGPURenderer does not pad', async () => {
  const { StorageInstancedBufferAttribute } = await import('three/webgpu');
  const mesh = new InstancedMesh(new BoxGeometry(), undefined, 2);
  mesh.instanceColor = new StorageInstancedBufferAttribute(Float32Array.of(0, 1, 0, 0, 0, 1), 3);
  animator.play(instances(mesh), colorTo('red'), { only: 1 });
  animator.advance(1000);
  expect(mesh.instanceColor).not.toBeInstanceOf(StorageInstancedBufferAttribute);
  expect([...mesh.instanceColor.array]).toEqual([0, 1, 0, 1, 0, 0]);
});
