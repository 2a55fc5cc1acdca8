// The alphas of many instances, whose materials are transparent for as long as any is below 1.
import type { Material } from 'three';
import type { InstanceField, Layout } from '../timeline/extend.js';
import type { Holder } from '../value/access.js';
import { needTransparency } from '../value/transparency.js';

export function materialsOf({ material }: { readonly material?: Material | Material[] }): Material[] {
  return [material ?? []].flat().filter(Boolean);
}

export class Opacities implements InstanceField {
  readonly isUsed: InstanceField['isUsed'];
  /** One instance whose alpha is below 1. While it stays so, the others need no looking at. */
  private faded: number | undefined = undefined;
  /** The materials that it has asked to be transparent. */
  private held: readonly Material[] = [];

  constructor(
    private readonly alphas: InstanceField,
    private readonly materials: () => readonly Material[],
  ) {
    this.isUsed = alphas.isUsed;
  }

  get layout(): Layout {
    return this.alphas.layout;
  }

  written(first: number, end: number): void {
    this.alphas.written(first, end);
    const { faded } = this;
    this.faded =
      faded === undefined
        ? this.findFaded(first, end)
        : (this.findFaded(faded, this.layout.array.length) ?? this.findFaded(0, faded));
    if ((faded === undefined) !== (this.faded === undefined)) this.updateMaterials();
  }

  /** Also for each new play, in case there are other materials by then. */
  updateMaterials(): this {
    const needed = this.faded === undefined ? [] : this.materials();
    for (const material of new Set([...this.held, ...needed]))
      needTransparency(material as unknown as Holder, this, needed.includes(material));
    this.held = needed;
    return this;
  }

  private findFaded(first: number, end: number): number | undefined {
    const { array, stride, offset } = this.layout;
    const { isUsed } = this;
    for (
      let index = first, at = offset + stride * first;
      index < end && at < array.length;
      index++, at += stride
    ) {
      if (array[at] < 1 && (!isUsed || isUsed(index))) return index;
    }
    return undefined;
  }
}
