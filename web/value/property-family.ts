// Each property path is a family of its own, so that a goal covers only the earlier goals for that property.
import { finite, isObject, wrongType } from '../runtime/checks.js';
import {
  INSTANCES,
  type InstanceParts,
  type InstancesTarget,
  type Operation,
  type StepContext,
  type StepFamily,
  type Track,
  isInstances,
  suggestAdapter,
  unsuited,
} from '../timeline/extend.js';
import { Kind } from './generated.js';
import { outputAt } from './value-output.js';
import { type NumberParts, stopColorRivals } from './color-outputs.js';
import type { Holder } from './access.js';
import { displayObjectAmong, followUpFor } from './hosts.js';
import { PropertyOutput, leaveUnshielded, shieldNumbers } from './property-output.js';
import { type Lookup, lookupIn } from './swaps.js';
import { attachToMembers, countMembers, holdersOf } from './targets.js';

export interface PropertyOperation extends Operation {
  /** It blends, and so needs a number to start from. */
  readonly blends?: boolean;
  /** For one that assigns: the value that its param stands for. */
  readonly value?: unknown;
  /** Readies each output that it is about to drive. */
  equip?(output: PropertyOutput): void;
}

/** A track on its way to the properties at `path` in one of its members, which errors call `where`. */
interface Attachment {
  readonly track: Track;
  readonly operations: readonly PropertyOperation[];
  readonly path: readonly string[];
  readonly lookup: Lookup;
  readonly where: string;
  join(output: PropertyOutput): void;
}

function isWritable(holder: object | null, key: PropertyKey): boolean {
  const own = holder && Object.getOwnPropertyDescriptor(holder, key);
  return own ? !!(own.writable ?? own.set) : !holder || isWritable(Object.getPrototypeOf(holder), key);
}

const blends = (operation: PropertyOperation) => operation.blends;

/** `value` is what lies at the first `depth` keys of the path, and `holders` are what led there. */
export function attachToPath(
  attachment: Attachment,
  value: unknown,
  holders: Holder[] = [],
  depth = 0,
): void {
  const { track, operations, path, lookup } = attachment;
  // An index is quick only as a number.
  const key = `${+path[depth] >>> 0}` === path[depth] ? +path[depth] : path[depth];
  const name = (length: number) =>
    `${(operations.find(blends) ?? operations[0]).name}: ${path.slice(0, length).join('.')} of ${attachment.where}`;
  for (const holder of holdersOf(value, key) as Holder[]) {
    if (!isObject(holder)) throw wrongType(name(depth), 'an object', holder);
    if (!(key in holder))
      throw suggestAdapter(
        new TypeError(`${name(path.length)} does not exist`),
        'itemSize' in holder && holder,
      );
    holders[depth] = holder;
    if (depth + 1 < path.length) {
      attachToPath(attachment, lookup.read(holder, key), holders, depth + 1);
      continue;
    }
    const found = holder[key];
    if (!Number.isFinite(found) && operations.some(blends)) finite(found, name(path.length));
    if (!isWritable(holder, key)) throw new TypeError(`${name(path.length)} is read-only`);
    const output =
      outputAt<PropertyOutput>(holder, key) ?? new PropertyOutput(track.scheduler, holder, key, Kind.Number);
    if (depth) output.owner = holders[depth - 1];
    output.followUp ??= followUpFor(holders, path);
    output.reachThrough(displayObjectAmong(holders));
    for (const operation of operations) {
      output.define(operation.params[0] as number, operation.value);
      operation.equip?.(output);
    }
    attachment.join(output);
  }
}

function attachToInstances(track: Track, operations: readonly Operation[], key: string): void {
  const parts = (track.target as InstancesTarget<InstanceParts | NumberParts>)[INSTANCES];
  if (!('attachNumbers' in parts))
    throw unsuited(operations[0].name, parts, 'use attribute(bufferAttribute), or play on the object itself');
  leaveUnshielded(track);
  parts.attachNumbers(track, operations, key);
}

/** `ordered`: it is for values other than numbers, where the later play always wins. */
export function propertyFamily(path: readonly string[], context: StepContext, ordered = false): StepFamily {
  const lookup = lookupIn(context, path.slice(0, -1));
  return lookup.family(JSON.stringify([ordered, path]), () => ({
    ordered,
    count: countMembers,
    commit: stopColorRivals,
    aroundOnUpdate: shieldNumbers,
    attach(track, operations) {
      if (isInstances(track.target)) return attachToInstances(track, operations, path.join('.'));
      if (!operations.some(blends)) leaveUnshielded(track);
      attachToMembers(track, (member, where, join) =>
        attachToPath({ track, operations, path, lookup, where, join }, member),
      );
    },
  }));
}
