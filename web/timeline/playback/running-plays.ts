import type { Clock } from '../output/clock.js';

export interface Runner {
  readonly clock: Clock;
  /** Its place among the running plays, or -1. */
  runningIndex: number;
}

/**
 * The plays whose clocks run. Their ends lie side by side in one array, so that finding those that are due does not
 * fetch every play from memory, as a game that ends some in each frame would otherwise do.
 */
export class RunningPlays<Play extends Runner> {
  private readonly plays: Play[] = [];
  private readonly dueAt: number[] = [];
  /** Rises in the order in which they began to run. */
  private readonly ranks: number[] = [];
  private nextRank = 0;
  /** None is due before this, so that steady frames look at none of them. */
  private nextDue = Infinity;

  get size(): number {
    return this.plays.length;
  }

  /** Adds, updates or removes a play, to suit its clock. */
  file(play: Play): void {
    if (!play.clock.running) return this.remove(play);
    if (play.runningIndex < 0) {
      play.runningIndex = this.plays.push(play) - 1;
      this.ranks.push(this.nextRank++);
    }
    const { dueAt } = play.clock;
    this.dueAt[play.runningIndex] = dueAt;
    this.nextDue = Math.min(this.nextDue, dueAt);
  }

  /** Those that have reached their end or faded out by `now`, in the order in which they began to run; or none. */
  due(now: number): Play[] | undefined {
    if (now < this.nextDue) return undefined;
    const { plays, dueAt, ranks } = this;
    const found: number[] = [];
    let nextDue = Infinity;
    for (let index = 0; index < dueAt.length; index++) {
      if (dueAt[index] <= now) found.push(index);
      else if (dueAt[index] < nextDue) nextDue = dueAt[index];
    }
    this.nextDue = nextDue;
    return found.sort((a, b) => ranks[a] - ranks[b]).map((index) => plays[index]);
  }

  /** The last play takes its place. */
  private remove(play: Play): void {
    const index = play.runningIndex;
    if (index < 0) return;
    const { plays, dueAt, ranks } = this;
    const last = plays.length - 1;
    plays[index] = plays[last];
    dueAt[index] = dueAt[last];
    ranks[index] = ranks[last];
    plays[index].runningIndex = index;
    play.runningIndex = -1;
    plays.pop();
    dueAt.pop();
    ranks.pop();
  }
}
