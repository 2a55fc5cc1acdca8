// Finds what a KeyframeTrack's name stands for, as three.js's PropertyBinding does, and the builder that drives that.
import { type KeyframeTrack, type Object3D, PropertyBinding } from 'three';
import { moveTo, rotateTo, scaleTo } from '../pose/index.js';
import { isList, isObject, show } from '../runtime/checks.js';
import type { Motion } from '../timeline/extend.js';
import { valuesTo } from '../value/index.js';

export interface TrackBinding {
  readonly node: Object3D;
  readonly builder: (key: unknown, options?: object) => Motion;
  /** How many numbers make a key. */
  readonly size: number;
  toKey(numbers: number[]): unknown;
}

type Builder = TrackBinding['builder'];

function valueAt(node: unknown, path: readonly string[]): unknown {
  return path.reduce(
    (holder, key) =>
      isObject(holder) && key !== '__proto__' && key !== 'constructor' ? holder[key] : undefined,
    node,
  );
}

/** The node that a track drives, and the keys that lead from there to its property. */
function locate(root: Object3D, trackName: string): [Object3D, string[]] {
  const { nodeName, objectName, objectIndex, propertyName, propertyIndex } =
    PropertyBinding.parseTrackName(trackName);
  let node = PropertyBinding.findNode(root, nodeName) as Object3D | null | undefined;
  if (!node) throw new RangeError(`neither root nor anything beneath it is called ${show(nodeName)}`);
  let outer = [objectName, objectIndex];
  if (objectName === 'bones') {
    const bones = (valueAt(node, ['skeleton', 'bones']) ?? []) as Object3D[];
    node = bones.find(({ name }) => name === objectIndex) ?? bones[Number(objectIndex)];
    if (!node) throw new RangeError(`its node has no bone ${show(objectIndex)}`);
    outer = [];
  } else if (objectName === 'map' && !('map' in node)) {
    outer.unshift('material');
  }
  const named =
    propertyName === 'morphTargetInfluences' && valueAt(node, ['morphTargetDictionary', propertyIndex]);
  const index = typeof named === 'number' ? String(named) : propertyIndex;
  return [node, [...outer, propertyName, index].filter((key) => key !== undefined)];
}

/** The keys of the numbers in a value, in the order in which a track lists them. */
function partsOf(value: unknown): string[] {
  if (isList(value)) return Object.keys(value);
  if (!isObject(value) || value.isQuaternion) return [];
  return [...(value.isColor ? 'rgb' : 'xyzw')].filter((key) => typeof value[key] === 'number');
}

function bindValues(node: Object3D, path: string[]): TrackBinding {
  const value = valueAt(node, path);
  if (value === undefined) throw new RangeError(`its node has no ${path.join('.')}`);
  const nest = (goal: unknown) => path.reduceRight((inner, key) => ({ [key]: inner }), goal);
  const builder = valuesTo as Builder;
  if (typeof value === 'number') return { node, builder, size: 1, toKey: ([number]) => nest(number) };
  const parts = partsOf(value);
  if (!parts.length)
    throw new TypeError(
      `${path.join('.')} must be a number, a vector, a colour or a list, but is ${show(value)}`,
    );
  const toKey = (numbers: number[]) => nest(Object.fromEntries(parts.map((key, at) => [key, numbers[at]])));
  return { node, builder, size: parts.length, toKey };
}

export function bindTrack(root: Object3D, track: KeyframeTrack): TrackBinding {
  const kind = track.ValueTypeName;
  if (kind === 'bool' || kind === 'string')
    throw new TypeError('it holds no numbers; take it out of the clip, and use set(…) for it');
  const [node, path] = locate(root, track.name);
  const [property, axis] = path;
  const whole = (builder: unknown, size: number) => ({
    node,
    builder: builder as Builder,
    size,
    toKey: (numbers: number[]) => numbers,
  });
  if (property === 'quaternion' && !axis && kind === 'quaternion') return whole(rotateTo, 4);
  const builder = property === 'position' ? moveTo : property === 'scale' && scaleTo;
  if (!builder) return bindValues(node, path);
  return axis ? { ...whole(builder, 1), toKey: ([number]) => ({ [axis]: number }) } : whole(builder, 3);
}
