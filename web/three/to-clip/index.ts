import { AnimationClip, type Object3D } from 'three';
import { finite, isObject, options, positive, text, wrongType } from '../../runtime/checks.js';
import { type Motion, nodeOf } from '../../timeline/motion/motion.js';
import { trackOf } from './keys.js';
import { Rehearsal } from './rehearsal.js';
import { sampleAll } from './samples.js';

/** The options of `toClip`. */
export interface ToClipOptions {
  /** The clip's name; `'motion'` by default. */
  name?: string;
  /** How far the clip may stray from the motion, in each property's own units, or in radians; 0.001 by default. */
  tolerance?: number;
  /** The milliseconds to bake; the motion's own length by default. An endless motion needs it. */
  duration?: number;
}

/** The shares of the tolerance for sampling and for choosing keys. The rest is for rounding the keys to floats. */
const SAMPLING_SHARE = 0.05;
const KEYS_SHARE = 0.85;
/** Less than this is lost in that rounding. */
const LEAST_TOLERANCE = 1e-7;
/** A day, in milliseconds. A track's times are floats, which by then are 8 ms apart. */
const LONGEST = 86_400_000;

/** Bakes a motion, as it would play on `root` from its present state, into a clip. The scene is left as it is. */
export function toClip(root: Object3D, motion: Motion, settings?: ToClipOptions): AnimationClip {
  if (!isObject(root) || !root.isObject3D) throw wrongType('toClip: root', 'an Object3D', root);
  const node = nodeOf(motion, 'toClip: motion');
  const given = options(settings, 'toClip', ['name', 'tolerance', 'duration']);
  const { name = 'motion', tolerance = 1e-3 } = given;
  text(name, 'toClip: name');
  finite(tolerance, 'toClip: tolerance', LEAST_TOLERANCE);
  if (given.duration !== undefined) positive(given.duration, 'toClip: duration');
  const rehearsal = new Rehearsal(root, node);
  try {
    const { duration = rehearsal.duration } = given;
    if (duration === Infinity)
      throw new RangeError('toClip: an endless motion needs duration, the milliseconds to bake');
    finite(duration, 'toClip: duration', 0, LONGEST);
    const tracks = sampleAll(rehearsal, duration, SAMPLING_SHARE * tolerance).flatMap((series, index) => {
      const channel = rehearsal.channels[index];
      const changes = series.values.some((value) => value !== channel.initial);
      return changes ? [trackOf(channel, series, KEYS_SHARE * tolerance)] : [];
    });
    return new AnimationClip(name, duration / 1000, tracks);
  } finally {
    rehearsal.end();
  }
}
