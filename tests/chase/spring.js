// A spring integrated in small steps, by the classical Runge-Kutta method.

export const SPRINGS = [
  ['the default', {}],
  ['an underdamped', { stiffness: 100, damping: 10 }],
  ['a barely damped', { stiffness: 400, damping: 2 }],
  ['a critically damped', { duration: 500 }],
  ['a barely overdamped', { duration: 500, bounce: -1e-7 }],
  ['an overdamped', { stiffness: 200, damping: 90, mass: 2 }],
  ['a bouncing', { duration: 600, bounce: 0.4 }],
];

export class IntegratedSpring {
  /** It starts at rest at `position`, a list of numbers. Its velocity is in units a second. */
  constructor(position, { stiffness = 170, damping = 26, mass = 1, duration, bounce = 0 } = {}) {
    const frequency = (2000 * Math.PI) / duration;
    this.pull = duration ? frequency ** 2 : stiffness / mass;
    this.drag = duration ? 2 * frequency * (1 - bounce) : damping / mass;
    this.position = [...position];
    this.goal = [...position];
    this.velocity = position.map(() => 0);
  }

  get distance() {
    return Math.hypot(...this.position.map((part, at) => part - this.goal[at]));
  }

  advance(ms) {
    const steps = Math.ceil(ms / 0.25);
    const h = ms / steps / 1000;
    this.goal.forEach((goal, at) => {
      const force = (x, v) => -this.pull * (x - goal) - this.drag * v;
      let [x, v] = [this.position[at], this.velocity[at]];
      for (let step = 0; step < steps; step++) {
        const a1 = force(x, v);
        const v2 = v + (h / 2) * a1;
        const a2 = force(x + (h / 2) * v, v2);
        const v3 = v + (h / 2) * a2;
        const a3 = force(x + (h / 2) * v2, v3);
        const v4 = v + h * a3;
        const a4 = force(x + h * v3, v4);
        x += (h / 6) * (v + 2 * v2 + 2 * v3 + v4);
        v += (h / 6) * (a1 + 2 * a2 + 2 * a3 + a4);
      }
      [this.position[at], this.velocity[at]] = [x, v];
    });
    return this.position;
  }

  /** The last millisecond, within `limit`, at which it is further from its goal than a thousandth of the greatest. */
  settlingTime(limit) {
    let [greatest, last] = [this.distance, 0];
    for (let time = 1; time < limit; time++) {
      this.advance(1);
      greatest = Math.max(greatest, this.distance);
      if (this.distance > greatest / 1000) last = time;
    }
    return last;
  }
}
