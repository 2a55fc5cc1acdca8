// Seeded motions of every step, curve and timing option that the GPU takes.
import * as tw from 'tweenwarp';

const { curves } = tw;

const FAMILIES = ['quad', 'cubic', 'quart', 'quint', 'sine', 'expo', 'back', 'elastic', 'bounce'];

/** One of each kind of node. Those that jump or rise sheer come last. */
export const CURVES = {
  ...Object.fromEntries(
    FAMILIES.flatMap((name) => ['in', 'out', 'inOut'].map((mode) => [`${name}.${mode}`, curves[name][mode]])),
  ),
  power: curves.power(2.5).inOut,
  wholePower: curves.power(7).out,
  bezier: curves.cubicBezier(0.3, -0.4, 0.6, 1.3),
  points: curves.points([0, [0.7, 0.2], [0.4, 0.6], 1]),
  swinging: curves.spring({ stiffness: 170, damping: 12 }),
  creeping: curves.spring({ stiffness: 100, damping: 20.001 }),
  table: (t) => t * (2 - t) + 0.1 * Math.sin(2 * Math.PI * t),
  mirror: curves.mirror(curves.back.in),
  mix: curves.mix(curves.quad.in, curves.sine.out, 0.3),
  crossfade: curves.crossfade(curves.quad.in, curves.quad.out),
  multiply: curves.multiply(curves.quad.out, curves.sine.inOut),
  compose: curves.compose(curves.quad.in, curves.back.out),
  join: curves.join(curves.quad.in, curves.cubic.out, 0.4),
  flip: curves.flip(curves.quad.in),
  steps: curves.steps(7, 'jump-both'),
  circ: curves.circ.inOut,
};
const SMOOTH = Object.values(CURVES).slice(0, -2);

export class Motions {
  constructor(random, colors) {
    this.random = random;
    this.colors = colors;
  }

  /** One value for all instances, or one for each. */
  amount(make) {
    const list = Array.from({ length: 11 }, make);
    return this.random.chance(0.5) ? list[0] : (index) => list[index % 11];
  }

  number = (low, high) => this.amount(() => this.random.between(low, high));
  triple = (low, high) => [0, 0, 0].map(() => this.random.between(low, high));
  vector = (low, high) => this.amount(() => this.triple(low, high));
  color = () => this.amount(() => this.random.integer(0, 0xffffff));
  some = (options) => Object.fromEntries(Object.entries(options).filter(() => this.random.chance(0.4)));

  timing(endless) {
    const { random } = this;
    const options = this.some({ delay: random.between(0, 300), ease: random.pick(SMOOTH) });
    options.duration = random.between(400, 1200);
    if (!endless && random.chance(0.6)) return options;
    const repeat = endless ? Infinity : random.integer(1, 3);
    return { ...options, repeat, ...this.some({ yoyo: true, repeatDelay: random.between(0, 200) }) };
  }

  relative(timing) {
    const { random, number, vector, some } = this;
    const space = random.pick(['local', 'parent']);
    const axis = random.chance(0.5) ? [0, 1, 0] : vector(0.2, 1);
    const path = [0, 1, 2, 3].map((index) => [3 * index, random.between(-2, 2), random.between(-2, 2)]);
    return random.pick([
      () => tw.translate(vector(-5, 5), { ...timing, space, ...some({ from: vector(-1, 1) }) }),
      () => tw.rotate(number(-7, 7), { ...timing, axis, space, ...some({ from: number(-1, 1) }) }),
      () => tw.orbit(number(-4, 4), { ...timing, axis, ...some({ pivot: vector(-3, 3), orient: false }) }),
      () => tw.scale(vector(0.6, 1.4), { ...timing, ...some({ pivot: vector(-3, 3), from: 0.8 }) }),
      () => tw.shear({ xy: random.between(-1, 1), zx: 0.3 }, timing),
      () => tw.shake(number(0.1, 0.4), { ...timing, frequency: 6, seed: random.integer(0, 2 ** 31) }),
      () => tw.follow(path, { ...timing, ...some({ closed: true, orient: true }) }),
      () => this.keyframes(tw.translate, () => vector(-3, 3), timing),
      () => this.keyframes(tw.rotate, () => number(-2, 2), { ...timing, axis }),
      () => this.keyframes(tw.scale, () => vector(0.6, 1.4), timing),
    ])();
  }

  goal(timing) {
    const { random, vector, some } = this;
    const path = [0, 1, 2].map((index) => [4 * index, random.between(-2, 2), random.between(-2, 2)]);
    return random.pick([
      () => tw.moveTo(vector(-10, 10), { ...timing, ...some({ from: vector(-5, 5) }) }),
      () => tw.moveTo({ y: random.between(-5, 5) }, timing),
      () => tw.moveTo(vector(2, 10), { ...timing, around: [0, -30, 0] }),
      () => tw.scaleTo(vector(0.5, 2), { ...timing, ...some({ from: 0.5 }) }),
      () => tw.rotateTo(vector(-1, 1), { ...timing, ...some({ from: vector(-1, 1) }) }),
      () => tw.follow(path, { ...timing, absolute: true, ...some({ orient: true }) }),
      () => this.keyframes(tw.moveTo, () => vector(-8, 8), timing),
      () => this.keyframes(tw.rotateTo, () => vector(-1, 1), timing),
      () =>
        tw.keyframes(tw.moveTo, [vector(2, 8), vector(2, 8), vector(2, 8)], {
          ...timing,
          around: [0, -9, 0],
        }),
    ])();
  }

  colorStep(timing) {
    if (this.random.chance(0.3)) return this.keyframes(tw.colorTo, this.color, timing);
    return tw.colorTo(this.color(), { ...timing, ...this.some({ from: this.color() }) });
  }

  keyframes(step, key, timing) {
    const { random } = this;
    const keys = Array.from({ length: 4 }, key);
    const interpolation = random.pick(['linear', 'linear', 'step', 'smooth', 'cubic']);
    const easeEach = random.chance(0.5) ? 'sine.inOut' : keys.slice(1).map(() => random.pick(SMOOTH));
    const tangent = () =>
      step === tw.rotate ? random() : [...this.triple(0, 1), 0].slice(0, step === tw.rotateTo ? 4 : 3);
    const tangents = interpolation === 'cubic' ? { tangents: keys.map(() => [tangent(), tangent()]) } : {};
    const options = this.some({ easeEach, times: [0.1, 0.3, 0.7, 1] });
    // Where an ease creeps past a jump, floats cannot tell when it does.
    const ease = interpolation === 'step' ? undefined : timing.ease;
    return tw.keyframes(step, keys, { ...timing, ease, ...options, ...tangents, interpolation });
  }

  /** Endless motions and overlays take no pose goals. */
  motion({ endless = false, goals = !endless, depth = 0 } = {}) {
    const { random } = this;
    const timing = this.timing(endless);
    if (depth < 2 && random.chance(0.6 - 0.3 * depth)) {
      const children = Array.from({ length: random.integer(2, 3) }, () =>
        this.motion({ goals, depth: depth + 1 }),
      );
      delete timing.duration;
      if (random.chance(0.7)) delete timing.ease;
      return random.pick([tw.sequence, tw.parallel])(children, timing);
    }
    if (this.colors && random.chance(0.5)) return this.colorStep(timing);
    if (goals && random.chance(0.4)) return this.goal(timing);
    if (!endless && random.chance(0.15))
      return tw.from(random.pick([tw.translate, tw.scale])(this.vector(0.5, 2), timing));
    return this.relative(timing);
  }

  chaseGoals() {
    const { vector } = this;
    const goals = [tw.moveTo(vector(-9, 9)), tw.rotateTo(vector(-1, 1)), tw.scaleTo(vector(0.5, 2))];
    if (this.colors) goals.push(tw.colorTo(this.color()));
    return tw.parallel(goals.filter((_, index) => index === 0 || this.random.chance(0.5)));
  }

  spread() {
    const { random } = this;
    const stretches = Array.from({ length: 13 }, () => random.between(0.5, 2));
    const options = random.chance(0.7) ? { stagger: random.between(0.5, 3) } : {};
    return { ...options, ...this.some({ stretch: (index) => stretches[index % 13] }) };
  }
}
