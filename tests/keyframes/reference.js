// Keyframes written out plainly, for keys that are arrays of numbers.
import { Quaternion } from 'three';

const combine = (...terms) =>
  terms[0][1].map((_, part) => terms.reduce((sum, [factor, numbers]) => sum + factor * numbers[part], 0));

/** Each quaternion with the sign that puts it nearest the one before. */
function aligned(keys) {
  const result = [];
  for (const key of keys) {
    const dot = result.at(-1)?.reduce((sum, part, at) => sum + part * key[at], 0) ?? 1;
    result.push(dot < 0 ? key.map((part) => -part) : key);
  }
  return result;
}

function catmullRom(keys, times) {
  return keys.map((_, key) => {
    const [before, after] = [Math.max(key - 1, 0), Math.min(key + 1, keys.length - 1)];
    const rate = 1 / (times[after] - times[before]);
    const velocity = combine([rate, keys[after]], [-rate, keys[before]]);
    return [velocity, velocity];
  });
}

/** The value at progress `p`. Keys of four numbers are quaternions, and `easeEach` is a function. */
export function interpolate(given, p, options = {}) {
  const { interpolation = 'linear', easeEach = (t) => t } = options;
  const times = options.times ?? given.map((_, key) => key / (given.length - 1));
  const turns = given[0].length === 4;
  const keys = turns && interpolation === 'smooth' ? aligned(given) : given;
  const reached = times.findLastIndex((time) => time <= p + 1e-12);
  if (interpolation === 'step') return keys[Math.max(reached, 0)];
  if (reached < 0 && times[0] > 0) return keys[0];
  if (reached === keys.length - 1 && times[reached] < 1) return keys[reached];
  const key = Math.min(Math.max(reached, 0), keys.length - 2);
  const [from, to, span] = [keys[key], keys[key + 1], times[key + 1] - times[key]];
  let s = (p - times[key]) / span;
  if (s > 0 && s < 1) s = easeEach(s, key);
  if (interpolation === 'linear') {
    if (turns) return new Quaternion(...from).slerp(new Quaternion(...to), s).toArray();
    return combine([1 - s, from], [s, to]);
  }
  const tangents = options.tangents ?? catmullRom(keys, times);
  const [leaving, arriving] = [tangents[key][1], tangents[key + 1][0]];
  let value = combine(
    [2 * s ** 3 - 3 * s ** 2 + 1, from],
    [span * (s ** 3 - 2 * s ** 2 + s), leaving],
    [3 * s ** 2 - 2 * s ** 3, to],
    [span * (s ** 3 - s ** 2), arriving],
  );
  if (s < 0) value = combine([1, from], [span * s, leaving]);
  if (s > 1) value = combine([1, to], [span * (s - 1), arriving]);
  return turns ? new Quaternion(...value).normalize().toArray() : value;
}

/** Options for `count` keys. `tangent()` makes one tangent. */
export function randomKeyOptions(random, count, tangent) {
  const interpolation = random.pick(['linear', 'step', 'smooth', 'cubic']);
  const options = { interpolation };
  if (random.chance(0.6)) {
    const times = Array.from({ length: count }, (_, key) => (key + random.between(0.1, 0.9)) / count);
    if (random.chance(0.7)) [times[0], times[count - 1]] = [0, 1];
    options.times = times;
  }
  if (interpolation === 'cubic')
    options.tangents = Array.from({ length: count }, () => [tangent(), tangent()]);
  return options;
}
