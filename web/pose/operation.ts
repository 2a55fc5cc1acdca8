import type { Operation, Track } from '../timeline/extend.js';

export interface PoseOperation extends Operation {
  /** What it does can be shown only in a matrix, and not by a position, an orientation and a scale. */
  readonly needsMatrix?: boolean;
  /** Called once a track that plays it, among `operations`, has been attached. */
  readonly attached?: (track: Track, operations: readonly PoseOperation[]) => void;
}
