// Keeps the outputs that need writing, so that a frame costs nothing for what is paused or finished.
import { type Output, type Scheduler, SoloOutput, type Track, type Writer, writeLate } from './output.js';
import type { PlayTrack } from './track.js';

/** Outputs that share a writer. */
interface Batch {
  readonly writer: Writer;
  readonly outputs: Output[];
}

/** Sleeping outputs are taken off the list at each frame, and between frames once there are this many. */
const MOST_SLEEPERS = 4096;

function addTo(batches: Batch[], output: Output): void {
  const { writer } = output;
  for (const batch of batches) {
    if (batch.writer !== writer) continue;
    batch.outputs.push(output);
    return;
  }
  // Objects' poses come last, so that they take in what `set` has written in the same frame.
  if (output instanceof SoloOutput) batches.unshift({ writer, outputs: [output] });
  else batches.push({ writer, outputs: [output] });
}

/** Has each output note which of `tracks` it shows, in `chosen`, and returns those outputs. */
function choose(tracks: readonly Track[]): Output[] {
  const outputs: Output[] = [];
  for (const track of tracks) {
    for (const output of track.outputs) {
      if (output.chosen) {
        output.chosen.push(track);
      } else {
        output.chosen = [track];
        outputs.push(output);
      }
    }
  }
  return outputs;
}

const writeAllLate = (track: Track) => track.lateWriter?.write();

export class WriteQueue {
  /** How many of the listed outputs may have nothing left to write. */
  private sleepers = 0;
  /** A user's setter or warp function may be running, so nothing may be written or freed under the writer. */
  private writing = false;
  /** The outputs of each frame. */
  private readonly batches: Batch[] = [];
  /** Tracks whose clocks have changed since they were last written. */
  private readonly changed = new Set<PlayTrack>();
  /** Tracks that have ended and been written so, and wait to be settled. */
  private ended: PlayTrack[] = [];
  /** The tracks that stay awake while they do not move. */
  private readonly polled = new Set<PlayTrack>();
  /** The tracks that have late writers, and whether anything has been written since all of those ran. */
  private readonly late = new Set<PlayTrack>();
  private lateBehind = false;
  private readonly unswept = new Set<Output>();

  constructor(private readonly scheduler: Scheduler) {}

  /** No track has a change that is yet to be shown. */
  get clean(): boolean {
    return !this.changed.size;
  }

  /** A write is under way, and this is a user's getter or setter. */
  get busy(): boolean {
    return this.writing;
  }

  get hasLateWriters(): boolean {
    return this.late.size > 0;
  }

  /** A frame has something to do even though nothing moves. */
  get hasChores(): boolean {
    return this.sleepers > 0 || this.polled.size > 0;
  }

  /** The track's clock has changed: writes it at the next update, and from then on while its play moves. */
  wake(track: PlayTrack): void {
    this.changed.add(track);
    if (track.lateWriter) this.late.add(track);
    for (const output of track.outputs) {
      output.awake.add(track);
      output.failing = false;
      if (!output.listed) addTo(this.batches, output);
      output.listed = true;
      output.asleep = false;
    }
  }

  /** The track is shown as it now is: unless it moves, it needs no more writing. */
  rest(track: PlayTrack): void {
    if ((!track.ended && track.play.running) || this.changed.has(track)) return;
    if (track.polled && !track.ended) {
      this.polled.add(track);
      return;
    }
    if (track.polled) this.polled.delete(track);
    if (track.lateWriter) this.late.delete(track);
    track.lateWriter = undefined;
    if (track.ended) this.ended.push(track);
    for (const output of track.outputs) {
      output.awake.delete(track);
      output.asleep = !output.awake.size;
      if (output.asleep) this.sleepers++;
    }
    // Without updates, the lists would keep every target that was ever sought or stopped.
    if (this.sleepers <= MOST_SLEEPERS || this.writing) return;
    if (this.batches.every(({ outputs }) => outputs.length < 2 * this.sleepers)) this.dropSleepers();
  }

  /** Writes every output that has a track awake. */
  writeFrame(): void {
    if (this.sleepers) this.dropSleepers();
    const changed = this.clean ? undefined : [...this.changed];
    if (changed) this.changed.clear();
    this.run(this.batches);
    this.runLate();
    if (changed) for (const track of changed) this.rest(track);
  }

  /** At the end of an update: runs the late writers again if callbacks have had more written. */
  catchUp(): void {
    if (this.lateBehind) this.runLate();
  }

  /** Writes just these tracks' outputs, at once. Inside another write, they wait for the next frame. */
  write(tracks: readonly PlayTrack[]): void {
    if (this.writing) return;
    const changed = tracks.filter((track) => this.changed.delete(track));
    const outputs = choose(tracks);
    const batches: Batch[] = [];
    for (const output of outputs) addTo(batches, output);
    this.run(batches);
    for (const output of outputs) output.chosen = undefined;
    this.runLate(outputs);
    for (const track of changed) this.rest(track);
  }

  /** Writes the one output of a track, to take in what others have changed, and leaves the track as awake as it was. */
  refresh({ outputs }: Track): void {
    this.run([{ writer: outputs[0].writer, outputs: outputs as Output[] }]);
  }

  /** Lets outputs fold away the tracks that have ended, and returns whether there were any. */
  settle(): boolean {
    if (this.writing || !this.ended.length) return false;
    const { ended } = this;
    this.ended = [];
    const outputs = choose(ended);
    for (const output of outputs) {
      const tracks = output.chosen as Track[];
      output.chosen = undefined;
      for (const track of tracks) {
        output.tracks.delete(track);
        output.coveredPlays?.delete(track.play);
      }
      this.unswept.add(output);
      try {
        output.settle(tracks);
      } catch (error) {
        this.scheduler.fail(error);
      }
    }
    for (const track of ended) track.release();
    return true;
  }

  /** Frees the outputs that no track has joined since they were left. It comes last, as chained plays do join. */
  sweep(): void {
    if (!this.unswept.size) return;
    for (const output of this.unswept) {
      try {
        output.sweep();
        if (!output.tracks.size) output.release();
      } catch (error) {
        this.scheduler.fail(error);
      }
    }
    this.unswept.clear();
  }

  private run(batches: readonly Batch[]): void {
    this.writing = true;
    for (let index = 0; index < batches.length; index++) {
      try {
        batches[index].writer(batches[index].outputs, this.scheduler);
      } catch (error) {
        this.scheduler.fail(error);
      }
    }
    this.writing = false;
  }

  /** Runs the late writers on these outputs, or on all. */
  private runLate(outputs?: readonly Output[]): void {
    if (!this.late.size) return;
    this.scheduler.latePass++;
    this.lateBehind = !!outputs;
    this.writing = true;
    if (outputs) outputs.forEach(writeLate);
    else this.late.forEach(writeAllLate);
    this.writing = false;
  }

  private dropSleepers(): void {
    this.sleepers = 0;
    for (const { outputs } of this.batches) {
      let kept = 0;
      for (const output of outputs) {
        if (output.asleep) output.listed = false;
        else outputs[kept++] = output;
      }
      outputs.length = kept;
    }
  }
}
