// What three.js keeps beside a geometry's positions: its tangents, and the bounds of instanced meshes.
import * as THREE from 'three';
import { Animator, parallel, translate, warps } from 'tweenwarp';
import { gridGeometry, instances, warpable } from 'tweenwarp/three';
import { distance, makeGrid, playTo } from './support.js';

const bend = parallel([warps.waves3d(), warps.twirl(), warps.pageTurn({ duration: 3000 })]);

function tangentError(geometry) {
  const copy = geometry.clone();
  copy.computeTangents();
  return distance(geometry.attributes.tangent.array, copy.attributes.tangent.array);
}

function mirroredPlane() {
  const geometry = new THREE.PlaneGeometry(3, 2, 9, 7);
  const { uv } = geometry.attributes;
  for (let index = 0; index < uv.count; index++) uv.setXY(index, uv.getY(index), uv.getX(index));
  return geometry;
}

describe('tangents', () => {
  test.each([
    ['a plane of several batches', () => new THREE.PlaneGeometry(3, 2, 50, 40), 1e-4],
    ['a floor', () => new THREE.PlaneGeometry(3, 2, 31, 31).rotateX(-Math.PI / 2), 1e-4],
    ['a plane with a mirrored texture', mirroredPlane, 1e-4],
    ['a grid', () => gridGeometry(makeGrid({ normals: true })), 1e-4],
    // On a curved surface, a vertex's tangent only nears those of its faces.
    ['a tube', () => new THREE.CylinderGeometry(1, 1, 2, 192, 64, true), 0.05],
  ])('of %s are those that three.js computes', (_, make, tolerance) => {
    const geometry = make();
    geometry.computeTangents();
    const { tangent } = geometry.attributes;
    const [rest, { version }] = [tangent.array.slice(), tangent];
    playTo(warpable(geometry), bend, 400);
    expect(distance(tangent.array, rest)).toBeGreaterThan(0.3);
    expect(tangentError(geometry)).toBeLessThan(tolerance);
    expect(tangent.version).toBeGreaterThan(version);
    warpable(geometry).reset();
    expect(tangent.array).toEqual(rest);
  });

  test('need no uvs or indices, may be quantised, and keep their handedness', () => {
    const geometry = new THREE.PlaneGeometry().toNonIndexed().deleteAttribute('uv');
    const six = (item) => Array(6).fill(item).flat();
    geometry.setAttribute('tangent', new THREE.Int8BufferAttribute(six([127, 0, 0, -127]), 4, true));
    playTo(warpable(geometry), warps.flipX(), 500);
    expect(distance(geometry.attributes.tangent.array, six([0, 0, 1, -1]))).toBeLessThan(1e-6);
  });

  test('of collapsed tiles stay as they were', () => {
    const grid = makeGrid({ tiled: true, normals: true });
    const geometry = gridGeometry(grid);
    geometry.computeTangents();
    const rest = geometry.attributes.tangent.array.slice();
    playTo(grid, warps.turnOffTiles(), 1000);
    expect(geometry.attributes.tangent.array).toEqual(rest);
  });
});

describe('an InstancedMesh whose geometry is warped', () => {
  // Turned over its left edge, the page lies from x = -3 to -1.
  const makeMesh = () =>
    new THREE.InstancedMesh(
      new THREE.PlaneGeometry(2, 2),
      new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }),
      2,
    );
  const hits = (mesh, x, y = 0.1) =>
    new THREE.Raycaster(new THREE.Vector3(x, y, 5), new THREE.Vector3(0, 0, -1)).intersectObject(mesh).length;
  const sees = (mesh, x) =>
    new THREE.Frustum()
      .setFromProjectionMatrix(new THREE.OrthographicCamera(x - 0.1, x + 0.1, 1, -1, -1, 1).projectionMatrix)
      .intersectsObject(mesh);

  test('is picked and culled where it is now, though its bounds were older than the target', () => {
    const mesh = makeMesh();
    expect([hits(mesh, -2.8), sees(mesh, -2.8)]).toEqual([0, false]);
    playTo(warpable(mesh.geometry), warps.pageTurn(), 1000);
    mesh.updateMatrixWorld();
    expect([sees(mesh, -2.8), hits(mesh, -2.8)]).toEqual([true, 2]);
    warpable(mesh.geometry).reset();
    expect([sees(mesh, 0.9), hits(mesh, 0.9)]).toEqual([true, 2]);
  });

  test('is so while its instances move, and after', () => {
    const [mesh, animator] = [makeMesh(), new Animator()];
    animator.play(instances(mesh), translate([0, 10, 0], { duration: 500 }));
    animator.play(warpable(mesh.geometry), warps.pageTurn());
    animator.advance(500);
    expect([hits(mesh, -2.8, 10.1), hits(mesh, 0.9, 10.1)]).toEqual([0, 0]);
    animator.advance(500);
    expect(hits(mesh, -2.8, 10.1)).toBe(2);
  });

  test('leaves other meshes, and one that has changed its geometry, their bounds', () => {
    const [other, changed] = [makeMesh(), makeMesh()];
    const target = warpable(changed.geometry);
    changed.updateMatrixWorld();
    changed.geometry = other.geometry;
    for (const mesh of [other, changed]) mesh.computeBoundingSphere();
    playTo(target, warps.pageTurn(), 1000);
    for (const mesh of [other, changed]) expect(mesh.boundingSphere.radius).toBeCloseTo(Math.SQRT2);
  });
});
