// Shows a SpriteGroup with one PixiJS Sprite for each layer of each instance.
import { Container, Matrix, Sprite, type Spritesheet, type Texture } from 'pixi.js';
import { wrongType } from '../runtime/checks.js';
import { placementOf } from '../sprites/follow.js';
import type { GroupState } from '../sprites/group-state.js';
import { SpriteGroup } from '../sprites/group.js';
import type { GroupLayer } from '../sprites/layer.js';
import type { SheetFrame, SpritePoint } from '../sprites/sheet/types.js';
import { innerTarget } from '../timeline/extend.js';
import { type Page, frameTextures, readPages } from './frame-textures.js';

/** What one layer shows in one frame. */
interface Picture {
  /** The layer's sprite for each instance. */
  readonly sprites: readonly Sprite[];
  readonly frame: SheetFrame | undefined;
  readonly texture: Texture | undefined;
  readonly offset: SpritePoint;
}

class LayerSprites {
  readonly view = new Container({ sortableChildren: true });
  private readonly state: GroupState;
  private layers?: readonly GroupLayer[];
  private textures = new Map<SheetFrame, Texture>();
  /** By the layer's name, so that what users set on a sprite outlasts a change of equipment. */
  private readonly sprites = new Map<string, Sprite[]>();
  /** By frame id, from back to front. */
  private readonly pictures = new Map<number, Picture[]>();
  private readonly placement = new Matrix();
  private readonly instance = new Matrix();
  private readonly transform = new Matrix();

  constructor(
    private readonly group: SpriteGroup,
    private readonly pages: Page[],
  ) {
    this.state = group.state();
    this.followLayers();
    this.place();
    const changed = () => {
      try {
        this.followLayers();
      } finally {
        if (!this.state.matrices) this.place();
      }
    };
    this.view.once('destroyed', this.state.addView(changed));
  }

  /** Throws, once, if the layers have a frame that the pages lack; such a layer stays hidden. */
  private followLayers(): void {
    const { layers } = this.state.frames;
    if (layers === this.layers) return;
    this.layers = layers;
    this.pictures.clear();
    for (const [name, sprites] of this.sprites) {
      if (this.state.frames.findLayer(name)) continue;
      for (const sprite of sprites) sprite.destroy();
      this.sprites.delete(name);
    }
    for (const { name } of layers) if (!this.sprites.has(name)) this.addSprites(name);
    // Nothing tells of writes to the matrices, so they are read at each render. The view's own hook is the user's.
    const [[first]] = this.sprites.values();
    if (first) first.onRender = () => this.state.matrices && this.place();
    this.textures = frameTextures(new Set(layers.map(({ sheet }) => sheet)), this.pages);
  }

  private addSprites(label: string): void {
    const sprites = Array.from({ length: this.group.count }, () => this.view.addChild(new Sprite({ label })));
    this.sprites.set(label, sprites);
  }

  private picturesAt(id: number): Picture[] {
    const { frames } = this.state;
    let pictures = this.pictures.get(id);
    if (pictures) return pictures;
    pictures = frames.orderAt(id).map((layer) => {
      const frame = frames.frameAt(id, layer);
      const sprites = this.sprites.get(layer.name) as Sprite[];
      const offset = frames.screenOffsetAt(id, layer.offset);
      return { sprites, frame, texture: frame && this.textures.get(frame), offset };
    });
    this.pictures.set(id, pictures);
    return pictures;
  }

  private place(): void {
    const { group, placement, instance, transform } = this;
    const { frames, matrices } = this.state;
    const [a, b, c, d, x, y] = placementOf(group);
    placement.set(a, b, c, d, x, y);
    // All lie beneath the children that users add, whose zIndex is 0.
    let zIndex = -group.count * frames.layers.length;
    for (let index = 0, at = 0; index < group.count; index++, at += 16) {
      if (matrices)
        instance.set(
          matrices[at],
          matrices[at + 1],
          matrices[at + 4],
          matrices[at + 5],
          matrices[at + 12],
          matrices[at + 13],
        );
      instance.prepend(placement);
      for (const { sprites, frame, texture, offset } of this.picturesAt(frames.frameIdOf(index))) {
        const sprite = sprites[index];
        if (sprite.destroyed) continue;
        sprite.zIndex = zIndex++;
        sprite.visible = texture !== undefined;
        if (!frame || !texture) continue;
        sprite.texture = texture;
        sprite.anchor.copyFrom(frame.pivot);
        sprite.setFromMatrix(transform.identity().translate(offset.x, offset.y).prepend(instance));
      }
      instance.identity();
    }
    this.view.sortChildren();
  }
}

/**
 * A `Container` that shows a group or a crowd, and keeps itself up to date. From then on the group is placed as PixiJS
 * objects are, with y down, while a positive `offset` still points up. For a sheet file that PixiJS cannot load, pass
 * its image as a `Texture`. For several images pass a list: in the order of the layers, and of their sheets' `images`.
 */
export function spriteView(
  group: SpriteGroup,
  spritesheet: Spritesheet | Texture | readonly (Spritesheet | Texture)[],
): Container {
  if (!(group instanceof SpriteGroup)) throw wrongType('spriteView: group', 'a SpriteGroup', group);
  return new LayerSprites(innerTarget(group) as SpriteGroup, readPages(spritesheet)).view;
}
