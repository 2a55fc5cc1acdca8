// A group's layers, and what each instance shows of them. A frame id is a clip's number and a frame's index in one word.
import { whole } from '../runtime/checks.js';
import { NO_PICTURE, unknownName } from './catalogue.js';
import { FrameId } from './generated.js';
import type { GroupLayer } from './layer.js';
import type { SheetClip, SheetFrame, SheetSlice, SpritePoint } from './sheet/types.js';

const ORIGIN = { x: 0, y: 0 };

/** The item for a frame. In a list that is too short, the last one holds. */
const held = <T>(items: readonly T[], id: number) =>
  items[Math.min(id & FrameId.IndexMask, items.length - 1)];

const sheetIndexIn = (clip: SheetClip | undefined, id: number) => (clip ? held(clip.frames, id) : NO_PICTURE);

export class GroupFrames {
  /** The frame index of each instance. */
  readonly indices: Int32Array;
  /** The frame id of each instance, of which only the clip's number is kept up to date. */
  readonly ids: Int32Array;
  /** The first layer, whose clips set the timing. */
  lead: GroupLayer;
  private readonly byName = new Map<string, GroupLayer>();
  private listed?: readonly GroupLayer[];
  /** The clips that have been played, numbered from 0. The first is shown until one is played. */
  private readonly clipNames: string[] = [];
  private readonly clipNumbers = new Map<string, number>();

  constructor(lead: GroupLayer, count: number) {
    this.indices = new Int32Array(count);
    this.ids = new Int32Array(count);
    this.lead = lead;
    this.setLayer(lead);
    this.firstIdOf(lead.clips.names[0] ?? '');
  }

  /** In the order given. It is the same array until they change. */
  get layers(): readonly GroupLayer[] {
    return (this.listed ??= [...this.byName.values()]);
  }

  findLayer(name: string): GroupLayer | undefined {
    return this.byName.get(name);
  }

  layer(name: string, where: string): GroupLayer {
    const layer = this.byName.get(name);
    if (!layer) throw unknownName(where, 'layer', name, [...this.byName.keys()]);
    return layer;
  }

  /** It takes the place of any layer of the same name. */
  setLayer(layer: GroupLayer): void {
    this.byName.set(layer.name, layer);
    if (layer.name === this.lead.name) this.lead = layer;
    this.listed = undefined;
  }

  removeLayer(name: string): void {
    const layer = this.layer(name, 'removeLayer');
    whole(this.byName.size - 1, 'removeLayer: the number of layers', 1);
    this.byName.delete(name);
    if (layer === this.lead) [this.lead] = this.byName.values();
    this.listed = undefined;
  }

  frameIdOf(instance = 0): number {
    return (this.ids[instance] & ~FrameId.IndexMask) | this.indices[instance];
  }

  firstIdOf(clip: string): number {
    let number = this.clipNumbers.get(clip);
    if (number === undefined) {
      number = whole(this.clipNames.length, 'the number of clips', 0, FrameId.LastClip);
      this.clipNumbers.set(clip, number);
      this.clipNames.push(clip);
    }
    return number << FrameId.IndexBits;
  }

  clipAt(id: number): string {
    return this.clipNames[id >> FrameId.IndexBits];
  }

  frameAt(id: number, { visible, sheet, clips }: GroupLayer): SheetFrame | undefined {
    return visible ? sheet.frames[sheetIndexIn(clips.find(this.clipAt(id)), id)] : undefined;
  }

  /** From back to front. */
  orderAt(id: number): GroupLayer[] {
    return [...this.layers].sort((a, b) => held(a.zOrder, id) - held(b.zOrder, id));
  }

  sliceAt(id: number, name: string): SheetSlice | undefined {
    const { frames, slices } = this.lead.sheet;
    const index = this.leadIndexAt(id);
    const cel = frames[index]?.cel ?? index;
    const keys = slices[name] ?? [];
    let at = keys.length - 1;
    while (at >= 0 && keys[at].frame > cel) at--;
    // Aseprite takes a slice away with an empty key.
    return at >= 0 && (keys[at].width || keys[at].height) ? keys[at] : undefined;
  }

  offsetAt(id: number, offset: GroupLayer['offset']): Readonly<SpritePoint> {
    if (typeof offset !== 'string') return held(offset, id);
    const slice = this.sliceAt(id, offset);
    if (!slice) return ORIGIN;
    const { pivot, sourceWidth, sourceHeight } = this.lead.sheet.frames[this.leadIndexAt(id)];
    const { x, y } = slice.pivot ?? { x: slice.width / 2, y: slice.height / 2 };
    return { x: slice.x + x - pivot.x * sourceWidth, y: pivot.y * sourceHeight - slice.y - y };
  }

  /** As PixiJS counts: with y down, and in the pixels that the pictures had before they were scaled for packing. */
  screenOffsetAt(id: number, offset: GroupLayer['offset']): SpritePoint {
    const { x, y } = this.offsetAt(id, offset);
    const { frames, images } = this.lead.sheet;
    const scale = (typeof offset === 'string' && images[frames[this.leadIndexAt(id)]?.page]?.scale) || 1;
    return { x: x / scale, y: -y / scale };
  }

  /** The lead's frame, in its sheet. Where its own cel is empty, another split layer's stands in for it. */
  private leadIndexAt(id: number): number {
    const { clips, sheet } = this.lead;
    const name = this.clipAt(id);
    const own = sheetIndexIn(clips.find(name), id);
    return own === NO_PICTURE ? sheetIndexIn(sheet.clips[name], id) : own;
  }
}
