// Keeps the outputs that need drawing, so that a frame costs nothing for what is paused or finished.
import type { Scheduler } from '../playback/scheduler.js';
import { type Writer, type Output, writeEach } from './output.js';
import type { Track } from './track.js';

interface Batch {
  readonly writer: Writer;
  outputs: Output[];
}

function addTo(batches: Batch[], output: Output): void {
  const { writer } = output;
  const batch = batches.find((batch) => batch.writer === writer);
  if (batch) batch.outputs.push(output);
  // Objects' poses come last, so that they take in what `set` has written in the same frame.
  else batches.splice(writer === writeEach ? 0 : batches.length, 0, { writer, outputs: [output] });
}

export class WriteQueue {
  /** A user's setter or warp function is running, so nothing may be drawn or freed under the writer. */
  writing = false;
  /** In a draw for just some tracks, those: an output may leave out what they do not touch. */
  chosen?: readonly Track[];
  private readonly batches: Batch[] = [];
  /** Tracks whose clocks have changed since they were last drawn. */
  private readonly changed = new Set<Track>();
  /** Tracks that have ended and been drawn so, and wait to be settled. */
  private ended: Track[] = [];
  private readonly settled = new Set<Output>();
  /** How many of the listed outputs may have nothing left to draw. */
  sleepers = 0;

  constructor(private readonly scheduler: Scheduler) {}

  get clean(): boolean {
    return !this.changed.size;
  }

  /** The track's clock has changed: draws it at the next update, and from then on while its play moves. */
  touch(track: Track): void {
    this.changed.add(track);
    for (const output of track.outputs) {
      output.awake.add(track);
      this.list(output);
    }
  }

  list(output: Output): void {
    if (!output.listed) addTo(this.batches, output);
    output.listed = true;
  }

  writeAll(): void {
    const tracks = this.changed.size ? [...this.changed] : undefined;
    this.paint(this.batches, tracks);
  }

  /** Draws just these tracks' outputs, at once. */
  write(tracks: readonly Track[]): void {
    const batches: Batch[] = [];
    for (const output of new Set(tracks.flatMap((track) => track.outputs))) {
      addTo(batches, output);
    }
    if (this.writing) return;
    this.paint(batches, (this.chosen = tracks));
    this.chosen = undefined;
  }

  /** Lets outputs fold away the tracks that have ended. Returns those outputs. */
  settle(): Iterable<Output> | undefined {
    if (this.writing || !this.ended.length) return undefined;
    const { ended } = this;
    this.ended = [];
    const byOutput = new Map<Output, Track[]>();
    for (const track of ended) {
      for (const output of track.outputs) {
        output.tracks.delete(track);
        if (!byOutput.get(output)?.push(track)) byOutput.set(output, [track]);
      }
    }
    byOutput.forEach((tracks, output) => {
      output.settle(tracks);
      this.settled.add(output);
    });
    for (const track of ended) {
      this.scheduler.handles.release(track.handle);
      track.handle = track.outputs.length = 0;
    }
    return byOutput.keys();
  }

  /** Frees the outputs that no track has joined since they were left. It comes last, as chained plays do join. */
  sweep(): void {
    if (this.settled.size) {
      for (const output of this.settled) {
        output.sweep();
        if (!output.tracks.size) output.release();
      }
      this.settled.clear();
    }
  }

  private paint(batches: readonly Batch[], tracks: readonly Track[] | undefined): void {
    if (this.sleepers && batches === this.batches) this.dropSleepers();
    const drawn = tracks?.filter((track) => this.changed.delete(track));
    this.writing = true;
    try {
      for (let index = 0; index < batches.length; index++)
        batches[index].writer(batches[index].outputs, this.scheduler);
    } finally {
      this.writing = false;
    }
    drawn?.forEach(this.rest, this);
  }

  /** The track is shown as it now is: unless it moves, it needs no more drawing. */
  rest(track: Track): void {
    if (this.changed.has(track) || (!track.ended && track.play.running)) return;
    if (track.ended) this.ended.push(track);
    for (const output of track.outputs) {
      output.awake.delete(track);
      if (!output.awake.size) this.sleepers++;
    }
    // Without updates, the lists would keep every target that was ever sought or stopped.
    if (
      this.sleepers > 4096 &&
      !this.writing &&
      this.batches.every(({ outputs }) => outputs.length < 2 * this.sleepers)
    ) {
      this.dropSleepers();
    }
  }

  private dropSleepers(): void {
    this.sleepers = 0;
    for (const batch of this.batches) {
      batch.outputs = batch.outputs.filter((output) => (output.listed = output.awake.size > 0));
    }
  }
}
