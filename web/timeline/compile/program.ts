// Writes the flat data that cpp/timing/program.cpp reads.
import { type Curve, acquireCurve, isLinear } from '../../curves/ease.js';
import { core } from '../../runtime/core.js';
import type { Handle } from '../../runtime/handles.js';
import { allocated, withDoubles } from '../../runtime/memory.js';
import type { TargetScope } from './target-scope.js';
import type { Scheduled } from './schedule.js';
import type { PerInstance, Step } from '../motion/step.js';
import { timingCore } from '../core.js';

const HEADER_WORDS = 5;
const NODE_WORDS = 14;
const enum Word {
  Curve = 6,
  End = 9,
  Parent = 10,
}
const enum Flag {
  Group = 1,
  Yoyo = 2,
  Accumulate = 4,
  Absolute = 8,
}

/** As `kernelId` in cpp/timing/kernel.hpp. */
function kernelId(name: Step['kernel'] = ''): number {
  if (typeof name !== 'string') return name.id;
  let id = 0;
  for (let index = 0; index < name.length; index++) id = (id * 31 + name.charCodeAt(index)) & 0xffffff;
  return id;
}

/** A marker has only its place, and takes no time. */
type Placed = Partial<Scheduled> & Pick<Scheduled, 'start'>;
export type Entry<S extends Step = Step> = readonly [node: Placed, step: S];

export class Program<S extends Step = Step> {
  /** Its steps, in order. */
  readonly steps: S[];
  readonly amounts: PerInstance[] = [];
  private readonly words: number[];
  /** By the index of their nodes. */
  private readonly eases: (Curve | undefined)[];
  private handle: Handle = 0;

  constructor(entries: readonly Entry<S>[], scope: TargetScope) {
    const nodes: number[] = [];
    const params: number[] = [];
    const columnReaders: number[] = [];
    const eases: (Curve | undefined)[] = [];
    const groups = new Map<Scheduled | undefined, number>();

    /** Appends a step, or a group, after the groups around it. Returns its index. */
    const add = (node: Placed, step?: Step): number => {
      const { group, start, motion, ease, duration = 0, natural = 0, total = 0 } = node;
      const { repeatDelay = 0, repeat = 0, yoyo, accumulate } = motion?.timing ?? {};
      if (group && !groups.has(group)) groups.set(group, add(group));
      const index = eases.push(ease && isLinear(ease) ? undefined : ease) - 1;
      const firstParam = params.length;
      for (const param of step?.params ?? []) {
        if (typeof param === 'number') {
          // The core would take a NaN for a column of per-instance amounts.
          if (Number.isNaN(param))
            throw new RangeError(`${step?.name}: its numbers are too large to work with`);
          params.push(param);
          continue;
        }
        this.amounts.push(param);
        for (let column = 0; column < param.width; column++) columnReaders.push(params.push(0) - 1);
      }
      const flags =
        (step ? 0 : Flag.Group) |
        (yoyo ? Flag.Yoyo : 0) |
        (accumulate && repeat ? Flag.Accumulate : 0) |
        (step?.absolute ? Flag.Absolute : 0);
      // prettier-ignore
      nodes.push(
        group === scope.group ? start - scope.start : start, duration, repeatDelay, total, repeat, natural,
        0, kernelId(step?.kernel), params.length - firstParam, 0, groups.get(group) ?? -1,
        step?.changes ?? 0, step?.reads ?? 0, flags,
      );
      for (let around = index; around >= 0; around = nodes[around * NODE_WORDS + Word.Parent])
        nodes[around * NODE_WORDS + Word.End] = index + 1;
      return index;
    };

    this.steps = entries.map(([node, step]) => (add(node, step), step));
    // These copies are kept for as long as it plays, and unlike arrays that have grown they have no room to spare.
    this.eases = eases.slice();
    const spreadIndex = (groups.get(scope.group) ?? -1) + 1;
    const header = [eases.length, params.length, columnReaders.length, spreadIndex, scope.start];
    this.words = header.concat(nodes, params, columnReaders);
  }

  /** A new reference to the program in the core, which plays share while any of them lasts. */
  acquire(): Handle {
    if (this.handle && core().retainHandle(this.handle)) return this.handle;
    const { words } = this;
    const curves: Handle[] = [];
    try {
      this.eases.forEach((ease, index) => {
        if (ease) curves.push((words[HEADER_WORDS + index * NODE_WORDS + Word.Curve] = acquireCurve(ease)));
      });
      return (this.handle = allocated(withDoubles(words, timingCore().newProgram)));
    } finally {
      for (const curve of curves) core().releaseHandle(curve);
    }
  }
}
