// How a target of many instances, such as `instances(mesh)`, shows its arrays to the families that write them.

export const INSTANCES = /* @__PURE__ */ Symbol('instances');

/** An array of the instances' numbers, whose owner wants to hear of each write. */
export interface InstanceArray {
  /** It may be another one, of another length, at any write. */
  readonly array: Float32Array;
  /** The instances from `first` up to `end` hold all that a draw has just written. */
  written(first: number, end: number): void;
}

export interface InstanceMatrices extends InstanceArray {
  /** Of a sphere about the origin that holds one instance before it is scaled. */
  readonly radius: number;
  /** `box` (least x, y, z; most x, y, z) holds the `count` instances just written, and is only lent. */
  moved(box: Float64Array, count: number): void;
}

export interface InstancesTarget {
  /** The number of instances that a play drives. */
  readonly count: number;
  /** @internal */
  readonly [INSTANCES]: {
    /** The object in whose space the instances are. */
    readonly mesh?: object;
    readonly matrices: InstanceMatrices;
    /** Linear red, green and blue of each instance. Reading its `array` makes one if there is none. */
    readonly colors: InstanceArray;
  };
}
