// How a target of many instances, such as `instances(mesh)`, shows its arrays to the families that write them.
import { isObject } from '../../runtime/checks.js';
import type { Offload } from './offload.js';

export const INSTANCES = /* @__PURE__ */ Symbol('instances');

/** Whoever owns some of the instances' numbers, and wants to hear of each write. */
export interface InstanceOwner {
  /** The instances from `first` up to `end` hold all that has just been written. */
  written(first: number, end: number): void;
  /** False for a hole among the instances, which a new play leaves alone. */
  readonly isUsed?: (index: number) => boolean;
  /** Set while the GPU may compute these numbers. */
  offload?: Offload | undefined;
}

export interface BoundsOwner extends InstanceOwner {
  /** `box` (least x, y, z; most x, y, z) holds the `count` instances just written, and is only lent. */
  moved(box: Float64Array, count: number): void;
}

export interface InstanceMatrices extends BoundsOwner {
  /** It may be another one, of another length, at any write. */
  readonly array: Float32Array;
  /** Of a sphere about the origin that holds one instance before it is scaled. */
  readonly radius: number;
}

/** An instance's numbers begin at `offset + stride * index`. */
export interface Layout {
  readonly array: Float32Array;
  readonly stride: number;
  readonly offset: number;
}

/** A few numbers of each instance, which may lie among others. */
export interface InstanceField extends InstanceOwner {
  /** The same object for as long as the numbers stay where they are. They may move at any write. */
  readonly layout: Layout;
  /** The other fields that hold some of the same numbers. */
  readonly overlaps?: readonly InstanceField[];
}

/** Each function is called once a play. It makes what is missing, or throws. */
export interface InstanceParts {
  /** What errors call the target. */
  readonly name: string;
  /** The object in whose space the instances are. */
  readonly mesh?: object;
  readonly matrices?: InstanceMatrices;
  /** For instances that have nothing more of a pose. */
  positions?(): InstanceField;
  /** Linear red, green and blue. */
  colors(): InstanceField;
  opacities?(): InstanceField;
}

export interface InstancesTarget<Parts = InstanceParts> {
  /** The number of instances that a play drives. */
  readonly count: number;
  /** @internal */
  readonly [INSTANCES]: Parts;
}

export function isInstances(target: unknown): target is InstancesTarget {
  return isObject(target) && INSTANCES in target;
}

/** For a step that this kind of target does not take. */
export function unsuited(stepName: string, { name }: InstanceParts, remedy: string): TypeError {
  return new TypeError(`${stepName} cannot play on ${name}; ${remedy}`);
}

/** The adapter that makes a target of the many things in an object of three.js. */
function adapterFor(value: Record<string, unknown>): string | undefined {
  if (value.isBufferAttribute || value.isInterleavedBufferAttribute) return 'attribute(bufferAttribute)';
  if (value.isInstancedMesh || value.isBatchedMesh) return 'instances(mesh)';
  return value.isPoints || value.isBufferGeometry ? 'points(cloud)' : undefined;
}

/** What to play on, for each of the many things in an object of three.js or PixiJS. */
export function targetWithin(value: unknown): string | undefined {
  if (!isObject(value)) return undefined;
  if (value.particleChildren) return 'its particleChildren';
  const adapter = adapterFor(value);
  const where = value.isBufferGeometry ? ', where cloud is the object that has the geometry' : '';
  return adapter && `${adapter} from tweenwarp/three${where}`;
}

/** What was probably meant by a React ref, a loaded glTF file or a sprite group. */
function targetBehind(value: unknown): string | undefined {
  if (!isObject(value)) return undefined;
  if ('current' in value) return 'the ref’s current, once it is mounted';
  if (value.scene && value.animations) return 'its scene';
  return value.setLayer ? 'the view or mesh that shows it' : undefined;
}

/** Adds to an error about `value` the adapter or the object to use for it, if there is one. */
export function suggestAdapter(error: TypeError, value: unknown): TypeError {
  const target = targetWithin(value) ?? targetBehind(value);
  return target ? new TypeError(`${error.message}; use ${target}`) : error;
}
