// A program is the flat tree of operations that one family plays on one target. The core splits what it is given
// here in two: the structure, which all motions like this one share, and a row of times and amounts.
import { acquireCurve, isLinear } from '../../curves/ease.js';
import { core } from '../../runtime/core.js';
import { type Handle, NO_HANDLE } from '../../runtime/handles.js';
import { allocated, heap, withBytes } from '../../runtime/memory.js';
import { timingCore } from '../core.js';
import { HeaderWord, NodeFlag, NodeWord } from '../generated.js';
import type { PerInstance } from '../motion/amounts.js';
import type { Operation } from '../motion/step.js';
import type { Span, SpreadOrigin } from './schedule.js';

/** An operation, or a group, which is followed by its subtree. */
interface ProgramNode {
  readonly span: Span;
  readonly operation: Operation | undefined;
  /** The index of its group, or -1; and the index after its subtree. */
  readonly parent: number;
  end: number;
  readonly paramCount: number;
  /** The channels that an operation which jumps leaves alone until it starts. */
  readonly deferred: number;
  /** As given to `add`. */
  readonly beside: number;
}

export class Program<Op extends Operation = Operation> {
  /** In the order in which they act. */
  readonly operations: Op[] = [];
  /** The amounts that differ by instance, in the order of their columns. */
  amounts: PerInstance[] | undefined = undefined;
  /** The channels that its operations change. */
  changes = 0;
  /** Those among them in which an operation that jumps holds its first state until it starts. */
  holds = 0;
  /** Some of its operations have `refit`. */
  private refits = false;
  private readonly nodes: ProgramNode[] = [];
  private groupIndexes: Map<Span, number> | undefined = undefined;
  private paramCount = 0;
  private columnCount = 0;
  /** The last copy in the core, which may be gone. */
  private handle: Handle<'Row'> = NO_HANDLE;

  /** `driven` are the channels that earlier programs of the same play change. */
  constructor(
    private readonly origin: SpreadOrigin,
    private readonly driven = 0,
  ) {}

  /** `beside` are the channels that earlier steps change in the other tier's program on the same instances. */
  add(span: Span, operation: Op, beside = 0): void {
    let paramCount = 0;
    for (const param of operation.params) {
      if (typeof param === 'number') {
        paramCount++;
      } else {
        (this.amounts ??= []).push(param);
        paramCount += param.width;
        this.columnCount += param.width;
      }
    }
    this.paramCount += paramCount;
    this.operations.push(operation);
    const { changes = 0, jumps, refit } = operation;
    const deferred = jumps ? changes & (this.driven | this.changes | beside) : 0;
    if (jumps) this.holds |= changes & ~deferred;
    if (refit) this.refits = true;
    this.changes |= changes;
    this.addNode(span, operation, paramCount, deferred, beside);
  }

  /** What it comes to in a play that has read its amounts, and whose earlier programs change `driven`. */
  fitted(this: Program, driven: number): Program {
    const differs = (operation: Operation) =>
      operation.refit && operation.refit().changes !== operation.changes;
    if (!(driven & this.holds) && !(this.refits && this.operations.some(differs))) return this;
    const fitted = new Program(this.origin, driven);
    for (const { span, operation, beside } of this.nodes) {
      if (operation) fitted.add(span, operation.refit?.() ?? operation, beside);
    }
    return fitted;
  }

  /** A new reference to its row in the core, which plays share while any of them lasts. */
  acquire(): Handle<'Row'> {
    if (this.handle && core().retainHandle(this.handle)) return this.handle;
    const { nodes } = this;
    const curves: Handle[] = [];
    try {
      for (const { span } of nodes)
        curves.push(span.curve && !isLinear(span.curve) ? acquireCurve(span.curve) : NO_HANDLE);
      const words = HeaderWord.Sizeof + nodes.length * NodeWord.Sizeof + this.paramCount + this.columnCount;
      return (this.handle = withBytes(8 * words, (address) => {
        this.encode(heap().f64, address >> 3, curves);
        return allocated(timingCore().newProgram(address));
      }));
    } finally {
      for (const curve of curves) if (curve) core().releaseHandle(curve);
    }
  }

  /** Appends a node, after the groups around it, and returns its index. */
  private addNode(
    span: Span,
    operation: Operation | undefined,
    paramCount = 0,
    deferred = 0,
    beside = 0,
  ): number {
    const { nodes } = this;
    const parent = span.parent ? this.indexOfGroup(span.parent) : -1;
    const end = nodes.length + 1;
    nodes.push({ span, operation, parent, end, paramCount, deferred, beside });
    for (let around = parent; around >= 0; around = nodes[around].parent) nodes[around].end = end;
    return end - 1;
  }

  private indexOfGroup(group: Span): number {
    const indexes = (this.groupIndexes ??= new Map<Span, number>());
    const index = indexes.get(group) ?? this.addNode(group, undefined);
    indexes.set(group, index);
    return index;
  }

  /** Writes a header, the nodes, their params, and for each column the index of the param that reads it. */
  private encode(words: Float64Array, at: number, curves: readonly Handle[]): void {
    const { nodes, origin } = this;
    words[at + HeaderWord.NodeCount] = nodes.length;
    words[at + HeaderWord.ParamCount] = this.paramCount;
    words[at + HeaderWord.ColumnCount] = this.columnCount;
    words[at + HeaderWord.SpreadIndex] = origin.parent ? this.indexOfGroup(origin.parent) + 1 : 0;
    words[at + HeaderWord.SpreadStart] = origin.start;
    at += HeaderWord.Sizeof;
    for (let index = 0; index < nodes.length; index++, at += NodeWord.Sizeof) {
      const { span, operation, parent, end, paramCount, deferred } = nodes[index];
      const { repeat, repeatDelay, yoyo, accumulate } = span.timing;
      words[at + NodeWord.Start] = span.parent === origin.parent ? span.start - origin.start : span.start;
      words[at + NodeWord.Duration] = span.duration;
      words[at + NodeWord.Gap] = repeatDelay;
      words[at + NodeWord.Total] = span.total;
      words[at + NodeWord.Repeat] = repeat;
      words[at + NodeWord.Natural] = span.natural;
      words[at + NodeWord.Curve] = curves[index];
      words[at + NodeWord.Kernel] = operation?.kernel?.id ?? 0;
      words[at + NodeWord.ParamCount] = paramCount;
      words[at + NodeWord.End] = end;
      words[at + NodeWord.Parent] = parent;
      words[at + NodeWord.Changes] = operation?.changes ?? 0;
      words[at + NodeWord.Reads] = operation?.reads ?? 0;
      words[at + NodeWord.Deferred] = deferred;
      words[at + NodeWord.KeysAt] = operation?.keysAt ?? 0;
      words[at + NodeWord.Flags] =
        (operation ? 0 : NodeFlag.Group) |
        (yoyo ? NodeFlag.Yoyo : 0) |
        (accumulate && repeat ? NodeFlag.Accumulate : 0) |
        (span.inverted ? NodeFlag.Inverted : 0) |
        (operation?.goal ? NodeFlag.Goal : 0) |
        (operation?.jumps ? NodeFlag.Jumps : 0) |
        (operation?.pinned ? NodeFlag.Pinned : 0);
    }
    this.encodeParams(words, at);
  }

  private encodeParams(words: Float64Array, first: number): void {
    let at = first;
    let columnAt = first + this.paramCount;
    for (const { name, params } of this.operations) {
      for (const param of params) {
        if (typeof param === 'number') {
          // The core marks a per-instance amount with a NaN, and would take this for one.
          if (Number.isNaN(param)) throw new RangeError(`${name}: its numbers are too large to work with`);
          words[at++] = param;
          continue;
        }
        for (let column = 0; column < param.width; column++) {
          words[columnAt++] = at - first;
          words[at++] = 0;
        }
      }
    }
  }
}
