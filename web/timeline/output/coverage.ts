// A track is covered once none of its layers follows it any longer, because later plays have hidden them or taken them
// over. The core lists such tracks, so that nothing has to search for them.
import { timingCore } from '../core.js';

interface CoverableTrack<Play> {
  readonly id: number;
  readonly play: Play;
  covered: boolean;
}

export class Coverage<Play> {
  private lastId = 0;
  private readonly tracks = new Map<number, CoverableTrack<Play>>();
  /** The plays that have had a track covered, and have not been looked at since. */
  private readonly plays = new Set<Play>();

  newId(): number {
    return ++this.lastId;
  }

  watch(track: CoverableTrack<Play>): void {
    this.tracks.set(track.id, track);
  }

  forget(track: CoverableTrack<Play>): void {
    this.tracks.delete(track.id);
  }

  /** Call it straight after the calls of the core that may drop layers, since all animators share the core's list. */
  collect(): void {
    const core = timingCore();
    for (let id = core.takeCoveredTrack(); id; id = core.takeCoveredTrack()) {
      const track = this.tracks.get(id);
      if (!track) continue;
      track.covered = true;
      this.plays.add(track.play);
    }
  }

  /** The plays that have had a track covered since the last call, or none. */
  take(): Play[] | undefined {
    if (!this.plays.size) return undefined;
    const plays = [...this.plays];
    this.plays.clear();
    return plays;
  }
}
