// Finds the colours and values that are being played on a target, through whichever object a play reached them.
import { isObject } from '../runtime/checks.js';
import { BLOCK_LANES, type Output, type Scheduler } from '../timeline/extend.js';
import { tracksOn } from '../timeline/output/drivers.js';
import type { Holder } from '../value/access.js';
import { ValueBlockOutput } from '../value/block-output.js';
import { materialsBeneath } from '../value/materials.js';
import { PropertyOutput } from '../value/property-output.js';
import { UNSWAPPED } from '../value/swaps.js';
import { ValueOutput, outputsIn } from '../value/value-output.js';
import { explainValueCore } from './core.js';
import type { Source } from './source.js';

/** Enough for `material.0.uniforms.tint.value`. */
const DEEPEST_PATH = 5;

function valueOf(output: ValueOutput, numbers: number[]): unknown {
  if (output instanceof PropertyOutput) return output.decode(numbers[0]);
  return output instanceof ValueBlockOutput && output.width === 1 ? numbers[0] : numbers.slice(0, 3);
}

function sourceOf(output: ValueOutput, name: string, lane = 0): Source {
  return {
    output,
    report: (count, address) => explainValueCore().explainValue(output.stack, count, lane, address),
    namesOf: (channels) => (channels ? [name] : []),
    stateOf: (numbers) => ({
      [name]: valueOf(output, numbers),
    }),
  };
}

/** The objects that are parts of a target, by their shortest paths. No getter is called, and no other scene node entered. */
function partsOf(target: object): Map<object, string[]> {
  const paths = new Map<object, string[]>([[target, []]]);
  for (const [holder, path] of paths) {
    const holdsNumbers =
      ArrayBuffer.isView(holder) || (Array.isArray(holder) && typeof holder[0] === 'number');
    if (holdsNumbers || path.length === DEEPEST_PATH) continue;
    for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
      if (isObject(value) && !paths.has(value) && !('parent' in value)) paths.set(value, [...path, key]);
    }
  }
  materialsBeneath(target as Holder, UNSWAPPED).forEach((material, index) => {
    const name = (material.name as string | undefined) || `materials.${index}`;
    for (const [part, path] of paths.has(material) ? [] : partsOf(material))
      if (!paths.has(part)) paths.set(part, [name, ...path]);
  });
  return paths;
}

export function valueSources(target: object, scheduler: Scheduler): Source[] {
  const paths = new Map<ValueOutput, string[]>();
  for (const [holder, path] of partsOf(target))
    for (const output of outputsIn(holder)) paths.set(output, path);
  // What its own plays have reached through a getter has no known path.
  for (const { members, outputs } of tracksOn([target], scheduler)) {
    for (const output of members.length === 1 ? outputs : [])
      if (output instanceof ValueOutput && !paths.has(output)) paths.set(output, []);
  }
  const taken = new Set<string>();
  return Array.from(paths, ([output, path]) => {
    const whole = output.key === undefined ? path.join('.') : [...path, output.key].join('.');
    const plain = whole === '' || whole === 'material.color' ? 'color' : whole;
    let name = plain;
    for (let copy = 2; taken.has(name); copy++) name = `${plain} ${copy}`;
    taken.add(name);
    return sourceOf(output, name);
  });
}

/** Of one instance's colour or number, if `output` holds those. */
export function fieldSources(output: Output, index: number): Source[] {
  if (!(output instanceof ValueBlockOutput) || output.key !== Math.floor(index / BLOCK_LANES)) return [];
  return [sourceOf(output, output.name, index % BLOCK_LANES)];
}
