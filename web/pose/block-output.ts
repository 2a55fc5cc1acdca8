// An array of instances, as blocks in the core. A block exists there only while some track touches it.
import type { Handle } from '../runtime/handles.js';
import {
  type InstanceOwner,
  type Offload,
  type Places,
  SoloOutput,
  type Track,
  forEachBlock,
} from '../timeline/extend.js';

/** Blocks in rising order: their places in the array, and their stacks. */
export interface BlockList<Stack> {
  readonly indexes: number[];
  readonly handles: Stack[];
}

export abstract class BlockOutput<Stack extends Handle<'Stack'>> extends SoloOutput {
  private readonly blocks = new Map<number, { readonly handle: Stack; users: number }>();
  protected readonly blocksByTrack = new Map<Track, BlockList<Stack>>();
  /** Blocks that have lost their last track. They are kept until the sweep, in case a chained play wants them. */
  private unused: number[] = [];
  private wroteAll = false;
  /** The tracks that take others' writes as their base, for which the array is read before each write. */
  private readonly onBase = new Set<Track>();

  protected get offload(): Offload | undefined {
    return undefined;
  }

  /** Makes a block's stack. */
  protected abstract open(index: number): Stack;
  /** A block's stack is about to be freed. */
  protected close?(index: number, handle: Stack): void;
  /** Takes in what others have changed in the lanes that have a place. */
  protected abstract adopt(index: number, handle: Stack, places: Places): void;
  /** The same, in the lanes whose plays take that as their base. */
  protected abstract adoptBase(index: number, handle: Stack): void;
  protected abstract writeBlocks(list: BlockList<Stack>): void;

  add(track: Track, owner?: InstanceOwner): void {
    const list: BlockList<Stack> = { indexes: [], handles: [] };
    this.blocksByTrack.set(track, list);
    if (track.outside === 'base') this.onBase.add(track);
    const addTo = (index: number, places: Places) => {
      let block = this.blocks.get(index);
      if (!block) this.blocks.set(index, (block = { handle: this.open(index), users: 0 }));
      block.users++;
      list.indexes.push(index);
      list.handles.push(block.handle);
      this.offload?.touch([index]);
      this.adopt(index, block.handle, places);
      track.addLayer(block.handle, places);
    };
    forEachBlock(track.selection, addTo, owner?.isUsed);
  }

  stacksOf(track: Track, peek = false): readonly Stack[] {
    const list = this.blocksByTrack.get(track);
    if (list && !peek) this.offload?.touch(list.indexes);
    return list?.handles ?? [];
  }

  blockIndexes(): number[] {
    return [...this.blocks.keys()];
  }

  stackAt(index: number): Stack | undefined {
    return this.blocks.get(index)?.handle;
  }

  override settle(ended: readonly Track[]): void {
    super.settle(ended);
    for (const track of ended) {
      for (const index of this.blocksByTrack.get(track)?.indexes ?? []) {
        const block = this.blocks.get(index);
        if (block && !--block.users) this.unused.push(index);
      }
      this.blocksByTrack.delete(track);
      this.onBase.delete(track);
    }
  }

  override sweep(): void {
    for (const index of this.unused) {
      const block = this.blocks.get(index);
      if (!block || block.users) continue;
      this.offload?.close(index);
      this.close?.(index, block.handle);
      this.scheduler.handles.release(block.handle);
      this.blocks.delete(index);
    }
    this.unused = [];
  }

  /** To be called before a write begins, since both use the scratch memory. */
  protected readBases(): void {
    if (this.onBase.size) (this.chosen ?? this.awake).forEach(this.readBase, this);
  }

  private readBase(track: Track): void {
    const list = this.blocksByTrack.get(track);
    for (let at = 0; list && at < list.indexes.length; at++)
      this.adoptBase(list.indexes[at], list.handles[at]);
  }

  /** Writes the blocks of the tracks that need it. */
  protected writeTracks(): void {
    this.wroteAll = false;
    (this.chosen ?? this.awake).forEach(this.writeTrack, this);
  }

  /** A block that two tracks share is written once: the second time, nothing in it has changed. */
  private writeTrack(track: Track): void {
    const list = this.blocksByTrack.get(track);
    if (!list || this.wroteAll) return;
    this.writeBlocks(list);
    this.wroteAll = list.indexes.length === this.blocks.size;
  }
}
