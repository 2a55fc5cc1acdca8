// Reading and writing an object's pose as the 16 doubles of a State: position, quaternion, scale and shear. Most objects take
// the quick way; those with a matrix of their own, with shear, or in 2D need state kept between frames.
import { isObject } from '../runtime/checks.js';
import { type Address, heap } from '../runtime/memory.js';
import { poseCore } from './core.js';
import { Channel, SlotFlag, StateField } from './generated.js';
import type { Point, SpatialObject } from './spatial-object.js';
import { setQuaternion } from './three-rotation.js';

export type { SpatialObject };

interface DisplayObject {
  readonly position: Omit<Point, 'z'>;
  rotation: number;
  readonly scale: Omit<Point, 'z'>;
}

/** A PixiJS particle, which holds its numbers itself. */
interface Particle extends Omit<Point, 'z'> {
  rotation: number;
  scaleX: number;
  scaleY: number;
}

type FlatObject = DisplayObject | Particle;

export function isSpatialObject(value: unknown): value is SpatialObject {
  return isObject(value) && isObject(value.quaternion) && isObject(value.position) && isObject(value.scale);
}

const PARTICLE_KEYS = ['x', 'y', 'scaleX', 'scaleY'];

export function isFlatObject(value: unknown): value is FlatObject {
  if (!isObject(value) || value.quaternion || typeof value.rotation !== 'number') return false;
  // A destroyed container has a null position, and accessors that throw.
  if (value.position !== undefined) return isObject(value.position) && isObject(value.scale);
  for (const key of PARTICLE_KEYS) if (typeof value[key] !== 'number') return false;
  return true;
}

/** A particle's scale as a point. */
class ParticleScale {
  constructor(private readonly particle: Particle) {}

  get x(): number {
    return this.particle.scaleX;
  }

  set x(x: number) {
    this.particle.scaleX = x;
  }

  get y(): number {
    return this.particle.scaleY;
  }

  set y(y: number) {
    this.particle.scaleY = y;
  }
}

export function readParts(
  { position, quaternion, scale }: SpatialObject,
  pose: Float64Array,
  at: number,
): void {
  pose[at + StateField.Position] = position.x;
  pose[at + StateField.Position + 1] = position.y;
  pose[at + StateField.Position + 2] = position.z;
  pose[at + StateField.Orientation] = quaternion.x;
  pose[at + StateField.Orientation + 1] = quaternion.y;
  pose[at + StateField.Orientation + 2] = quaternion.z;
  pose[at + StateField.Orientation + 3] = quaternion.w;
  pose[at + StateField.Scale] = scale.x;
  pose[at + StateField.Scale + 1] = scale.y;
  pose[at + StateField.Scale + 2] = scale.z;
}

function writePoint(point: Point, pose: Float64Array, at: number): void {
  point.x = pose[at];
  point.y = pose[at + 1];
  point.z = pose[at + 2];
}

export function writeParts(object: SpatialObject, pose: Float64Array, at: number, channels: number): void {
  if (channels & Channel.Position) writePoint(object.position, pose, at + StateField.Position);
  if (channels & Channel.Scale) writePoint(object.scale, pose, at + StateField.Scale);
  if (!(channels & Channel.Orientation)) return;
  const { quaternion } = object;
  if (quaternion.set) {
    setQuaternion(object, pose, at + StateField.Orientation);
  } else {
    writePoint(quaternion, pose, at + StateField.Orientation);
    quaternion.w = pose[at + StateField.Orientation + 3];
  }
}

/** The slower way, for one object. */
export interface ObjectIo {
  /** All 16 numbers, as the object now has them; it is only lent. */
  read(): Float64Array;
  /** `pose` has all 16 numbers, of which `flags` names the channels that have changed. */
  write(pose: Float64Array, at: number, flags: number): void;
}

function keep(kept: Float64Array, numbers: ArrayLike<number>, at: number): void {
  for (let index = 0; index < 16; index++) kept[index] = numbers[at + index];
}

class FlatIo implements ObjectIo {
  /** What the object cannot hold (z, and turns out of the plane) stays here. */
  private readonly pose = new Float64Array(StateField.Sizeof);
  private angle = NaN;
  /** What has the position and the scale. */
  private readonly parts: Omit<DisplayObject, 'rotation'>;

  constructor(private readonly object: FlatObject) {
    this.pose[StateField.Scale + 2] = 1;
    const particle = isObject((object as DisplayObject).position) ? undefined : (object as Particle);
    this.parts = particle
      ? { position: particle, scale: new ParticleScale(particle) }
      : (object as DisplayObject);
  }

  read(): Float64Array {
    const { pose } = this;
    const { position, scale } = this.parts;
    const { rotation } = this.object;
    pose[StateField.Position] = position.x;
    pose[StateField.Position + 1] = position.y;
    pose[StateField.Scale] = scale.x;
    pose[StateField.Scale + 1] = scale.y;
    if (rotation !== this.angle) {
      pose[StateField.Orientation] = pose[StateField.Orientation + 1] = 0;
      pose[StateField.Orientation + 2] = Math.sin(rotation / 2);
      pose[StateField.Orientation + 3] = Math.cos(rotation / 2);
      // The count of turns follows too, for the plays that go on from the angle as it was, or from this one.
      const turns = (rotation - this.angle) / (2 * Math.PI);
      if (Number.isFinite(turns)) pose[StateField.Shear] += turns;
      this.angle = rotation;
    }
    return pose;
  }

  write(computed: Float64Array, at: number, flags: number): void {
    const { object, pose } = this;
    const { position, scale } = this.parts;
    // The first entry of the shear counts turns; see cpp/pose/steps/count_turns.hpp.
    const expected = this.angle + 2 * Math.PI * (computed[at + StateField.Shear] - pose[StateField.Shear]);
    keep(pose, computed, at);
    if (flags & Channel.Position) {
      position.x = pose[StateField.Position];
      position.y = pose[StateField.Position + 1];
    }
    if (flags & Channel.Scale) {
      scale.x = pose[StateField.Scale];
      scale.y = pose[StateField.Scale + 1];
    }
    if (flags & (Channel.Orientation | Channel.Shear)) {
      // A quaternion tells the angle only up to two whole turns.
      const angle = 2 * Math.atan2(pose[StateField.Orientation + 2], pose[StateField.Orientation + 3]);
      object.rotation = angle + 4 * Math.PI * (Math.round((expected - angle) / (4 * Math.PI)) || 0);
      this.angle = object.rotation;
    }
  }
}

class MatrixIo implements ObjectIo {
  private readonly pose = new Float64Array(StateField.Sizeof);
  /** The matrix that `pose` stands for. */
  private readonly matrix = new Float64Array(16).fill(NaN);
  /** It was the shear, not the user, that turned matrixAutoUpdate off, so the object's parts still count. */
  private turnedOff = false;

  constructor(private readonly object: SpatialObject) {}

  read(): Float64Array {
    const { object, pose, matrix } = this;
    const elements = object.matrixAutoUpdate === false && object.matrix?.elements;
    let changed = false;
    for (let index = 0; elements && index < 16; index++) changed ||= elements[index] !== matrix[index];
    if (!elements) {
      this.turnedOff = false;
      matrix[0] = NaN;
      pose.fill(0, StateField.Shear);
    } else if (changed) {
      keep(matrix, elements, 0);
      if (!convert(matrix, pose, poseCore().matrixToState)) pose.fill(NaN);
      else if (this.turnedOff) {
        addPivotShift(object, matrix, -1, pose, 0);
        writeParts(object, pose, 0, Channel.Position | Channel.Orientation | Channel.Scale);
      }
    }
    if (!elements || this.turnedOff) readParts(object, pose, 0);
    return pose;
  }

  write(computed: Float64Array, at: number, flags: number): void {
    const { object, pose, matrix } = this;
    const partsCount = this.turnedOff || object.matrixAutoUpdate !== false || !object.matrix;
    keep(pose, computed, at);
    if (partsCount) writeParts(object, pose, 0, flags);
    if (!object.matrix) return;
    convert(pose, matrix, poseCore().stateToMatrix);
    if (partsCount) addPivotShift(object, matrix, 1, matrix, 12);
    for (let index = 0; index < 16; index++) object.matrix.elements[index] = matrix[index];
    object.matrixWorldNeedsUpdate = true;
    if (partsCount) object.matrixAutoUpdate = !(this.turnedOff = !!(flags & SlotFlag.HasShear));
  }
}

/**
 * three.js shifts a matrix so that it takes the object's `pivot` to `position + pivot`. Where `updateMatrix` knows
 * no pivot, as in its older versions, a property of that name is the user's own.
 */
function addPivotShift(
  { pivot, updateMatrix }: SpatialObject,
  matrix: Float64Array,
  sign: number,
  point: Float64Array,
  at: number,
): void {
  if (!pivot || !/pivot/.test(String(updateMatrix))) return;
  const { x, y, z } = pivot;
  for (let axis = 0; axis < 3; axis++) {
    const own = axis === 0 ? x : axis === 1 ? y : z;
    point[at + axis] += sign * (own - matrix[axis] * x - matrix[axis + 4] * y - matrix[axis + 8] * z);
  }
}

function convert<T>(from: Float64Array, to: Float64Array, inPlace: (address: Address) => T): T {
  const { f64, scratch } = heap();
  f64.set(from, scratch >> 3);
  const result = inPlace(scratch);
  keep(to, f64, scratch >> 3);
  return result;
}

/** Kept between plays: a matrix alone would forget the orientation at scale 0, and who turned its updates off. */
const ioByObject = /* @__PURE__ */ new WeakMap<object, ObjectIo>();

export function ioFor(object: object): ObjectIo {
  let io = ioByObject.get(object);
  if (!io)
    ioByObject.set(
      object,
      (io = isFlatObject(object) ? new FlatIo(object) : new MatrixIo(object as SpatialObject)),
    );
  return io;
}
