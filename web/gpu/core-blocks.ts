// The core's side of an array whose blocks may be on the GPU: matrices, or colours.
import { matrixOutputOf } from '../pose/matrix-output.js';
import { type MatrixStack, MatrixWriter } from '../pose/matrix-writer.js';
import type { Handle } from '../runtime/handles.js';
import type { InstanceField, InstanceMatrices, Output } from '../timeline/extend.js';
import type { ValueBlockOutput } from '../value/block-output.js';
import { outputAt, outputsIn } from '../value/value-output.js';
import { BlockKind } from './generated.js';
import { colorWriter } from './glsl/colors.js';
import { poseWriter } from './glsl/poses.js';
import type { StateWriter } from './glsl/source.js';

export interface CoreBlocks {
  readonly kind: BlockKind;
  readonly writer: StateWriter;
  /** Those that have stacks. */
  indexes(): number[];
  outputOf(block: number): Output;
  stackOf(block: number): Handle<'Stack'> | undefined;
  /** Has the core bring these blocks of the array up to date, and flags no upload. True if any has changed. */
  evaluate(blocks: readonly number[]): boolean;
}

type MatrixOutput = NonNullable<ReturnType<typeof matrixOutputOf>>;

export class MatrixBlocks implements CoreBlocks {
  readonly kind = BlockKind.Poses;
  readonly writer = poseWriter;
  private readonly matrices: MatrixWriter;
  private readonly list = { indexes: [] as number[], handles: [] as MatrixStack[] };

  /** `bounded` is given a box whenever the core has written the first `count` instances together. */
  constructor(
    private readonly owner: InstanceMatrices,
    bounded?: (box: Float64Array, count: number) => void,
  ) {
    let written = 0;
    this.matrices = new MatrixWriter(owner.array);
    this.matrices.owner = {
      array: owner.array,
      get radius() {
        return owner.radius;
      },
      written: (_first, end) => (written = end),
      moved: (box, count) => count === written && bounded?.(box, count),
    };
  }

  indexes(): number[] {
    return (this.outputOf() as MatrixOutput | undefined)?.blockIndexes() ?? [];
  }

  outputOf(): MatrixOutput {
    return matrixOutputOf(this.owner.array, this.owner) as MatrixOutput;
  }

  stackOf(block: number): MatrixStack | undefined {
    return (this.outputOf() as MatrixOutput | undefined)?.stackAt(block);
  }

  evaluate(blocks: readonly number[]): boolean {
    const { matrices, list } = this;
    const output = this.outputOf();
    list.indexes = blocks as number[];
    list.handles.length = blocks.length;
    for (let at = 0; at < blocks.length; at++) list.handles[at] = output.stackAt(blocks[at]) as MatrixStack;
    matrices.array = output.matrices.array;
    matrices.begin(output.scheduler.now);
    matrices.write(list);
    return matrices.end();
  }
}

export class ColorBlocks implements CoreBlocks {
  readonly kind = BlockKind.Colors;
  readonly writer = colorWriter;

  constructor(private readonly field: InstanceField) {}

  indexes(): number[] {
    return [...outputsIn(this.field)].map(({ key }) => key as number);
  }

  outputOf(block: number): ValueBlockOutput {
    return outputAt(this.field, block) as ValueBlockOutput;
  }

  stackOf(block: number): Handle<'Stack'> | undefined {
    return outputAt(this.field, block)?.stack;
  }

  evaluate(blocks: readonly number[]): boolean {
    let changed = false;
    for (let at = 0; at < blocks.length; at++) if (this.outputOf(blocks[at]).evaluate()) changed = true;
    return changed;
  }
}
