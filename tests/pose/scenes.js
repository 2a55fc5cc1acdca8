// Random scene graphs, and what three.js says of them.
import { Group, Object3D, Quaternion, Vector3 } from 'three';
import { expectClose } from '../support/poses.js';

// PixiJS reads it at import.
globalThis.navigator ??= { userAgent: '' };
export const pixi = await import('pixi.js');

export const pointIn = (random, reach = 5) =>
  new Vector3(...[0, 0, 0].map(() => random.between(-reach, reach)));

/** Puts `object` somewhere under two moved, turned and scaled parents. */
export function nested(random, object = new Object3D(), { uneven = false } = {}) {
  const [inner, outer] = [new Group(), new Group()];
  outer.add(inner.add(object));
  for (const node of [object, inner, outer]) {
    node.position.copy(pointIn(random));
    node.rotation.setFromVector3(pointIn(random, 3));
    if (node !== object) node.scale.setScalar(random.between(0.5, 2));
    if (node !== object && uneven) node.scale.y *= 1.5;
  }
  return object;
}

export const worldPosition = (object) => object.getWorldPosition(new Vector3());

/** The quaternion that `object.lookAt` would give. */
export function aimOf(object, subject) {
  const twin = object.clone(false);
  object.parent?.add(twin);
  twin.lookAt(subject.isObject3D ? worldPosition(subject) : new Vector3(...subject));
  twin.removeFromParent();
  return twin.quaternion.clone().normalize();
}

export function expectTurn(actual, expected, tolerance = 1e-9) {
  const sign = actual.dot(expected) < 0 ? -1 : 1;
  expectClose(
    actual.toArray().map((part) => part * sign),
    expected.toArray(),
    tolerance,
  );
}

export const expectFacing = (object, subject) => expectTurn(object.quaternion, aimOf(object, subject));

export const turnOf = (matrix) => new Quaternion().setFromRotationMatrix(matrix);
