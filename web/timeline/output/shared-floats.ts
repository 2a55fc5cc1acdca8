// Two targets can lead to the same floats of one array, as `points(mesh)` and `warpable(mesh.geometry)` do. Each keeps
// its own rest state and writes over the other, which can only be pointed out.
import { type Output, type Track, describePlay } from './output.js';

/** `width` floats of each item of an array, from `offset` on. */
interface Floats {
  readonly array: Float32Array;
  readonly offset: number;
  readonly width: number;
}

interface FloatWriter {
  readonly target: object;
  readonly floats: Floats;
  /** Those that it has at the moment. It is bound, since a closure could keep a play alive. */
  readonly outputs: () => Iterable<Output | undefined>;
}

/** By array, and then by the owner of the outputs. */
const writers = /* @__PURE__ */ new WeakMap<Float32Array, Map<object, FloatWriter>>();

function liveTrackOf({ outputs }: FloatWriter): Track | undefined {
  for (const output of outputs()) {
    const track = output?.tracks.find(({ ended }) => !ended);
    if (track) return track;
  }
  return undefined;
}

const overlap = (a: Floats, b: Floats) => a.offset < b.offset + b.width && b.offset < a.offset + a.width;

function warn({ scheduler, play }: Track, rival: Track): void {
  scheduler.warn(
    'shared floats',
    `${describePlay(play)} writes over ${describePlay(rival.play)}, since their targets share an attribute, as ` +
      'a warp, points(cloud) and attribute(bufferAttribute) can; end one before the other starts, or give each ' +
      'a geometry of its own',
  );
}

/** For a track that has just joined the outputs through which `owner` writes `floats`. */
export function warnOfSharedFloats<Owner extends object>(
  track: Track,
  floats: Floats,
  owner: Owner,
  outputsOf: (owner: Owner) => Iterable<Output | undefined>,
): void {
  const { target } = track;
  const known = writers.get(floats.array) ?? new Map<object, FloatWriter>();
  writers.set(floats.array, known);
  for (const [key, other] of known) {
    if (other.target === target) continue;
    const rival = liveTrackOf(other);
    if (!rival) known.delete(key);
    else if (overlap(floats, other.floats)) warn(track, rival);
  }
  known.set(owner, { target, floats, outputs: outputsOf.bind(undefined, owner) });
}
