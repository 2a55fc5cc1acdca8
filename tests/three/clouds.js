import * as THREE from 'three';

export const startOf = (index) => [index % 7, (index % 5) - 2, index / 50];
export const flat = (count, numbersOf) =>
  Float32Array.from(Array.from({ length: count }, (_, n) => numbersOf(n)).flat());

export function cloudOf(count) {
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute('position', new THREE.BufferAttribute(flat(count, startOf), 3));
  return new THREE.Points(geometry);
}

/** Boxes of sides 1 and 4 in turn, at `startOf`. */
export function batchOf(count, room = count + 10) {
  const mesh = new THREE.BatchedMesh(room, 100, 200, new THREE.MeshBasicMaterial());
  const shapes = [1, 4].map((side) => mesh.addGeometry(new THREE.BoxGeometry(side, side, side)));
  for (let id = 0; id < count; id++)
    mesh.setMatrixAt(mesh.addInstance(shapes[id % 2]), new THREE.Matrix4().makeTranslation(...startOf(id)));
  return mesh;
}

export function expectNear(actual, expected, tolerance = 2e-4) {
  expect(actual.length).toBe(expected.length);
  const at = Array.from(actual).findIndex(
    (number, index) => !(Math.abs(number - expected[index]) <= tolerance),
  );
  if (at >= 0) expect({ at, number: actual[at] }).toEqual({ at, number: expected[at] });
}
