// A group's layers, and what each instance shows of them.
import { whole } from '../runtime/checks.js';
import { checkName } from './catalogue.js';
import type { GroupLayer } from './layer.js';
import type { SheetFrame, SheetSlice, SpritePoint } from './sheet/types.js';

// A frame id is a clip's number and a frame's index in it, in one word. cpp/sprite/frames.hpp agrees.
const IDS_A_CLIP = 131_072;
const LAST_CLIP = 16_383;

/** The item for a frame id's frame. In a list that is too short, the last one holds. */
const held = <T>(items: T[], id: number) => items[Math.min(id % IDS_A_CLIP, items.length - 1)];

export class GroupFrames {
  /** The names of clips, by number. The first is shown until one is played. */
  private readonly played: string[];
  /** Only their clip numbers are kept up to date. */
  readonly ids: Int32Array;

  /** The first layer leads. */
  constructor(
    readonly layers: GroupLayer[],
    private readonly indices: Int32Array,
  ) {
    this.played = [layers[0].clips[0][0] ?? ''];
    this.ids = indices.slice();
  }

  frameIdOf(instance = 0): number {
    return (this.ids[instance] & -IDS_A_CLIP) | this.indices[instance];
  }

  firstIdOf(clip: string): number {
    const { played } = this;
    if (!played.includes(clip)) played[whole(played.length, 'the number of clips', 0, LAST_CLIP)] = clip;
    return played.indexOf(clip) * IDS_A_CLIP;
  }

  clipAt(id: number): string {
    return this.played[Math.floor(id / IDS_A_CLIP)];
  }

  layer(name: string, where: string): GroupLayer {
    const { layers } = this;
    const names = () => layers.map(({ name }) => name);
    return layers.find((layer) => layer.name === name) ?? layers[checkName(where, 'layer', name, names())];
  }

  frameAt(id: number, layer: GroupLayer): SheetFrame | undefined {
    return layer.visible ? layer.sheet.frames[this.sheetIndexAt(id, layer)] : undefined;
  }

  orderAt(id: number): GroupLayer[] {
    return [...this.layers].sort((a, b) => held(a.zOrder, id) - held(b.zOrder, id));
  }

  /** With the lead's frame. Where its own cel is empty, another split layer's stands in for it. */
  sliceAt(id: number, name: string): [SheetSlice | undefined, SheetFrame] {
    const [lead] = this.layers;
    const { frames, clips, slices } = lead.sheet;
    let index = this.sheetIndexAt(id, lead);
    if (index < 0) index = held(clips[this.clipAt(id)]?.frames ?? [-1], id);
    const key = slices[name]?.filter(({ frame }) => frame <= (frames[index]?.cel ?? index)).pop();
    // Aseprite takes a slice away with an empty key.
    return [key?.width || key?.height ? key : undefined, frames[index]];
  }

  offsetAt(id: number, offset: GroupLayer['offset']): SpritePoint {
    if (typeof offset !== 'string') return held(offset, id);
    const [slice, frame] = this.sliceAt(id, offset);
    if (!slice) return { x: 0, y: 0 };
    const { pivot, sourceWidth, sourceHeight } = frame;
    const { x, y } = slice.pivot ?? { x: slice.width / 2, y: slice.height / 2 };
    return { x: slice.x + x - pivot.x * sourceWidth, y: pivot.y * sourceHeight - slice.y - y };
  }

  /** -1 if the layer has no picture there. */
  private sheetIndexAt(id: number, { clips }: GroupLayer): number {
    return held(clips[1](this.clipAt(id))?.frames ?? [-1], id);
  }
}
