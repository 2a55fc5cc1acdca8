// The state behind a SpriteGroup: its frames, and the quads and followers that are kept in step with them.
import { isDestroyed } from '../timeline/extend.js';
import { type Attachable, type Placed, follow, placementOf, watch } from './follow.js';
import type { GroupFrames } from './group-frames.js';
import { sizeOf } from './image-size.js';
import type { GroupLayer } from './layer.js';
import { Quads } from './quads.js';
import type { Sheet, SpritePoint } from './sheet/types.js';

interface Follower {
  readonly offset: GroupLayer['offset'];
  /** The scale that it had before it was attached. */
  readonly size: SpritePoint;
}

const hasSizedImages = ({ sheet }: GroupLayer) => sheet.images.every(sizeOf);

export class GroupState {
  /** Made when it is first asked for. */
  matrices?: Float32Array;
  private changes = 0;
  /** As of the last look at `version`. */
  private readonly placement = [0, 0, 0, 0, 0, 0];
  private quads?: Quads;
  /** The version that the quads show. */
  private written?: number;
  private followers?: Map<Attachable, Follower>;
  /** What each PixiJS view does at a change. Once there has been one, the group's y points down. */
  private views?: Set<() => void>;
  private leading = false;

  /** `group` is the SpriteGroup itself, free of any proxy. `sheet` is for the layers that name none. */
  constructor(
    private readonly group: Placed,
    readonly frames: GroupFrames,
    readonly sheet: Sheet | undefined,
  ) {}

  /** Nothing tells of writes to the placement or the matrices, so this looks at the one and assumes the other. */
  get version(): number {
    const placement = placementOf(this.group);
    let moved = this.matrices !== undefined;
    for (let at = 0; at < placement.length; at++) {
      moved ||= placement[at] !== this.placement[at];
      this.placement[at] = placement[at];
    }
    if (moved) this.changes++;
    return this.changes;
  }

  get positions(): Float32Array {
    return this.quadsAt(this.version).positions;
  }

  /** No placement changes them, so they need no fresh look at that. */
  get uvs(): Float32Array {
    const { uvs, sized } = this.quadsAt(this.changes);
    if (sized) return uvs;
    throw new RangeError('uvs: the size of an image is unknown; set it in sheet.images');
  }

  attach(object: Attachable, offset: GroupLayer['offset']): void {
    // An object attached again still has the scale that following gave it.
    const size = this.followers?.get(object)?.size ?? { x: object.scale?.x ?? 1, y: object.scale?.y ?? 1 };
    this.lead(object, { offset, size });
    this.watched().set(object, { offset, size });
  }

  /** Returns what removes it again. */
  addView(update: () => void): () => void {
    const views = (this.views ??= new Set());
    this.watched();
    this.changed();
    views.add(update);
    return () => views.delete(update);
  }

  detach(object: Attachable): void {
    this.followers?.delete(object);
  }

  /** Its frames, its layers or its placement have changed. */
  changed(): void {
    this.changes++;
    // Groups may be attached to each other in a ring.
    if (!this.followers || this.leading) return;
    this.leading = true;
    try {
      for (const [object, follower] of this.followers) {
        if (isDestroyed(object)) this.followers.delete(object);
        else this.lead(object, follower);
      }
      this.views?.forEach((update) => update());
    } finally {
      this.leading = false;
    }
  }

  /** Starts to hear of changes to the placement, which until then is plain numbers that are quicker to write. */
  private watched(): Map<Attachable, Follower> {
    if (!this.followers) watch(this.group, ['position', 'rotation', 'scale', 'flipX'], () => this.changed());
    return (this.followers ??= new Map());
  }

  private lead(object: Attachable, { offset, size }: Follower): void {
    const { frames } = this;
    const id = frames.frameIdOf();
    follow(
      object,
      size,
      this.group,
      this.views ? frames.screenOffsetAt(id, offset) : frames.offsetAt(id, offset),
    );
  }

  private quadsAt(version: number): Quads {
    const { layers } = this.frames;
    const sized = layers.every(hasSizedImages);
    if (!this.quads || this.quads.layers !== layers || this.quads.sized !== sized) {
      this.quads = new Quads(this.group, this.frames, sized);
      this.written = undefined;
    }
    if (this.written !== version) this.quads.write(this.matrices);
    this.written = version;
    return this.quads;
  }
}
