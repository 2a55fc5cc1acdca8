// Each key is lowered as its builder's own step would be, so that it means just what it would mean there. The
// operations of the first key are then played, each with a table of what its amount is at every key.
import { coreWith } from '../runtime/core.js';
import { keyframesPart } from '../runtime/parts.js';
import type { Operation, Param, Step, StepContext, StepType } from '../timeline/extend.js';
import type { KeyOptions } from './arguments.js';
import { TableWriter } from './table.js';

export type KeyframesStep = Step<unknown[], KeyOptions>;

/** How a tangent becomes numbers: as it is, as a multiple of the key 1, or as a key would. */
export type TangentKind = 'numbers' | 'multiple' | 'key';

/** A relative step makes no change in an axis that a key leaves out, but a goal would have nowhere to go there. */
const areAlike = (a: Operation, b: Operation) =>
  a.family === b.family &&
  a.kernel === b.kernel &&
  (!a.goal || a.changes === b.changes || !!(a.refit ?? b.refit));

/** The operations of a key, in the order of the first key's; nothing if they differ in more than their amounts. */
function inOrderOf(first: readonly Operation[], own: readonly Operation[]): readonly Operation[] | undefined {
  if (own.length !== first.length) return undefined;
  if (first.every((operation, index) => areAlike(operation, own[index]))) return own;
  const sorted = first.flatMap((operation) => own.find((other) => areAlike(operation, other)) ?? []);
  return sorted.length === first.length ? sorted : undefined;
}

function writeTables(
  { value: keys, options }: KeyframesStep,
  first: readonly Operation[],
  lowerKey: (key: unknown) => readonly Operation[],
  tangentKind: TangentKind,
): TableWriter[] {
  // A lone key is held from the start to the end.
  const keyCount = Math.max(keys.length, 2);
  const tables = first.map((operation) => new TableWriter(operation, keyCount, options));

  function add(lowered: readonly Operation[], list: string, index: number, factor?: number): void {
    const operations = inOrderOf(first, lowered);
    if (!operations) {
      throw new RangeError(`keyframes: ${list}[${index}] must name the same axes or properties as keys[0]`);
    }
    for (let at = 0; at < tables.length; at++) tables[at].addAmount(operations[at], factor);
  }

  for (let record = 0; record < keyCount; record++) {
    const index = Math.min(record, keys.length - 1);
    const time = options.times?.[index] ?? record / (keyCount - 1);
    for (const table of tables) table.params.push(time);
    add(index ? lowerKey(keys[index]) : first, 'keys', index);
    if (!options.tangents) continue;
    for (const tangent of options.tangents[index]) {
      if (tangentKind === 'key') add(lowerKey(tangent), 'tangents', index);
      else if (tangentKind === 'multiple') add(lowerKey(1), 'tangents', index, tangent as number);
      else for (const table of tables) table.addNumbers(tangent as number[]);
    }
  }
  for (const table of tables) table.addEases();
  return tables;
}

/** Which axes a function names is known only once a play has called it. */
function refitted(first: Operation, table: TableWriter): Operation {
  const fitted = first.refit?.() ?? first;
  if (table.samples.some((key) => (key.refit?.() ?? key).changes !== fitted.changes))
    throw new RangeError('keyframes: all keys and tangents must name the same axes, for every instance');
  return withTable(fitted, table.paramsFor(fitted), table);
}

function withTable(operation: Operation, params: readonly Param[], table: TableWriter): Operation {
  const { goal } = operation;
  const changes = goal ? operation.changes : table.changes;
  return {
    ...operation,
    name: 'keyframes',
    params,
    keysAt: table.keysAt,
    changes,
    jumps: goal,
    refit: undefined,
  };
}

export function lowerKeyframes(
  step: KeyframesStep,
  context: StepContext,
  type: StepType,
  tangentKind: TangentKind,
): Operation[] {
  coreWith(keyframesPart);
  const lowerKey = (value: unknown) => type.lower({ type, value, options: step.options }, context);
  const first = lowerKey(step.value[0]);
  if (first.some(({ kernel }) => kernel && !kernel.keyed))
    throw new TypeError(`keyframes: with these options, ${type.name} cannot pass through keys`);
  return writeTables(step, first, lowerKey, tangentKind).map((table, index) => {
    const operation = withTable(first[index], table.params, table);
    const refits = operation.goal && table.samples.some(({ refit }) => refit);
    return refits ? { ...operation, refit: () => refitted(first[index], table) } : operation;
  });
}
