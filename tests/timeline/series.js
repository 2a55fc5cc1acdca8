// Seeded series of calls on one target, for the property that neither the frame rate nor a call moves anything.
// A new step, or a new call, joins with a line in its table.
import { BoxGeometry, Group, InstancedMesh, Mesh } from 'three';
import * as tweenwarp from 'tweenwarp';
import { instances } from 'tweenwarp/three';
import { distance } from '../support/poses.js';
import { seeded } from '../support/random.js';

export const SCENES = {
  'a mesh'() {
    const mesh = Object.assign(new Mesh(), { size: 1 });
    const { material } = mesh;
    const read = () => (
      mesh.updateMatrix(),
      [...mesh.matrix.elements, ...material.color, material.opacity, mesh.size]
    );
    return { target: mesh, read, tolerance: 1e-6 };
  },
  'an array of meshes'() {
    const meshes = Array.from({ length: 6 }, () => new Mesh());
    new Group()
      .translateX(1)
      .rotateY(1)
      .add(...meshes);
    const read = () =>
      meshes.flatMap((mesh) => (mesh.updateMatrix(), [...mesh.matrix.elements, ...mesh.material.color]));
    return { target: meshes, read, tolerance: 1e-6, many: true };
  },
  instances() {
    const mesh = new InstancedMesh(new BoxGeometry(), undefined, 6);
    const read = () => [...mesh.instanceMatrix.array, ...(mesh.instanceColor?.array ?? Array(18).fill(1))];
    return { target: instances(mesh), read, tolerance: 2e-3, many: true };
  },
};

const vector = (random, least = -2, most = 2) => [0, 1, 2].map(() => random.between(least, most));
const keys = (random, least, most) => [0, 1, 2].map(() => vector(random, least, most));

/**
 * `args` gives the builder's arguments but for its timing. A `goal` can be chased, one that is `grounded` is never an
 * overlay, one that `jumps` may do so as it starts, and one that is `lone` is not for instances.
 */
const STEPS = [
  { name: 'translate', args: (random) => [vector(random), { space: random.pick(['local', 'parent']) }] },
  { name: 'translate', args: (random) => [{ y: random() }, { from: { y: -1 } }], jumps: true },
  { name: 'rotate', args: (random) => [random.between(-5, 5), { axis: vector(random, 0.1, 1) }] },
  { name: 'orbit', args: (random) => [random.between(-3, 3), { pivot: vector(random) }] },
  { name: 'scale', args: (random) => [vector(random, 0.7, 1.3), {}] },
  { name: 'shake', args: (random) => [0.3, { seed: random.integer(1, 9), frequency: 3 }] },
  { name: 'moveTo', args: (random) => [vector(random), {}], goal: true, grounded: true },
  { name: 'moveTo', args: (random) => [{ [random.pick('xyz')]: random() }, {}], goal: true, grounded: true },
  {
    name: 'moveTo',
    args: (random) => [vector(random), { from: vector(random) }],
    grounded: true,
    jumps: true,
  },
  { name: 'scaleTo', args: (random) => [vector(random, 0.5, 2), {}], goal: true, grounded: true },
  { name: 'rotateTo', args: (random) => [vector(random), {}], goal: true, grounded: true },
  { name: 'lookAt', args: (random) => [vector(random, 20, 30), {}], grounded: true },
  { name: 'keyframes', args: (random) => [tweenwarp.moveTo, keys(random), {}], grounded: true, jumps: true },
  { name: 'keyframes', args: (random) => [tweenwarp.colorTo, keys(random, 0.3, 0.7), {}], jumps: true },
  {
    name: 'keyframes',
    args: (random) => [tweenwarp.rotateTo, keys(random), {}],
    grounded: true,
    jumps: true,
  },
  { name: 'keyframes', args: (random) => [tweenwarp.rotate, [0, ...vector(random)], { space: 'parent' }] },
  { name: 'moveTo', args: (random) => [vector(random), { around: vector(random, 4, 9) }], grounded: true },
  { name: 'moveTo', args: (random) => [vector(random), { space: 'world' }], goal: true, grounded: true },
  { name: 'follow', args: (random) => [keys(random), { orient: random.chance(0.5) }] },
  {
    name: 'follow',
    args: (random) => [keys(random), { absolute: true, orient: random.pick([false, 'forward']) }],
    grounded: true,
    jumps: true,
  },
  { name: 'colorTo', args: (random) => [vector(random, 0.3, 0.7), { from: 'gray' }], jumps: true },
  { name: 'colorTo', args: (random) => [vector(random, 0.3, 0.7), {}], goal: true },
  { name: 'valuesTo', args: (random) => [{ size: random() }, {}], goal: true, lone: true },
  { name: 'fadeTo', args: (random) => [random(), {}], goal: true, lone: true },
];

/**
 * Calls on an earlier play. One that `seeks` needs a `persist` play, and one that `takesBack` moves the target only
 * on such a play.
 */
const CONTROLS = [
  { name: 'pause', call: (play) => play.pause() },
  { name: 'resume', call: (play) => play.resume(), takesBack: true },
  { name: 'speed', call: (play, share) => (play.speed *= 0.5 + share) },
  { name: 'stop', call: (play) => play.stop() },
  { name: 'fadeOut', call: (play, share) => play.fadeOut(50 + 500 * share) },
  { name: 'cancel', call: (play) => play.cancel(), jumps: true },
  { name: 'weight', call: (play, share) => (play.weight = share), jumps: true },
  { name: 'finish', call: (play) => play.finish(), finite: true, jumps: true },
  { name: 'reverse', call: (play) => play.reverse(), finite: true, seeks: true, takesBack: true },
  { name: 'seek', call: (play, share) => play.seek(1500 * share), seeks: true, jumps: true },
  {
    name: 'progress',
    call: (play, share) => (play.progress = share),
    finite: true,
    seeks: true,
    jumps: true,
  },
  { name: 'restart', call: (play) => play.restart(), seeks: true, jumps: true },
  { name: 'playTo', call: (play, share) => play.playTo(1500 * share), seeks: true, takesBack: true },
  { name: 'scrub', call: (play, share) => play.scrub(share), finite: true, seeks: true, takesBack: true },
];

function randomStep(random, steps, timing) {
  const step = random.pick(steps);
  const args = step.args(random);
  Object.assign(args.at(-1), timing);
  return { ...step, args };
}

function randomTiming(random) {
  return {
    duration: random.between(100, 900),
    ease: random.pick(['linear', 'quad.in', 'sine.inOut']),
    delay: random.chance(0.3) ? random.between(0, 300) : 0,
    ...(random.chance(0.15) && { repeat: 1, yoyo: true }),
  };
}

function randomPlay(random, steps, spread) {
  const parts = Array.from({ length: random.pick([1, 1, 2, 3]) }, () =>
    randomStep(random, steps, randomTiming(random)),
  );
  const inverted = random.chance(0.1) && parts.every(({ name, jumps }) => !jumps && name !== 'lookAt');
  const options = {
    ...spread,
    persist: random.chance(0.4),
    overwrite: random.pick([false, false, false, true, 'auto']),
    overlay: random.pick([undefined, undefined, undefined, false, !parts.some(({ grounded }) => grounded)]),
  };
  const repeats = random.chance(0.2) ? { repeat: Infinity, yoyo: true } : {};
  const jumps = inverted || parts.some((part) => part.jumps);
  return {
    name: 'play',
    group: random.pick(['sequence', 'parallel']),
    parts,
    repeats,
    inverted,
    options,
    jumps,
  };
}

function randomChase(random, steps, { only }) {
  const goals = steps.filter(({ goal }) => goal);
  const options = { only, duration: random.between(200, 900), bounce: random.between(-0.3, 0.4) };
  return { name: 'chase', group: 'parallel', parts: [randomStep(random, goals)], options };
}

/** Plain data: calls in the order of their `time`. */
export function randomSeries(seed, many) {
  const random = seeded(seed);
  // With few kinds of step in a series, its plays meet on the same channels.
  const suited = STEPS.filter(({ lone }) => !(lone && many));
  const steps = [random.pick(suited.filter(({ goal }) => goal)), ...[0, 1, 2].map(() => random.pick(suited))];
  const calls = [];
  for (let time = 0; calls.length < 9; time += random.between(5, 500)) {
    const plays = calls.filter(({ parts }) => parts);
    const spread =
      many && random.chance(0.5) ? { only: [random.integer(0, 2), 4], stagger: random.between(0, 90) } : {};
    if (plays.length && random.chance(0.5)) {
      calls.push({ ...random.pick(CONTROLS), time, of: random.pick(plays), share: random() });
    } else {
      calls.push({ ...(random.chance(0.15) ? randomChase : randomPlay)(random, steps, spread), time });
    }
  }
  return calls;
}

const isLookAt = ({ name }) => name === 'lookAt';

/** Makes a call, unless the play cannot take it. Returns whether it may move the target. */
function perform(call, animator, target, playbacks) {
  if (call.parts) {
    const steps = call.parts.map(({ name, args }) => tweenwarp[name](...args));
    const group = tweenwarp[call.group](steps, call.repeats);
    const motion = call.inverted ? tweenwarp.from(group) : group;
    playbacks.set(call, animator[call.name](target, motion, { ...call.options, at: call.time }));
    return call.jumps;
  }
  const playback = playbacks.get(call.of);
  const { persist } = call.of.options;
  const refused = (call.seeks && !persist) || (call.finite && playback?.duration === Infinity);
  if (refused || !animator.plays().includes(playback)) return false;
  call.call(playback, call.share);
  // A stopped overlay goes beneath the others, where a lookAt aims from.
  const reaims = call.name === 'stop' && [...playbacks.keys()].some(({ parts }) => parts.some(isLookAt));
  return call.jumps || reaims || (call.takesBack && persist);
}

/** The state before each call and at the end, and the most that a call moved what it must not. `fps` 0 is one gap. */
function run(calls, makeScene, fps) {
  const [animator, { target, read }, playbacks] = [new tweenwarp.Animator(), makeScene(), new Map()];
  const states = [];
  let frame = 0;
  const reach = (time) => {
    for (; fps && (frame * 1000) / fps < time; frame++) animator.update((frame * 1000) / fps);
    animator.update(time);
    states.push(read());
  };
  let jump = 0;
  for (const call of calls) {
    reach(call.time);
    const mayJump = perform(call, animator, target, playbacks);
    // A play that has yet to start has the target written, and so shows a jump that was only put off.
    animator.play(target, IDLE, { overlay: false }).seek(0).cancel();
    animator.update(call.time);
    if (!mayJump) jump = Math.max(jump, distance(read(), states.at(-1)));
  }
  for (const later of [400, 2500]) reach(calls.at(-1).time + later);
  animator.stop();
  return { states: states.flat(), jump };
}

const IDLE = tweenwarp.parallel([tweenwarp.translate([0, 0, 0]), tweenwarp.colorTo('red')], { delay: 1000 });

/** The manual's limit: these two steps see a scrub as of a frame, and not of their own start or end. */
function readsScrubByFrame(calls) {
  const names = calls.flatMap((call) => call.parts ?? call).map(({ name }) => name);
  return names.includes('scrub') && (names.includes('rotateTo') || names.includes('lookAt'));
}

/** What is wrong with a series, if anything. */
export function faultOf(calls, makeScene) {
  const { tolerance } = makeScene();
  const { states, jump } = run(calls, makeScene, 0);
  if (!(jump <= tolerance)) return `a call moves the target by ${jump}`;
  if (readsScrubByFrame(calls)) return undefined;
  for (const fps of [7, 60, 240]) {
    const gap = distance(run(calls, makeScene, fps).states, states);
    if (!(gap <= tolerance)) return `${fps} frames a second differ from one gap by ${gap}`;
  }
}

/** Leaves out calls, and then steps, for as long as the series stays faulty. */
export function shrink(calls, makeScene) {
  for (const call of [...calls].reverse()) {
    const fewer = calls.filter((other) => other !== call && other.of !== call);
    if (fewer.length && faultOf(fewer, makeScene)) calls = fewer;
  }
  for (const call of calls) {
    for (const part of call.parts ?? []) {
      const { parts } = call;
      call.parts = parts.filter((other) => other !== part);
      if (!call.parts.length || !faultOf(calls, makeScene)) call.parts = parts;
    }
  }
  return calls;
}

export function describeSeries(calls) {
  const short = (_, value) =>
    typeof value === 'number'
      ? (+value.toFixed(2) || 0) + ''
      : typeof value === 'function'
        ? value.name
        : value;
  const text = (value) => JSON.stringify(value, short).replaceAll('"', '');
  const line = ({ name, time, of, share, parts, group, repeats, inverted, options }) =>
    of
      ? `${text(time)}: ${name} ${text(share)} of the play at ${text(of.time)}`
      : `${text(time)}: ${name} ${inverted ? 'from ' : ''}${group} ${parts.map((part) => part.name + text(part.args))} ` +
        text({ ...repeats, ...options });
  return calls.map(line).join('\n');
}
