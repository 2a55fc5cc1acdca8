// A shader as it is being written. Its text holds only the structure of the plays. Their numbers go into uniforms and a
// table, so that other amounts and times give the same text.
import { type PlanLayer, type PlanNode, VECTOR_WORDS, columnAt, doubleAt } from '../plan.js';

/** Shaders need not support infinities. */
const LARGEST = 3e38;

const element = (index: number) => 'xyzw'[index % VECTOR_WORDS];
const vector = (index: number) => Math.floor(index / VECTOR_WORDS);

export class Source {
  readonly constants: number[] = [];
  readonly table: number[] = [];
  /** The statements of `main`. */
  readonly lines: string[] = [];
  /** Each comes after those that it calls. */
  readonly definitions = new Set<string>();
  /** The texels of the instance's own that `main` must load. */
  readonly texels = new Set<number>();
  /** The names of the curves' functions, by the addresses of their nodes. */
  readonly curves = new Map<number, string>();
  /** It has met a step that it cannot write. */
  incomplete = false;

  add(...lines: string[]): void {
    this.lines.push(...lines);
  }

  define(...definitions: string[]): void {
    for (const definition of definitions) this.definitions.add(definition);
  }

  /** A float that is the same for all instances and frames. */
  constant(value: number): string {
    const index = this.constants.push(Math.min(Math.max(value, -LARGEST), LARGEST)) - 1;
    return `constants[${vector(index)}].${element(index)}`;
  }

  /** Several, as a list of arguments. */
  list(...values: number[]): string {
    return values.map((value) => this.constant(value)).join(', ');
  }

  integer(value: number): string {
    return `int(${this.constant(value)})`;
  }

  /** Puts numbers where `tableAt` finds them, and returns the place of the first. */
  tabulate(count: number, numberAt: (index: number) => number): string {
    const first = this.table.length;
    for (let index = 0; index < count; index++) this.table.push(numberAt(index));
    return this.integer(first);
  }

  /** One of the instance's own words, as a uint. */
  bits(at: number): string {
    this.texels.add(vector(at));
    return `own${vector(at)}.${element(at)}`;
  }

  /** So many of them, as a float or a vector. */
  floats(at: number, count = 1): string {
    const words = Array.from({ length: count }, (_, index) => this.bits(at + index));
    return `uintBitsToFloat(${count > 1 ? `uvec${count}(${words.join(', ')})` : words[0]})`;
  }

  /** One float for each of so many of a step's params, which may differ by instance. */
  amounts(layer: PlanLayer, { params }: PlanNode, first: number, count: number): string[] {
    return Array.from({ length: count }, (_, index) => {
      const column = columnAt(params, first + index);
      if (column !== undefined) return this.floats(layer.columnsAt + column);
      return this.constant(doubleAt(params, first + index));
    });
  }
}

/** What differs between a shader of poses and one of colours. Both keep their result in a `State` called `state`. */
export interface StateWriter {
  /** The shader's outputs. */
  readonly varyings: readonly string[];
  /** Defines `State`, and loads the rest state. */
  begin(source: Source, sheared: boolean): void;
  /** Applies a step at `progress`. A float `time` is negative while it waits. */
  step(source: Source, layer: PlanLayer, node: PlanNode): void;
  /** Applies a summary. */
  effect(source: Source, layer: PlanLayer): void;
  /** Adds a chase's offsets. `next` gives each in turn, as a vec3. */
  offsets(source: Source, layer: PlanLayer, next: () => string): void;
  /** The statements that put these channels back as they are in the State `earlier`. */
  restore(channels: number, earlier: string): string;
  /** The statements that move the state back toward `beneath`, to `weight` of the way from there. */
  blend(layer: PlanLayer): string;
  end(source: Source, sheared: boolean): void;
}
