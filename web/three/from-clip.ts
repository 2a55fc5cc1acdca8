// Turns each track of an AnimationClip into a keyframes step.
import {
  AdditiveAnimationBlendMode,
  type AnimationClip,
  InterpolateDiscrete,
  InterpolateLinear,
  InterpolateSmooth,
  type KeyframeTrack,
  type Object3D,
} from 'three';
import { type KeyframesOptions, keyframes } from '../keyframes/index.js';
import { finite, isObject, show, wrongType } from '../runtime/checks.js';
import { type Motion, type TimingOptions, on, parallel, wait } from '../timeline/index.js';
import { type TrackBinding, bindTrack } from './track-binding.js';

/** GLTFLoader marks these. Each of their keys is three values: the in tangent, the key, and the out tangent. */
function isCubicSpline(track: KeyframeTrack): boolean {
  const { createInterpolant } = track as unknown as Record<string, Record<string, unknown> | undefined>;
  return !!createInterpolant?.isInterpolantFactoryMethodGLTFCubicSpline;
}

/**
 * The rates of `InterpolateSmooth` in a clip that plays once. It starts from rest, and passes each later key at the mean
 * of the rates on its two sides.
 */
function smoothRates({ times, values }: KeyframeTrack, size: number): Float64Array {
  const rateAfter = (at: number, key: number) =>
    times[key + 1] > times[key] ? (values[at + size] - values[at]) / (times[key + 1] - times[key]) : 0;
  return Float64Array.from(values, (_, at) => {
    const key = Math.floor(at / size);
    return key > 0 ? (rateAfter(at - size, key - 1) + rateAfter(at, key)) / 2 : 0;
  });
}

/** `span` is the seconds from progress 0 to 1. */
function keysOf(track: KeyframeTrack, { size, toKey }: TrackBinding, span: number) {
  const { times, values } = track;
  const cubic = isCubicSpline(track);
  const stride = cubic ? 3 * size : size;
  if (values.length !== times.length * stride)
    throw new RangeError(
      `it must have ${stride} values for each of its ${times.length} times, but has ${values.length}`,
    );
  const entry = (list: ArrayLike<number>, at: number, factor = 1) => {
    const numbers = [];
    for (let part = 0; part < size; part++) numbers.push(list[at + part] * factor);
    return toKey(numbers);
  };
  const each = <T>(read: (at: number) => T) => Array.from(times, (_, key) => read(key * stride));
  const keys = each((at) => entry(values, cubic ? at + size : at));
  const options: KeyframesOptions = {};
  if (cubic) {
    options.tangents = each((at) => [entry(values, at, span), entry(values, at + 2 * size, span)]);
  } else if (track.getInterpolation() === InterpolateSmooth) {
    const rates = smoothRates(track, size);
    options.tangents = each((at) => [entry(rates, at, span), entry(rates, at, span)]);
  } else if (track.getInterpolation() === InterpolateDiscrete) {
    options.interpolation = 'step';
  } else if (track.getInterpolation() !== InterpolateLinear) {
    throw new TypeError('its interpolation must be discrete, linear, smooth, or the cubic spline of glTF');
  }
  if (options.tangents) options.interpolation = 'cubic';
  return { keys, options };
}

function motionOf(track: KeyframeTrack, binding: TrackBinding, seconds: number): Motion {
  const { times } = track;
  const start = Math.min(times[0], 0);
  const span = Math.max(times[times.length - 1], seconds) - start || 1;
  const { keys, options } = keysOf(track, binding, span);
  const share = (time: number) => (time - start) / span;
  // Where keys lie outside the clip, the ease passes through only those inside. Naming it keeps out any `defaults`.
  const [first, last] = [share(0), share(seconds)];
  const ease = first === 0 && last === 1 ? 'linear' : `linear(${first.toFixed(17)}, ${last.toFixed(17)})`;
  return keyframes(binding.builder, keys, {
    ...options,
    times: Array.from(times, share),
    duration: 1000 * seconds,
    ease,
  });
}

/**
 * The clip as a motion of `keyframes`, under an `on` for each node of `root` that it names. It plays as an
 * `AnimationMixer` would play it once. The clip is copied, so later changes to it do not show.
 */
export function fromClip(root: Object3D, clip: AnimationClip, timing?: TimingOptions): Motion {
  if (!isObject(root) || !root.isObject3D) throw wrongType('fromClip: root', 'an Object3D', root);
  if (!isObject(clip) || !Array.isArray(clip.tracks))
    throw wrongType('fromClip: clip', 'an AnimationClip', clip);
  const seconds = finite(clip.duration, 'fromClip: the clip’s duration', 0);
  if (clip.blendMode === AdditiveAnimationBlendMode)
    throw new TypeError(
      `fromClip: the clip ${show(clip.name)} is additive; pass it as it was before makeClipAdditive`,
    );
  const byNode = new Map<Object3D, Motion[]>();
  for (const track of clip.tracks) {
    try {
      const binding = bindTrack(root, track);
      if (!byNode.has(binding.node)) byNode.set(binding.node, []);
      byNode.get(binding.node)?.push(motionOf(track, binding, seconds));
    } catch (cause) {
      const Kind = cause instanceof RangeError ? RangeError : TypeError;
      const name = JSON.stringify(track?.name);
      throw new Kind(`fromClip: the track ${name} cannot be played: ${(cause as Error).message}`, { cause });
    }
  }
  const parts = [...byNode].map(([node, motions]) => on(node, parallel(motions)));
  return parallel(parts.length ? parts : [wait(1000 * seconds)], timing);
}
