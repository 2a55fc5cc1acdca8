// Tells three.js which items of an attribute to upload.
import { type Attribute, type Buffer, bufferOf, strideOf } from './attributes.js';

/** Past this many ranges waiting for a render, one that spans them all is cheaper, and the list stays short. */
export const MOST_RANGES = 16;

export interface Range {
  start: number;
  count: number;
}

/** Flags it for upload through the setter that `onNeedsUpdate` hides, which a subclass may have overridden. */
export function markChanged(uploadable: object): void {
  Reflect.set(Object.getPrototypeOf(uploadable), 'needsUpdate', true, uploadable);
}

/** Calls `listener` whenever others flag an attribute or a texture for upload. */
export function onNeedsUpdate(uploadable: object, listener: () => void): void {
  Object.defineProperty(uploadable, 'needsUpdate', {
    configurable: true,
    set(value: unknown) {
      if (value !== true) return;
      markChanged(uploadable);
      listener();
    },
  });
}

/** Each renderer listens for the disposal of a geometry that it has rendered, and WebGLRenderer of an InstancedMesh too. */
export const wasRendered = (disposable: object): boolean => '_listeners' in disposable;

/**
 * Flags ranges of an attribute for upload. To three.js, `needsUpdate` means the whole array only while no range is
 * listed, so these ranges would hide the changes of anyone who flags it in the usual way. It watches for that.
 */
class Uploads {
  private readonly own = new WeakSet<Range>();
  private spare?: Range;
  /** Others have asked for the whole array, which may still be waiting. */
  private wholeAsked: boolean;

  constructor(private readonly attribute: Buffer) {
    this.wholeAsked = attribute.version > 0;
    onNeedsUpdate(attribute, () => {
      const ranges = attribute.updateRanges;
      if (!ranges.length) this.wholeAsked = true;
      else if (ranges.every((range) => this.own.has(range))) this.list(0, attribute.array.length);
    });
  }

  /** An attribute's first upload is whole anyway, so only one that may have been `rendered` needs more. */
  flag(first: number, end: number, rendered: boolean): void {
    const { attribute } = this;
    markChanged(attribute);
    if (this.wholeAsked && rendered && !attribute.updateRanges.length) this.list(0, attribute.array.length);
    else this.list(first * strideOf(attribute), end * strideOf(attribute));
    this.wholeAsked = false;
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

const uploads = /* @__PURE__ */ new WeakMap<Buffer, Uploads>();

/** Has the renderer upload the items from `first` up to `end`, and whatever else was waiting for it. */
export function flagUpload(attribute: Attribute, first: number, end: number, rendered: boolean): void {
  // The attribute may have been replaced by a shorter one since the play began.
  end = Math.min(end, attribute.count);
  if (first >= end) return;
  const buffer = bufferOf(attribute);
  let known = uploads.get(buffer);
  if (!known) uploads.set(buffer, (known = new Uploads(buffer)));
  known.flag(first, end, rendered);
}
