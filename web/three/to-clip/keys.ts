// Chooses a track's keys among a channel's samples.
import {
  BooleanKeyframeTrack,
  ColorKeyframeTrack,
  type KeyframeTrack,
  NumberKeyframeTrack,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
} from 'three';
import { type Channel, type Value, dot } from './channel.js';
import type { Series } from './samples.js';

/** The cosine of half the widest turn between two keys. At half a turn, rounding would choose the way round. */
const WIDEST_TURN = 0.1;

/** q and −q are one orientation. Tools that mix keys part by part need each on the side of the one before. */
function onOneSide(quaternions: readonly Value[]): Value[] {
  let last = quaternions[0];
  return quaternions.map((next) => (last = dot(last, next) < 0 ? next.map((part) => -part) : next));
}

/** From each key, the next is as far on as a straight line stays near every sample between. */
function chooseKeys(channel: Channel, { times, values }: Series, tolerance: number): number[] {
  function fits(from: number, to: number): boolean {
    if (to >= times.length) return false;
    if (channel.kind === 'quaternion' && dot(values[from], values[to]) < WIDEST_TURN) return false;
    for (let at = from + 1; at < to; at++) {
      const share = (times[at] - times[from]) / (times[to] - times[from]);
      if (channel.error(values[from], values[to], share, values[at]) > tolerance) return false;
    }
    return true;
  }

  const keys = [0];
  for (let from = 0; from < times.length - 1;) {
    // Doubling and then halving the reach keeps a long straight stretch from costing its length squared.
    let reach = 1;
    while (fits(from, from + 2 * reach)) reach *= 2;
    for (let more = reach / 2; more >= 1; more /= 2) if (fits(from, from + reach + more)) reach += more;
    keys.push((from += reach));
  }
  return keys;
}

/** Its first and last keys are at the clip's ends, since a glTF file gives a clip's length only by its keys. */
export function trackOf(channel: Channel, series: Series, tolerance: number): KeyframeTrack {
  const { name, kind } = channel;
  const { times } = series;
  const values = kind === 'quaternion' ? onOneSide(series.values) : series.values;
  const changes = (at: number) => at === 0 || at === times.length - 1 || values[at][0] !== values[at - 1][0];
  const keys =
    kind === 'boolean'
      ? [...times.keys()].filter(changes)
      : chooseKeys(channel, { times, values }, tolerance);
  const keyTimes = keys.map((at) => times[at]);
  const numbers = keys.flatMap((at) => values[at]);
  if (kind === 'boolean') return new BooleanKeyframeTrack(name, keyTimes, numbers.map(Boolean));
  const Track = {
    number: NumberKeyframeTrack,
    vector: VectorKeyframeTrack,
    color: ColorKeyframeTrack,
    quaternion: QuaternionKeyframeTrack,
  }[kind];
  return new Track(name, keyTimes, numbers);
}
