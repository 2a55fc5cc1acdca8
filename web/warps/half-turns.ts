// Finds finished warps that undo each other, so that a card can be flipped for ever on top of a waving flag.

/** A bit for each line that a warp can turn about. */
export const enum HalfTurn {
  AboutVertical = 1,
  AboutLeftEdge = 2,
  AboutHorizontal = 4,
}

/** These two lines are parallel, so that the order of turns about them matters. */
const PARALLEL_LINES = HalfTurn.AboutVertical | HalfTurn.AboutLeftEdge;

interface Turning {
  /** Set only if it has ended, and all that it leaves in force are these whole half turns. */
  readonly halfTurns?: readonly HalfTurn[];
}

/** Where the shortest run at the end of `plays` begins whose turns add up to nothing, or -1. */
function startOfUndoneRun(plays: readonly Turning[]): number {
  let turned = 0;
  let used = 0;
  for (let at = plays.length - 1; at >= 0; at--) {
    const { halfTurns } = plays[at];
    if (!halfTurns) break;
    for (const line of halfTurns) {
      turned ^= line;
      used |= line;
    }
    if ((used & PARALLEL_LINES) === PARALLEL_LINES) break;
    if (!turned) return at;
  }
  return -1;
}

/** The plays that can be left out without changing the result, those that leave nothing in force among them. */
export function findUndone<T extends Turning>(plays: readonly T[]): T[] {
  const kept: T[] = [];
  const undone: T[] = [];
  for (const play of plays) {
    kept.push(play);
    const start = startOfUndoneRun(kept);
    if (start >= 0) undone.push(...kept.splice(start));
  }
  return undone;
}
