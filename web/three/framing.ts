import { Box3, Matrix4, type Object3D, type PerspectiveCamera, Vector3 } from 'three';
import { finite, isObject, options, outOfRange, wrongType } from '../runtime/checks.js';
import { readComponents } from '../timeline/extend.js';

/** The options of `framing`. */
export interface FramingOptions {
  /** The margin round the subject, as a share of its size in the view: 0 by default. */
  padding?: number;
  /** From the subject toward the eye, in world space. By default the camera goes on facing as it does. */
  direction?: readonly number[] | { readonly x: number; readonly y: number; readonly z: number };
}

/** Two points in world space. */
export interface Framing {
  /** Where the camera must be. */
  readonly eye: Vector3;
  /** What it must look at. */
  readonly focus: Vector3;
}

function boundsOf(subject: Object3D | Box3): Box3 {
  if (!isObject(subject) || !(subject.isBox3 || subject.isObject3D))
    throw wrongType('framing: subject', 'an Object3D or a Box3', subject);
  if (!subject.isBox3) (subject as Object3D).updateWorldMatrix(true, true);
  const box = subject.isBox3 ? (subject as Box3) : new Box3().setFromObject(subject as Object3D);
  if (box.isEmpty() || !Number.isFinite(box.min.distanceTo(box.max)))
    throw new RangeError('framing: subject has empty or endless bounds; give it geometry, or pass a Box3');
  return box;
}

function directionOf(given: unknown): Vector3 {
  const numbers: number[] = [];
  readComponents(given, 'framing: direction', 'xyz', numbers);
  const direction = new Vector3().fromArray(numbers);
  if (!direction.length()) throw outOfRange('framing: direction', 'longer than zero', given);
  return direction.normalize();
}

/**
 * Where a camera must be, and what it must look at, for the bounding box of `subject` to fill its view. The box stays
 * beyond the near plane. Nothing is changed.
 */
export function framing(
  camera: PerspectiveCamera,
  subject: Object3D | Box3,
  settings?: FramingOptions,
): Framing {
  if (!isObject(camera) || !camera.isPerspectiveCamera)
    throw wrongType('framing: camera', 'a PerspectiveCamera', camera);
  const { padding = 0, direction } = options(settings, 'framing', ['padding', 'direction']);
  finite(padding, 'framing: padding', 0);
  const box = boundsOf(subject);
  const back =
    direction === undefined ? camera.getWorldDirection(new Vector3()).negate() : directionOf(direction);
  const toView = new Matrix4().lookAt(back, new Vector3(), camera.up).transpose();
  // How far the padded view reaches up and sideways, at a distance of 1.
  const height = Math.tan((camera.getEffectiveFOV() * Math.PI) / 360) / (1 + padding);
  const width = height * camera.aspect;
  const half = box.getSize(new Vector3()).multiplyScalar(0.5);
  let distance = 0;
  for (let corner = 0; corner < 8; corner++) {
    const signs = new Vector3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
    const { x, y, z } = signs.multiply(half).applyMatrix4(toView);
    distance = Math.max(distance, z + Math.max(Math.abs(x) / width, Math.abs(y) / height, camera.near));
  }
  const focus = box.getCenter(new Vector3());
  return { eye: focus.clone().addScaledVector(back, distance), focus };
}
