// Tells three.js which instances to upload.
import type { InstancedBufferAttribute, InstancedMesh } from 'three';

/** Past this many ranges waiting for a render, one that spans them all is cheaper, and the list stays short. */
const MOST_RANGES = 16;

interface Range {
  start: number;
  count: number;
}

/**
 * Flags ranges of an attribute for upload. To three.js, `needsUpdate` means the whole array only while no range is
 * listed, so these ranges would hide the changes of anyone who flags it in the usual way. It watches for that.
 */
class Uploads {
  private readonly own = new WeakSet<Range>();
  private spare?: Range;
  /** Others have asked for the whole array, which may still be waiting. */
  private wholeAsked: boolean;

  constructor(private readonly attribute: InstancedBufferAttribute) {
    this.wholeAsked = attribute.version > 0;
    Object.defineProperty(attribute, 'needsUpdate', {
      configurable: true,
      set: (value: unknown) => {
        if (value !== true) return;
        const ranges = attribute.updateRanges;
        this.markChanged();
        if (!ranges.length) this.wholeAsked = true;
        else if (ranges.every((range) => this.own.has(range))) this.list(0, attribute.array.length);
      },
    });
  }

  /** An attribute's first upload is whole anyway, so only a mesh that may have been `rendered` needs more. */
  flag(first: number, end: number, rendered: boolean): void {
    const { attribute } = this;
    this.markChanged();
    if (this.wholeAsked && rendered && !attribute.updateRanges.length) this.list(0, attribute.array.length);
    else this.list(first * attribute.itemSize, end * attribute.itemSize);
    this.wholeAsked = false;
  }

  /** Through the setter that this one hides, which a subclass may have overridden. */
  private markChanged(): void {
    Reflect.set(Object.getPrototypeOf(this.attribute), 'needsUpdate', true, this.attribute);
  }

  private list(start: number, stop: number): void {
    const ranges = this.attribute.updateRanges;
    const touches =
      ranges.length > 0 && start <= ranges[0].start + ranges[0].count && stop >= ranges[0].start;
    if (touches || ranges.length >= MOST_RANGES) {
      for (let range; (range = ranges.pop());) {
        start = Math.min(start, range.start);
        stop = Math.max(stop, range.start + range.count);
      }
    }
    // A renderer keeps no range once the list is empty, so one range object can serve frame after frame.
    let range = ranges.length ? undefined : this.spare;
    if (!range) this.own.add((range = this.spare = { start, count: 0 }));
    range.start = start;
    range.count = stop - start;
    ranges.push(range);
  }
}

const uploads = /* @__PURE__ */ new WeakMap<InstancedBufferAttribute, Uploads>();

/** Has the renderer upload the instances from `first` up to `end`, and whatever else was waiting for it. */
export function flagUpload(
  mesh: InstancedMesh,
  attribute: InstancedBufferAttribute,
  first: number,
  end: number,
): void {
  // The attribute may have been replaced by a shorter one since the play began.
  end = Math.min(end, attribute.count);
  if (first >= end) return;
  let known = uploads.get(attribute);
  if (!known) uploads.set(attribute, (known = new Uploads(attribute)));
  // Each renderer listens for the disposal of a geometry that it has drawn, and WebGLRenderer of the mesh too.
  known.flag(first, end, '_listeners' in mesh || '_listeners' in mesh.geometry);
}
