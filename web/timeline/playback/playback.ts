// The public face of a play.
import type { SpreadOptions } from '../instances/selection.js';

export type PlaybackState = 'playing' | 'paused' | 'finished' | 'stopped';

export interface PlayOptions extends SpreadOptions {
  /** The start on the animator's clock. By default the next update, or in `onComplete` the end of that play. */
  at?: number;
  /** A negative speed starts at the end. */
  speed?: number;
  paused?: boolean;
  /** It stays seekable and reversible after it finishes, until stopped or cancelled. */
  persist?: boolean;
  /** First stops the target's other plays, overlays excepted. */
  overwrite?: boolean;
  onStart?: (playback: Playback) => void;
  /** After each update in which it moves, and after `seek`. */
  onUpdate?: (playback: Playback) => void;
  onComplete?: (playback: Playback) => void;
}

export interface Playback {
  /** Milliseconds from its start. */
  readonly time: number;
  /** Delay and stagger included; `Infinity` if endless. */
  readonly duration: number;
  readonly state: PlaybackState;
  /** True on completion, false on stop or cancel. Renewed when the play is revived. */
  readonly finished: Promise<boolean>;
  /** Changes without a jump. Negative plays backwards, to finish at 0. */
  speed: number;
  /** From 0 to 1: blends the state without the play toward the state with it. */
  weight: number;
  pause(): this;
  resume(): this;
  /** Turns round, and plays on even if it was paused. */
  reverse(): this;
  /** Goes to `ms`, clamped to the duration, and writes at once. */
  seek(ms: number): this;
  /** Jumps to the end that it is heading for, and completes. Refused if endless. */
  finish(): this;
  /** Ends it, keeping the state shown. Never throws. */
  stop(): void;
  /** Ends it, taking its effect back at once. Never throws. */
  cancel(): void;
  /** Pauses, eases `weight` to 0 over `ms`, and cancels. */
  fadeOut(ms: number): this;
}
