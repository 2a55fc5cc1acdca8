// The design's formulas in three.js's maths, and random motions to try them on. A description is plain data:
// `build` makes the real motion from it, and `applyReference` evaluates it for one instance.
import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import * as tweenwarp from 'tweenwarp';
import { interpolate, randomKeyOptions } from '../keyframes/reference.js';

const EASES = {
  linear: (t) => t,
  'quad.in': (t) => t * t,
  'cubic.out': (t) => 1 - (1 - t) ** 3,
  'sine.inOut': (t) => (1 - Math.cos(Math.PI * t)) / 2,
  'back.out': (t) => 1 - (1 - t) ** 2 * (2.70158 * (1 - t) - 1.70158),
};
const SHEAR_ENTRIES = { xy: 4, xz: 8, yx: 1, yz: 9, zx: 2, zy: 6 };
const GOALS = ['moveTo', 'scaleTo'];
/** These are drawn only when `kinds` names them. `around` is a moveTo with that option. */
const CAMERA_GOALS = ['lookAt', 'around'];

export function poseFrom(matrix) {
  const pose = { t: new Vector3(), q: new Quaternion(), s: new Vector3(), h: new Matrix4() };
  matrix.decompose(pose.t, pose.q, pose.s);
  return pose;
}

export function matrixFrom({ t, q, s, h }) {
  return new Matrix4()
    .compose(t, q, new Vector3(1, 1, 1))
    .multiply(h)
    .scale(s);
}

const AXES = ['x', 'y', 'z'];
const valueFor = (amount, index) => (typeof amount === 'function' ? amount(index) : amount);

/** The parts of a vector by axis, with none for those that it does not name. */
function partsOf(value) {
  if (typeof value === 'number') return { x: value, y: value, z: value };
  return Array.isArray(value) ? Object.fromEntries(value.map((part, at) => [AXES[at], part])) : value;
}

/** The axes of position (`t`) and scale (`s`) that a step drives, such as 'tx'. */
function channelsOf({ kind, amount, options }) {
  const named = (holder, values) =>
    values.flatMap((value) => Object.keys(partsOf(valueFor(value ?? {}, 0))).map((axis) => holder + axis));
  if (['orbit', 'around', 'shake'].includes(kind) || (kind === 'translate' && options.space === 'local'))
    return named('t', [0]);
  const holders = { translate: 't', moveTo: 't', scale: options.pivot ? 'st' : 's', scaleTo: 's' }[kind];
  return [...(holders ?? '')].flatMap((holder) => named(holder, [amount, options.from]));
}

const stepsOf = (node) => node.children?.flatMap(stepsOf) ?? [node];

/** Puts a goal's `from` in place: in all its axes once it has started, and before that in those it is first to drive. */
function jumpToFrom(step, root, pose, started, index) {
  const steps = stepsOf(root);
  const driven = started ? [] : steps.slice(0, steps.indexOf(step)).flatMap(channelsOf);
  const holder = step.kind === 'moveTo' ? 't' : 's';
  for (const [axis, part] of Object.entries(partsOf(valueFor(step.options.from, index))))
    if (!driven.includes(holder + axis)) pose[holder][axis] = part;
}

/** Goes from `start` to `goal` round `center`. */
function swing(start, goal, center, p) {
  const [from, to] = [start, goal].map((point) => point.clone().sub(center));
  const axis = from.clone().cross(to).normalize();
  const distance = from.length() + (to.length() - from.length()) * p;
  return from
    .applyAxisAngle(axis, from.angleTo(to) * p)
    .setLength(distance)
    .add(center);
}

/** Unlike three.js's slerp, this may overshoot, and is exact for small angles. */
function turnToward(q, goal, p) {
  const { x, y, z, w } = goal.clone().multiply(q.clone().invert());
  const axis = new Vector3(x, y, z).multiplyScalar(w < 0 ? -1 : 1);
  const angle = 2 * Math.atan2(axis.length(), Math.abs(w));
  q.premultiply(new Quaternion().setFromAxisAngle(axis.normalize(), angle * p));
}

function turnInParent(pose, turn) {
  pose.q.premultiply(turn);
  pose.parentTurn?.premultiply(turn);
}

/** `pose.final` is what the base comes to: it aims from there, and allows for the turns in the parent's space to come. */
function aim({ final, parentTurn, q }, subject, p) {
  if (!final) return;
  const goal = new Quaternion().setFromRotationMatrix(
    new Matrix4().lookAt(subject, final.t, new Vector3(0, 1, 0)),
  );
  turnToward(q, goal.premultiply(final.parentTurn.clone().invert()).premultiply(parentTurn), p);
}

function scramble(bits) {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** A shake's offset for an amount of 1: it eases between hashed points in the unit ball, and dies away. */
function noise({ duration, frequency = 20, seed = 0 }, p, index) {
  const pointAt = (count) => {
    const bits = scramble(scramble(index + scramble(seed)) + Math.imul(count, 0x9e3779b9));
    const parts = [0, 10, 20].map((shift) => (count ? ((bits >>> shift) & 1023) / 511.5 - 1 : 0));
    return new Vector3(...parts).clampLength(0, 1);
  };
  const along = (MathUtils.clamp(p, 0, 1) * frequency * duration) / 1000;
  return pointAt(Math.floor(along))
    .lerp(pointAt(Math.floor(along) + 1), MathUtils.smoothstep(along % 1, 0, 1))
    .multiplyScalar(1 - MathUtils.smoothstep(p, 0, 1));
}

/** Keyframes are their builder's step at its full effect, with the amount that the keys give. */
function applyKeys({ kind, keys, options }, pose, p, index) {
  const list = keys.list.map((key) => [valueFor(key, index)].flat());
  const value = interpolate(list, p, keys.options);
  applyStep({ kind, amount: kind === 'rotate' ? value[0] : value, options }, pose, 1, index);
}

function applyStep({ kind, amount: given, options, anchor }, pose, p, index) {
  const own = (value) => valueFor(value, index);
  const vector = (value, others = new Vector3()) => Object.assign(others.clone(), partsOf(own(value)));
  const amount = own(given);
  const turn = () => {
    const from = own(options.from ?? 0);
    return new Quaternion().setFromAxisAngle(
      vector(options.axis ?? [0, 1, 0]).normalize(),
      from + (amount - from) * p,
    );
  };
  const pivot = vector(options.pivot ?? 0);
  if (kind === 'translate') {
    const shift = vector(options.from ?? 0).lerp(vector(amount), p);
    pose.t.add(options.space === 'local' ? shift.applyQuaternion(pose.q) : shift);
  } else if (kind === 'rotate') {
    if (options.space === 'parent') turnInParent(pose, turn());
    else pose.q.multiply(turn());
  } else if (kind === 'orbit') {
    pose.t.sub(pivot).applyQuaternion(turn()).add(pivot);
    if (options.orient !== false) turnInParent(pose, turn());
  } else if (kind === 'scale') {
    const factor = vector(options.from ?? 1, vector(1)).lerp(vector(amount, vector(1)), p);
    pose.s.multiply(factor);
    if (options.pivot) pose.t.sub(pivot).multiply(factor).add(pivot);
  } else if (kind === 'shake') {
    pose.t.add(noise(options, p, index).multiply(vector(amount)));
  } else if (kind === 'shear') {
    for (const [key, entry] of Object.entries(amount)) pose.h.elements[SHEAR_ENTRIES[key]] += own(entry) * p;
  } else if (kind === 'rotateTo') {
    if (p) pose.q.copy(anchor ?? pose.q).slerp(new Quaternion().setFromEuler(new Euler(...amount)), p);
  } else if (kind === 'lookAt') {
    aim(pose, vector(amount), p);
  } else if (kind === 'around') {
    pose.t.copy(swing(pose.t, vector(amount), vector(options.around), p));
  } else if (kind !== 'wait') {
    const state = kind === 'moveTo' ? pose.t : pose.s;
    state.lerp(vector(amount, state), p);
  }
}

function layout(node) {
  const { children = [], options } = node;
  let previous = 0;
  let natural = 0;
  const starts = children.map((child) => {
    const start = previous + (child.options.delay ?? 0);
    natural = Math.max(natural, start + layout(child).total);
    if (node.kind === 'sequence') previous = start + layout(child).total;
    return start;
  });
  const { duration = node.children ? natural : 1000, repeat = 0, repeatDelay = 0 } = options;
  return {
    starts,
    natural,
    duration,
    total: repeat ? duration + repeat * (duration + repeatDelay) : duration,
  };
}

export const lengthOf = (node) => (node.options.delay ?? 0) + layout(node).total;
export const holdsGoal = (node) =>
  [...GOALS, ...CAMERA_GOALS, 'rotateTo'].includes(node.kind) ||
  (node.kind !== 'from' && !!node.children?.some(holdsGoal));

/** Applies the steps of `node` that are in endless overlays, or those that are not. `tau` is after its delay. */
function applyNode(node, pose, tau, index, overlays, { root, inOverlay, inverted }) {
  const { repeat = 0, repeatDelay = 0, yoyo, accumulate, ease = 'linear' } = node.options;
  const { starts, natural, duration, total } = layout(node);
  inverted ||= node.kind === 'from';
  inOverlay ||= repeat === Infinity && (inverted || !holdsGoal(node));
  const applyAt = (p, childTime) => {
    if (!node.children && !!inOverlay === overlays) {
      if (GOALS.includes(node.kind) && node.options.from) jumpToFrom(node, root, pose, tau >= 0, index);
      const waits = node.keys && GOALS.includes(node.kind) && tau < 0;
      if (!waits) (node.keys ? applyKeys : applyStep)(node, pose, inverted ? 1 - p : p, index);
    }
    node.children?.forEach((child, at) =>
      applyNode(child, pose, childTime - starts[at], index, overlays, { root, inOverlay, inverted }),
    );
  };
  if (natural === Infinity) return applyAt(0, tau < 0 ? -Infinity : tau);
  if (tau < 0) return applyAt(0, -Infinity);
  const run = tau >= total ? repeat : Math.floor(tau / (duration + repeatDelay));
  let phase = tau >= total || !duration ? 1 : Math.min((tau - run * (duration + repeatDelay)) / duration, 1);
  const backward = yoyo && run % 2;
  if (backward) phase = 1 - phase;
  for (let earlier = 0; accumulate && earlier < run; earlier++) applyAt(1, Infinity);
  const p = EASES[ease](phase);
  applyAt(p, backward && !phase ? -Infinity : p >= 1 - 1e-15 ? Infinity : Math.max(p, 0) * natural);
}

const copyOf = (pose) => Object.fromEntries([...'tqsh'].map((key) => [key, pose[key].clone()]));

/** Takes a pose back toward what it was `before` a play, to `weight` of the way between them. */
function weigh(pose, before, weight) {
  for (const key of 'ts') pose[key].lerp(before[key], 1 - weight);
  pose.q.slerp(before.q, 1 - weight);
  pose.h.fromArray(
    pose.h.elements.map((entry, at) => entry + (before.h.elements[at] - entry) * (1 - weight)),
  );
}

/**
 * `plays` are { node, time, persist, weight } in the order played. A rotateTo blends from its node's `anchor`, if that
 * is given: the orientation at its start.
 */
export function applyReference(plays, pose, index) {
  const ridesOnTop = ({ node, persist }) => persist && !holdsGoal(node);
  const apply =
    (overlays, to = pose) =>
    ({ node, time, weight = 1 }) => {
      const before = weight < 1 && copyOf(to);
      applyNode(node, to, time - (node.options.delay ?? 0), index, overlays, { root: node });
      if (before) weigh(to, before, weight);
    };
  const base = plays.filter((play) => !ridesOnTop(play));
  const final = copyOf(pose);
  final.parentTurn = new Quaternion();
  base.forEach(apply(false, final));
  Object.assign(pose, { final, parentTurn: new Quaternion() });
  base.forEach(apply(false));
  plays.filter(ridesOnTop).forEach(apply(false));
  plays.forEach(apply(true));
  return pose;
}

export function build({ kind, amount, options, children, keys }) {
  if (keys) {
    const own = Object.entries(options).filter(([key]) => key !== 'from');
    const tangents = keys.options.tangents?.map((pair) => (kind === 'rotate' ? pair.flat() : pair));
    return tweenwarp.keyframes(tweenwarp[kind], keys.list, {
      ...Object.fromEntries(own),
      ...keys.options,
      tangents,
    });
  }
  if (kind === 'wait') return tweenwarp.wait(options.duration, options);
  if (kind === 'from') return tweenwarp.from(build(children[0]), options);
  return tweenwarp[kind === 'around' ? 'moveTo' : kind](children?.map(build) ?? amount, options);
}

function randomStep(random, { kinds, accumulable, inverted }) {
  const varied = (draw) => {
    const values = Array.from({ length: 7 }, draw);
    return random.chance(0.3) ? (index) => values[index % 7] : values[0];
  };
  const vector = (least, most) => varied(() => [0, 0, 0].map(() => random.between(least, most)));
  const axes = (least, most) => {
    const named = random.pick(['xyz', 'xyz', 'xyz', 'xy', 'x', 'y', 'xz']);
    const part = (axis) => [axis, random.between(least, most)];
    return named === 'xyz' ? vector(least, most) : varied(() => Object.fromEntries([...named].map(part)));
  };
  const sometimes = (key, value) => (random.chance(0.4) ? { [key]: value } : {});
  const from = (value) => (accumulable ? {} : sometimes('from', value));
  const angle = () => varied(() => random.between(-8, 8));
  const axis = random.pick([[1, 0, 0], [0, 2, 0], [0, 0, 1], [0, -1, 0], undefined, vector(0.2, 1)]);
  const space = random.pick(['local', 'parent']);
  const kind = random.pick(kinds);
  if (CAMERA_GOALS.includes(kind)) {
    const point = () => [0, 0, 0].map(() => random.between(-9, 9));
    const options = { duration: random.pick([0, 250, 700]), ...(kind === 'around' && { around: point() }) };
    return { kind, amount: kind === 'around' ? vector(-3, 3) : point(), options };
  }
  const [amount, options] = {
    translate: [axes(-2, 2), { space, ...from(axes(-1, 1)) }],
    rotate: [angle(), { axis, space, ...from(angle()) }],
    orbit: [
      angle(),
      { axis, ...sometimes('pivot', vector(-2, 2)), ...sometimes('orient', false), ...from(angle()) },
    ],
    scale: [random.pick([axes(0.8, 1.15), 0.9, -1]), { ...sometimes('pivot', vector(-1, 1)), ...from(1.1) }],
    shear: [{ [random.pick(Object.keys(SHEAR_ENTRIES))]: varied(() => random.between(-0.3, 0.3)) }, {}],
    moveTo: [axes(-3, 3), inverted ? {} : from(axes(-3, 3))],
    scaleTo: [axes(0.5, 2), inverted ? {} : from(axes(0.5, 2))],
    shake: [vector(0, 1), { ...sometimes('frequency', 7), ...sometimes('seed', 5) }],
    wait: [undefined, {}],
  }[kind];
  const step = {
    kind,
    amount,
    options: { ...options, duration: random.pick([0, 100, 250, 333, 700, 1000]) },
  };
  const size = () => vector(0.8, 1.2);
  const place = () => vector(-2, 2);
  const key = { translate: place, moveTo: place, scale: size, scaleTo: size, rotate: angle }[kind];
  if (!key || accumulable || (inverted && GOALS.includes(kind)) || random.chance(0.75)) return step;
  const list = Array.from({ length: random.integer(2, 5) }, key);
  const tangent = () => Array.from({ length: kind === 'rotate' ? 1 : 3 }, () => random.between(-0.5, 0.5));
  // A goal's first key acts as its `from`.
  step.options.from = GOALS.includes(kind) ? list[0] : undefined;
  return {
    ...step,
    amount: list[0],
    keys: { list, options: randomKeyOptions(random, list.length, tangent) },
  };
}

export const RELATIVE = ['translate', 'rotate', 'orbit', 'scale', 'shear', 'shake', 'wait'];

export function randomNode(random, settings = {}) {
  const { depth = 3, endless = true, accumulable = false, kinds = [...RELATIVE, ...GOALS] } = settings;
  const accumulate = random.chance(0.15) && !settings.inverted;
  const repeat = endless && random.chance(0.2) ? Infinity : random.pick([0, 0, 0, 1, 2, accumulate ? 3 : 0]);
  const bends = repeat > 0 || random.chance(0.3);
  const uniform =
    accumulate && !accumulable
      ? random.pick([RELATIVE, kinds.filter((kind) => GOALS.includes(kind))])
      : kinds;
  const inner = {
    depth: depth - 1,
    accumulable: accumulable || accumulate,
    kinds: uniform.length ? uniform : kinds,
    inverted: settings.inverted,
  };
  let node;
  if (depth && random.chance(0.6)) {
    const kind = !inner.accumulable && random.chance(0.2) ? 'from' : random.pick(['sequence', 'parallel']);
    const count = kind === 'from' ? 1 : random.integer(1, 3);
    inner.inverted ||= kind === 'from';
    const mayBeEndless = (at) =>
      endless && !bends && !accumulate && (kind === 'parallel' || at === count - 1);
    const children = Array.from({ length: count }, (_, at) =>
      randomNode(random, { ...inner, endless: mayBeEndless(at) }),
    );
    node = { kind, children, options: bends && random.chance(0.4) ? { duration: 900 } : {} };
  } else {
    node = randomStep(random, inner);
  }
  const { options } = node;
  if (random.chance(0.3)) options.delay = random.integer(0, 300);
  if (bends || !node.children) options.ease = random.pick(Object.keys(EASES));
  if (repeat)
    Object.assign(options, { repeat, repeatDelay: random.pick(layout(node).duration ? [0, 0, 130] : [130]) });
  if (repeat) options[accumulate ? 'accumulate' : 'yoyo'] = accumulate || random.chance(0.5);
  return node;
}

export function randomMatrix(random) {
  const vector = (least, most) => new Vector3(...[0, 0, 0].map(() => random.between(least, most)));
  const turn = new Quaternion().setFromAxisAngle(vector(0.1, 1).normalize(), random.between(-3, 3));
  return new Matrix4().compose(vector(-3, 3), turn, vector(0.5, 2));
}
