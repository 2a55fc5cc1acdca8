import { MAX_INSTANCES, isObject, options, whole, wrongType } from '../runtime/checks.js';
import { checkedSheet } from './catalogue.js';
import { type Attachable, follow, placementOf, watch } from './follow.js';
import { type GroupLayer, type SpriteLayer, type SpriteOffset, readLayer, readOffset } from './layer.js';
import { Quads } from './quads.js';
import { GroupFrames } from './group-frames.js';
import { entriesOf, text } from './sheet/fields.js';
import type { Sheet, SheetFrame, SheetImage, SheetSlice, SpritePoint } from './sheet/types.js';

export interface SpriteGroupOptions {
  /** For the layers that name none. */
  sheet?: Sheet;
  /** The first one leads. By default the sheet's split layers, or else one called `'main'`. */
  layers?: Record<string, string | SpriteLayer>;
  /** Makes a crowd of so many. */
  count?: number;
}

const isSized = ({ width, height }: SheetImage) => width && height;
const hasSizedImages = ({ sheet }: GroupLayer) => sheet.images.every(isSized);

/** Layers of sprites that share one clock and one frame index, and so cannot drift apart. Play `clip`s on it. */
export class SpriteGroup {
  readonly position: SpritePoint = { x: 0, y: 0 };
  /** In radians, from x towards y. */
  rotation = 0;
  readonly scale: SpritePoint = { x: 1, y: 1 };
  flipX = false;
  readonly count: number;
  /** The frame index of each instance. */
  readonly indices: Int32Array;
  /** @internal */
  readonly frames: GroupFrames;

  private readonly sheet?: Sheet;
  private changes = 0;
  private readonly placement = [NaN, NaN, NaN, NaN, NaN, NaN];
  private places?: Float32Array;
  /** @internal */
  private quads?: Quads;
  /** The version that the quads show, and whether all images' sizes were known; unset to start afresh. */
  private written = -1;
  private sized?: boolean;
  /** Each attached object's offset, and the scale that it had before. */
  private followers?: Map<Attachable, [offset: SpritePoint[] | string, size: SpritePoint]>;
  private leading = false;

  constructor(settings: SpriteGroupOptions) {
    const { sheet, layers, count = 1 } = options(settings, 'SpriteGroup', ['sheet', 'layers', 'count']);
    this.count = whole(count, 'SpriteGroup: count', 0, MAX_INSTANCES);
    const names = sheet || !layers ? checkedSheet(sheet, 'SpriteGroup').layers : [];
    const entries = layers
      ? entriesOf(layers, 'SpriteGroup: layers')
      : (names.length ? names : ['main']).map((name) => [name, {}] as const);
    whole(entries.length, 'SpriteGroup: the number of layers', 1);
    const members: GroupLayer[] = [];
    for (const [name, layer] of entries) members.push(readLayer(name, layer, sheet, members[0]));
    this.sheet = sheet;
    this.frames = new GroupFrames(members, (this.indices = new Int32Array(count)));
  }

  /** The frame number that all layers show; in a crowd, the first instance's. */
  get index(): number {
    return this.indices[0];
  }

  /** The name of the clip that shows. Until one is played, the lead's first. */
  get clip(): string {
    return this.frames.clipAt(this.frames.frameIdOf());
  }

  /** The layers' names, in drawing order. */
  get layers(): string[] {
    return this.frames.orderAt(this.frames.frameIdOf()).map(({ name }) => name);
  }

  /** A matrix for each instance, which places it within the group. Pose steps can be played on this array. */
  get matrices(): Float32Array {
    return (this.places ??= new Float32Array(16 * this.count).map((_, at) => +!((at % 16) % 5)));
  }

  /** Changes whenever the quads may have. Once `matrices` is in use, that is on every read. */
  get version(): number {
    const placement = placementOf(this);
    let moved = !!this.places;
    for (let at = 0; at < 6; at++) {
      moved ||= placement[at] !== this.placement[at];
      this.placement[at] = placement[at];
    }
    if (moved) this.changes++;
    return this.changes;
  }

  /**
   * x, y (up) and z of four corners (bottom-left, bottom-right, top-left, top-right) for each layer of each
   * instance, in drawing order. A hidden layer's have no area. Brought up to date when read.
   */
  get positions(): Float32Array {
    return this.quadsAt(this.version).positions;
  }

  /** u and v (up) for each corner of `positions`. */
  get uvs(): Float32Array {
    const { uvs } = this.quadsAt(this.changes);
    if (this.sized) return uvs;
    throw new RangeError('uvs: the size of an image is unknown; set it in sheet.images');
  }

  /** The picture that a layer shows; none if it is hidden. */
  frame(layer = this.frames.layers[0].name, instance = 0): SheetFrame | undefined {
    return this.frames.frameAt(this.frameIdOf(instance), this.frames.layer(layer, 'frame'));
  }

  /** A layer's offset in this frame, before the group is mirrored, scaled, turned and moved. */
  offset(layer: string, instance = 0): SpritePoint {
    return { ...this.frames.offsetAt(this.frameIdOf(instance), this.frames.layer(layer, 'offset').offset) };
  }

  /** An Aseprite slice as it is in this frame, such as a hit box; none where it has no key. */
  slice(name: string, instance = 0): SheetSlice | undefined {
    readOffset(text(name, 'slice: name'), 'slice', this.frames.layers[0].sheet);
    return this.frames.sliceAt(this.frameIdOf(instance), name)[0];
  }

  /** Adds or replaces a layer, in step at once. Settings without `clips` or `sheet` amend the layer's own. */
  setLayer(name: string, layer: string | SpriteLayer): this {
    name = text(name, 'setLayer: name');
    const { layers } = this.frames;
    const old = layers.find((layer) => layer.name === name);
    const member = readLayer(name, layer, this.sheet, layers[0], old);
    // A new layer with nothing to show is a misspelt old one.
    if (!member.clips[0].length && !member.settings.sheet) this.frames.layer(name, 'setLayer');
    layers[old ? layers.indexOf(old) : layers.length] = member;
    this.sized = undefined;
    return this.changed();
  }

  removeLayer(name: string): this {
    const { layers } = this.frames;
    const at = layers.indexOf(this.frames.layer(name, 'removeLayer'));
    whole(layers.length - 1, 'removeLayer: the number of layers', 1);
    layers.splice(at, 1);
    this.sized = undefined;
    return this.changed();
  }

  /** Keeps an independent object at an offset from the group: moved, turned, scaled and mirrored with it. */
  attach(object: Attachable, settings?: { offset?: SpriteOffset }): this {
    if (!isObject(object?.position)) throw wrongType('attach: object', 'something with a position', object);
    const { offset } = options(settings, 'attach', ['offset']);
    const offsets = readOffset(offset, 'attach', this.frames.layers[0].sheet);
    // An object attached again still has the scale that following gave it.
    const size = this.followers?.get(object)?.[1] ?? { x: object.scale?.x ?? 1, y: object.scale?.y ?? 1 };
    follow(object, size, this, this.frames.offsetAt(this.frames.frameIdOf(), offsets));
    // Until now these were plain numbers, which are quicker to write.
    if (!this.followers) watch(this, ['position', 'rotation', 'scale', 'flipX'], () => this.changed());
    (this.followers ??= new Map()).set(object, [offsets, size]);
    return this;
  }

  /** Leaves an attached object where it is. */
  detach(object: Attachable): this {
    this.followers?.delete(object);
    return this;
  }

  /** @internal */
  changed(): this {
    this.changes++;
    // Groups may be attached to each other in a ring.
    if (!this.followers || this.leading) return this;
    this.leading = true;
    try {
      for (const [object, [offsets, size]] of this.followers)
        follow(object, size, this, this.frames.offsetAt(this.frames.frameIdOf(), offsets));
    } finally {
      this.leading = false;
    }
    return this;
  }

  private frameIdOf(instance: number): number {
    return this.frames.frameIdOf(whole(instance, 'instance', 0, this.count - 1));
  }

  /** @internal */
  private quadsAt(version: number): Quads {
    const sized = this.frames.layers.every(hasSizedImages);
    if (!this.quads || sized !== this.sized) {
      this.quads = new Quads(this, this.frames);
      this.sized = sized;
      this.written = -1;
    }
    if (this.written !== version) this.quads.write(this.places);
    this.written = version;
    return this.quads;
  }
}
