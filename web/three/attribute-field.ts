// Some of the floats of each item of an attribute, wherever three.js keeps them.
import type { InstanceField, Layout } from '../timeline/extend.js';
import { type Attribute, bufferOf, strideOf } from './attributes.js';
import { flagUpload } from './uploads.js';

/** Finds the attribute to write, or makes it. */
export interface AttributeSource {
  /** It is asked for at each block of each frame. */
  attribute(): Attribute;
  /** False if no renderer can have uploaded the attribute yet. */
  rendered(): boolean;
}

export class AttributeField implements InstanceField {
  overlaps: InstanceField[] | undefined = undefined;
  private known: Layout | undefined = undefined;

  /** Its numbers begin at `component` of each item. */
  constructor(
    private readonly source: AttributeSource,
    private readonly component = 0,
  ) {}

  get layout(): Layout {
    const attribute = this.source.attribute();
    const array = attribute.array as Float32Array;
    const stride = strideOf(bufferOf(attribute));
    const offset = ('offset' in attribute ? attribute.offset : 0) + this.component;
    const { known } = this;
    if (known?.array === array && known.stride === stride && known.offset === offset) return known;
    return (this.known = { array, stride, offset });
  }

  written(first: number, end: number): void {
    flagUpload(this.source.attribute(), first, end, this.source.rendered());
  }
}
