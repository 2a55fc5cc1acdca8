// The public face of a play.
import type { SpreadOptions } from '../instances/selection.js';
import type { Outside } from '../output/output.js';
import type { ChaseSpring } from './spring-options.js';

/** A play is `'finished'` once it has reached its end, and `'stopped'` after `stop` or `cancel`. */
export type PlaybackState = 'playing' | 'paused' | 'finished' | 'stopped';

/** The options of `Animator.play`. */
export interface PlayOptions extends SpreadOptions {
  /** The start on the animator's clock. By default the next update, or in `onComplete` the end of that play. */
  at?: number;
  /** A factor on its time; 1 by default. A negative speed starts at the end. */
  speed?: number;
  /** It waits at its start until it is resumed or sought. */
  paused?: boolean;
  /** It stays seekable and reversible after it finishes, until stopped or cancelled. */
  persist?: boolean;
  /**
   * `true` first stops the target's other plays, overlays excepted. `'auto'` freezes them only in the channels and
   * instances that this play drives, and spares `persist` plays too.
   */
  overwrite?: boolean | 'auto';
  /** Whether it rides on top of the other plays. By default, endless and `persist` motions without a pose goal do. */
  overlay?: boolean;
  /** What other code's writes mean on the channels that it drives. By default as earlier plays, or the animator, say. */
  outside?: Outside;
  /** What warnings, errors and `explain` call it. */
  name?: string;
  /** Called once it has started, after all targets are written. */
  onStart?: (playback: Playback) => void;
  /** After each update in which it moves, and after `seek`. */
  onUpdate?: (playback: Playback) => void;
  /** Called when it finishes, after all targets are written. Completions come in the order of their ends. */
  onComplete?: (playback: Playback) => void;
  /** Whenever `playback.label` changes, on a seek too. The name is `undefined` if it has gone back before the first. */
  onLabel?: (name: string | undefined, playback: Playback) => void;
  /** Once in each update in which its outermost repeating part begins a new run. */
  onRepeat?: (playback: Playback) => void;
}

/** The handle on one playing of a motion, which `play` and `chase` return. */
export interface Playback {
  /** As given to `play`. */
  readonly name: string | undefined;
  /** The time of each label, and of the first where a name repeats. */
  readonly labels: Readonly<Record<string, number>>;
  /** The last label at or before its time. */
  readonly label: string | undefined;
  /** Its time as a share of its duration. Setting it seeks. */
  progress: number;
  /** Milliseconds from its start. */
  readonly time: number;
  /** Delay and stagger included; `Infinity` if endless. */
  readonly duration: number;
  /** Whether it is playing, paused or over. A paused play never finishes. */
  readonly state: PlaybackState;
  /** True on completion, false on stop or cancel. Renewed when the play is revived. */
  readonly finished: Promise<boolean>;
  /** Changes without a jump. Negative plays backwards, to finish at 0. */
  speed: number;
  /** From 0 to 1: blends the state without the play toward the state with it. */
  weight: number;
  /** Holds it where it is. */
  pause(): this;
  /** Plays on from where it was paused. */
  resume(): this;
  /** Turns round, and plays on even if it was paused. */
  reverse(): this;
  /** Goes to a label, or to milliseconds clamped to the duration, and writes at once. */
  seek(place: number | string): this;
  /** Plays to a label or a time, in either direction, and pauses there. True on arrival; false if anything intervenes. */
  playTo(place: number | string): Promise<boolean>;
  /** Pauses a `persist` play, and has its `progress` spring to this value, within 0 to 1: a smoothed scroll. */
  scrub(progress: number, spring?: ChaseSpring): this;
  /** Goes back to the start and plays forwards. */
  restart(): this;
  /** Jumps to the end that it is heading for, and completes. Refused if endless. */
  finish(): this;
  /** Ends it, keeping the state shown. Never throws. */
  stop(): void;
  /** Ends it, taking its effect back at once. Never throws. */
  cancel(): void;
  /** Pauses, eases `weight` to 0 over `ms`, and cancels. */
  fadeOut(ms: number): this;
}
