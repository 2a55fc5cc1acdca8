import { MAX_INSTANCES, isObject, options, whole, wrongType } from '../runtime/checks.js';
import { INNER, innerTarget } from '../timeline/extend.js';
import type { Attachable } from './follow.js';
import { GroupFrames } from './group-frames.js';
import { GroupState } from './group-state.js';
import { type SpriteLayer, type SpriteOffset, readLayer, readOffset } from './layer.js';
import { entriesOf, text } from './sheet/fields.js';
import { readSheet } from './sheet/original.js';
import type { Sheet, SheetFrame, SheetSlice, SpritePoint } from './sheet/types.js';

/** The options of `new SpriteGroup`. */
export interface SpriteGroupOptions {
  /** For the layers that name none. */
  sheet?: Sheet;
  /** The first one leads. By default the sheet's split layers, or else one called `'main'`. */
  layers?: Record<string, string | SpriteLayer>;
  /** Makes a crowd of so many. */
  count?: number;
}

function readFrames(
  layers: SpriteGroupOptions['layers'],
  sheet: Sheet | undefined,
  count: number,
): GroupFrames {
  const defaultNames = sheet?.layers.length ? sheet.layers : ['main'];
  const entries = layers
    ? entriesOf(layers, 'SpriteGroup: layers')
    : defaultNames.map((name) => [name, {}] as const);
  whole(entries.length, 'SpriteGroup: the number of layers', 1);
  const [[leadName, lead], ...others] = entries;
  const frames = new GroupFrames(readLayer(leadName, lead, sheet), count);
  for (const [name, layer] of others) frames.setLayer(readLayer(name, layer, sheet, frames.lead));
  return frames;
}

function identityMatrices(count: number): Float32Array {
  const matrices = new Float32Array(16 * count);
  for (let at = 0; at < matrices.length; at += 16)
    matrices[at] = matrices[at + 5] = matrices[at + 10] = matrices[at + 15] = 1;
  return matrices;
}

/** Layers of sprites that share one clock and one frame index, and so cannot drift apart. Play `clip`s on it. */
export class SpriteGroup {
  /** Where the group's origin is, y up. */
  readonly position: SpritePoint = { x: 0, y: 0 };
  /** In radians, from x towards y. */
  rotation = 0;
  /** The factors on x and y, about its origin. */
  readonly scale: SpritePoint = { x: 1, y: 1 };
  /** Mirrors the layers and their offsets, left to right. */
  flipX = false;
  /** The number of instances: 1, unless it is a crowd. */
  readonly count: number;
  /** The frame index of each instance. */
  readonly indices: Int32Array;
  /** @internal State libraries wrap objects in proxies, but leave functions, and so what they return, alone. */
  declare readonly state: () => GroupState;

  /** Makes a group that shows the first frame of its lead layer's first clip. */
  constructor(settings: SpriteGroupOptions) {
    const { sheet, layers, count = 1 } = options(settings, 'SpriteGroup', ['sheet', 'layers', 'count']);
    this.count = whole(count, 'SpriteGroup: count', 0, MAX_INSTANCES);
    const ownSheet = sheet || !layers ? readSheet(sheet, 'SpriteGroup') : undefined;
    const state = new GroupState(this, readFrames(layers, ownSheet, count), ownSheet);
    this.indices = state.frames.indices;
    Object.defineProperty(this, 'state', { value: () => state });
    Object.defineProperty(this, INNER, { value: () => this });
  }

  /** The frame number that all layers show; in a crowd, the first instance's. */
  get index(): number {
    return this.indices[0];
  }

  /** The name of the clip that shows. Until one is played, the lead's first. */
  get clip(): string {
    const { frames } = this.state();
    return frames.clipAt(frames.frameIdOf());
  }

  /** The layers' names, from back to front. */
  get layers(): string[] {
    const { frames } = this.state();
    return frames.orderAt(frames.frameIdOf()).map(({ name }) => name);
  }

  /** A matrix for each instance, which places it within the group. Pose steps can be played on this array. */
  get matrices(): Float32Array {
    return (this.state().matrices ??= identityMatrices(this.count));
  }

  /** Changes whenever the quads may have. Once `matrices` is in use, that is on every read. */
  get version(): number {
    return this.state().version;
  }

  /**
   * x, y (up) and z of four corners (bottom-left, bottom-right, top-left, top-right) for each layer of each
   * instance, from back to front. A hidden layer's have no area. Brought up to date when read.
   */
  get positions(): Float32Array {
    return this.state().positions;
  }

  /** u and v (up) for each corner of `positions`. */
  get uvs(): Float32Array {
    return this.state().uvs;
  }

  /** The picture that a layer shows, by default the lead; none if it is hidden. */
  frame(layer = this.state().frames.lead.name, instance = 0): SheetFrame | undefined {
    const { frames } = this.state();
    return frames.frameAt(this.frameIdOf(instance), frames.layer(layer, 'frame'));
  }

  /** A layer's offset in this frame, before the group is mirrored, scaled, turned and moved. */
  offset(layer: string, instance = 0): SpritePoint {
    const { frames } = this.state();
    return { ...frames.offsetAt(this.frameIdOf(instance), frames.layer(layer, 'offset').offset) };
  }

  /** An Aseprite slice as it is in this frame, such as a hit box; none where it has no key. */
  slice(name: string, instance = 0): SheetSlice | undefined {
    const { frames } = this.state();
    readOffset(text(name, 'slice: name'), 'slice', frames.lead.sheet);
    return frames.sliceAt(this.frameIdOf(instance), name);
  }

  /** Adds or replaces a layer, in step at once. Settings without `clips` or `sheet` amend the layer's own. */
  setLayer(name: string, layer: string | SpriteLayer): this {
    name = text(name, 'setLayer: name');
    const state = this.state();
    const { frames } = state;
    const checked = readLayer(name, layer, state.sheet, frames.lead, frames.findLayer(name));
    // A new layer with nothing to show is a misspelt old one, and looking that up throws.
    const hasOwnSheet = isObject(layer) && layer.sheet;
    if (!checked.clips.names.length && !hasOwnSheet) frames.layer(name, 'setLayer');
    frames.setLayer(checked);
    state.changed();
    return this;
  }

  /** Takes a layer out of the group. */
  removeLayer(name: string): this {
    this.state().frames.removeLayer(name);
    this.state().changed();
    return this;
  }

  /** Keeps an independent object at an offset from the group: moved, turned, scaled and mirrored with it. */
  attach(
    object: Attachable,
    settings?: {
      /** Where the object goes, from the group's origin. */
      offset?: SpriteOffset;
    },
  ): this {
    if (!isObject(object?.position)) throw wrongType('attach: object', 'something with a position', object);
    const { offset } = options(settings, 'attach', ['offset']);
    const state = this.state();
    state.attach(innerTarget(object) as Attachable, readOffset(offset, 'attach', state.frames.lead.sheet));
    return this;
  }

  /** Leaves an attached object where it is. */
  detach(object: Attachable): this {
    if (isObject(object)) this.state().detach(innerTarget(object) as Attachable);
    return this;
  }

  private frameIdOf(instance: number): number {
    return this.state().frames.frameIdOf(whole(instance, 'instance', 0, this.count - 1));
  }
}
