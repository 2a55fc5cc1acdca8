// Each property path is a family of its own, so that a goal covers only the earlier goals for that property.
import { finite, isObject, wrongType } from '../runtime/checks.js';
import type { Operation, StepFamily } from '../timeline/extend.js';
import { Kind } from './generated.js';
import { outputAt } from './value-output.js';
import { stopColorRivals } from './color-outputs.js';
import type { Holder } from './access.js';
import { PropertyOutput } from './property-output.js';
import { attachToMembers, countMembers, holdersOf } from './targets.js';

export interface PropertyOperation extends Operation {
  /** It blends, and so needs a number to start from. */
  readonly blends?: boolean;
  /** For one that assigns: the value that its param stands for. */
  readonly value?: unknown;
}

/** Paths may come from data, so the cache is bounded. Steps that miss it play as separate tracks. */
const MOST_FAMILIES = 100_000;
const families = /* @__PURE__ */ new Map<string, StepFamily>();

function isWritable(holder: object | null, key: PropertyKey): boolean {
  const own = holder && Object.getOwnPropertyDescriptor(holder, key);
  return own ? !!(own.writable ?? own.set) : !holder || isWritable(Object.getPrototypeOf(holder), key);
}

/** `ordered`: it is for values other than numbers, where the later play always wins. */
export function propertyFamily(path: readonly string[], ordered = false): StepFamily {
  const id = JSON.stringify([ordered, path]);
  const family: StepFamily = families.get(id) ?? {
    ordered,
    count: countMembers,
    commit: stopColorRivals,
    attach(track, operations: readonly PropertyOperation[]) {
      const mixing = operations.find(({ blends }) => blends);
      function findOutputs(
        value: unknown,
        where: string,
        join: (output: PropertyOutput) => void,
        depth = 0,
      ): void {
        // An index is quick only as a number.
        const key = `${+path[depth] >>> 0}` === path[depth] ? +path[depth] : path[depth];
        const name = (length: number) =>
          `${(mixing ?? operations[0]).name}: ${path.slice(0, length).join('.')} of ${where}`;
        for (const holder of holdersOf(value, key) as Holder[]) {
          if (!isObject(holder)) throw wrongType(name(depth), 'an object', holder);
          if (!(key in holder)) throw new TypeError(`${name(path.length)} does not exist`);
          const found = holder[key];
          if (depth + 1 < path.length) {
            findOutputs(found, where, join, depth + 1);
            continue;
          }
          if (mixing && !Number.isFinite(found)) finite(found, name(path.length));
          if (!isWritable(holder, key)) throw new TypeError(`${name(path.length)} is read-only`);
          const output =
            outputAt<PropertyOutput>(holder, key) ??
            new PropertyOutput(track.scheduler, holder, key, Kind.Number);
          for (const { params, value } of operations) output.define(params[0] as number, value);
          join(output);
        }
      }
      attachToMembers(track, findOutputs);
    },
  };
  if (families.size > MOST_FAMILIES) families.clear();
  families.set(id, family);
  return family;
}
