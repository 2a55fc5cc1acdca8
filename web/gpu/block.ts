// What a mirror knows of each block, and how it groups them.
import { BLOCK_LANES } from '../timeline/extend.js';
import { Obstacle } from './generated.js';
import type { Run } from './pass.js';

export interface Block {
  readonly index: number;
  /** Of its plan. It is negative if there is an obstacle to one. */
  signature: number;
  /** How many of its instances the plan drives. */
  lanes: number;
  /** The pass holds its numbers as they now are. */
  loaded: boolean;
  /** A pass has written what the buffer holds for it. */
  onGpu: boolean;
  /** The last draw with which the core has caught up. */
  synced: number;
}

/** Splits rising indexes wherever one is missing, and before each multiple of `most`. */
export function neighbours(blocks: readonly Block[], most = Infinity): number[][] {
  const lists: number[][] = [];
  let last = NaN;
  for (const { index } of blocks) {
    if (index !== last + 1 || index % most === 0) lists.push([]);
    lists[lists.length - 1].push((last = index));
  }
  return lists;
}

/** The instances that they drive. */
export function runsOf(blocks: readonly Block[]): Run[] {
  const runs: Run[] = [];
  for (const { index, lanes } of blocks) {
    const first = index * BLOCK_LANES;
    if (runs.at(-1)?.end === first) runs[runs.length - 1].end += lanes;
    else runs.push({ first, end: first + lanes });
  }
  return runs;
}

export const isEmpty = ({ signature }: Block) => signature === -Obstacle.NoLayers;

/** A block with the commonest signature. Empty blocks count only if there are no others. */
export function commonest(blocks: readonly Block[]): Block {
  const counts = new Map<number, number>();
  for (const block of blocks)
    counts.set(block.signature, isEmpty(block) ? 0 : (counts.get(block.signature) ?? 0) + 1);
  const [signature] = [...counts].reduce((best, other) => (other[1] > best[1] ? other : best));
  return blocks.find((block) => block.signature === signature) as Block;
}
