// Random curves, motions and options of a play.
const FAMILIES = ['quad', 'quint', 'sine', 'expo', 'circ', 'back', 'elastic', 'bounce'];
const UNARY = ['flip', 'reverse', 'mirror', 'scale', 'reverseScale', 'normalize', 'clamp', 'bipolar'];
const WAVE = ['amplitude', 'wavelength', 'waves'];
const SHAKE = ['range', 'shakeZ', 'seed'];
const EFFECTS = {
  liquid: [...WAVE, 'cross'],
  waves: [...WAVE, 'horizontal', 'vertical'],
  waves3d: WAVE,
  ripple: [...WAVE, 'center', 'radius'],
  lens: ['center', 'radius', 'strength', 'concave'],
  twirl: ['center', 'radius', 'angle', 'waves'],
  shaky: [...SHAKE, 'rate'],
  shakyTiles: [...SHAKE, 'rate'],
  shatteredTiles: SHAKE,
  wavesTiles: WAVE,
  jumpTiles: ['amplitude', 'waves'],
};
const TRANSITIONS = {
  flipX: [],
  flipY: [],
  pageTurn: [],
  splitRows: [],
  splitColumns: [],
  shuffleTiles: ['seed'],
  turnOffTiles: ['seed'],
  fadeOutTiles: ['toward'],
};

/** `meddle` makes a random call of its own, and `touch` does so seldom. */
export function motions(library, dice, { targets, pointer }, { meddle, touch }) {
  const { chance, choice, either, flag, list, number, pick, some, spoil, time, vector, whole } = dice;
  const { curves, warps } = library;
  const size = () => number(0.1, 3);

  function curve(depth = 2) {
    const inner = () => curve(depth - 1);
    if (depth && chance(0.3)) {
      return either(
        () => curves[pick(UNARY)](inner()),
        () => curves[pick(['crossfade', 'multiply', 'compose'])](inner(), inner()),
        () => curves[pick(['mix', 'join'])](inner(), inner(), number(0, 1)),
      );
    }
    return either(
      () => spoil(curves[pick(FAMILIES)][pick(['in', 'out', 'inOut'])]),
      () =>
        choice('ease', 'back.out', 'arch2', 'steps(3)', 'linear(0, 1e9 50%, 1)', 'cubic-bezier(0,9,1,-9)'),
      () => curves.power(size()).inOut,
      () => curves[pick(['smoothStart', 'smoothStop'])](size()),
      () =>
        (chance(0.5) ? curves.back.with({ overshoot: size() }) : curves.elastic.with({ period: size() })).out,
      () => curves.cubicBezier(number(0, 1), number(), number(0, 1), number()),
      () => curves.steps(whole(2, 5), choice('jump-start', 'jump-none', 'jump-both', 'end')),
      () => curves.points(list(2, 4, () => (chance(0.5) ? number() : [number(), number(0, 1)]))),
      () => curves.spring(some({ stiffness: size, damping: size, mass: size, velocity: number }, 0.5)),
      () => {
        const peak = pick([1, 1, -3, 1e9, 1e308, NaN]);
        return (t) => (t === 0.5 && meddle(), t * peak);
      },
    );
  }

  /** A value, or one for each instance. */
  const amount = (make, width = 1) => {
    if (chance(0.75)) return make();
    if (chance(0.3)) return Float64Array.from({ length: width * pick([1, 3, 70]) }, () => dice.between(0, 2));
    const values = list(3, 3, make);
    return (index) => (index || meddle(), values[index % 3]);
  };
  const numbers = () => amount(number);
  const vectors = () => amount(vector, 3);
  const someAxes = () =>
    either(
      vector,
      () => [number(), number()],
      () => some({ x: number, y: number, z: number }, 0.6),
    );
  const axes = () => amount(someAxes, pick([2, 3]));
  const space = () => choice('local', 'parent');
  const worldSpace = () => choice('world', 'parent');
  const object = () => spoil(pick(targets.pose.filter(({ isObject3D }) => isObject3D)));
  const color = () =>
    either(
      () => whole(0, 0xffffff),
      () => choice('red', '#0f08', 'hsl(1e308 50% 50%)'),
      () => list(3, 3, size),
    );

  const repeat = () => choice(1, 2, 3, Infinity);
  const labelName = () => choice('a', 'b');
  const timing = (own = {}) => ({
    ...some({ at: () => either(time, time, () => '<', labelName) }, 0.05),
    ...some({ duration: time }, 0.85),
    ...some({ delay: time, ease: curve, repeat, repeatDelay: time, yoyo: flag }),
    ...some(own, 0.35),
  });
  const relative = (own) => timing({ ...own, accumulate: flag });
  const spread = () =>
    some({
      stagger: () =>
        either(
          () => number(0, 9),
          () => amount(time),
          () =>
            library.staggerGrid({ columns: whole(1, 9), each: time(), from: choice('center', 'last', 1) }),
          () =>
            library.stagger({
              [pick(['each', 'total'])]: time(),
              ...some({ ease: curve, seed: () => whole(0, 99) }),
              from: either(() => choice('first', 'last', 'center', 'edges', 'random'), vector),
            }),
        ),
      ...some(
        {
          stretch: () => () => {
            const factor = size();
            return (index) => (touch(), index % 2 ? 1 : factor);
          },
        },
        0.7,
      ),
      ...some({ only: () => () => (chance(0.5) ? whole(0, 0) : [whole(1, 2), 0]) }, 0.7),
    });

  const warpOptions = (keys) => {
    const special = {
      center: () => (chance(0.5) ? pointer : [number(), number()]),
      seed: () => whole(0, 99),
      toward: () => choice('up', 'down', 'top-right', 'bottom-left'),
      smooth: () => choice('fade', 'phase', 'none'),
      pin: () => [choice('left', 'top')],
      fade: time,
      envelope: curve,
      waves: () => whole(-2, 3),
      ...Object.fromEntries(
        ['cross', 'horizontal', 'vertical', 'concave', 'shakeZ'].map((key) => [key, flag]),
      ),
    };
    return timing(Object.fromEntries(keys.map((key) => [key, special[key] ?? size])));
  };
  const warpOf = (table, shared) => {
    const name = pick(Object.keys(table));
    return warps[name](warpOptions([...table[name], ...shared]));
  };

  function keyed(builder, key, own, tangent = key) {
    const count = pick([1, 2, 3, 9]);
    const times = () =>
      Array.from({ length: count }, () => pick([0, 1, 1e-300, dice.between(0, 1)])).sort((a, b) => a - b);
    const curved = { interpolation: 'cubic', tangents: list(2 * count, 2 * count, tangent) };
    const interpolation = () => choice('step', 'linear', 'smooth');
    const easeEach = () => (chance(0.7) ? curve() : list(count - 1, count - 1, curve));
    const options = timing({ times: () => spoil(times()), interpolation, easeEach, ...own });
    return library.keyframes(spoil(builder), list(count, count, key), {
      ...options,
      ...(chance(0.25) && curved),
    });
  }

  const steps = {
    pose: [
      () => library.shake(either(numbers, axes), relative({ frequency: size, seed: () => whole(0, 99) })),
      () =>
        either(
          () => keyed(library[pick(['moveTo', 'scaleTo'])], pick([vectors, axes])),
          () => keyed(library.rotateTo, vectors, {}, () => list(4, 4, () => number())),
          () => keyed(library.translate, axes, { space }),
          () => keyed(library.rotate, numbers, { axis: vectors, space }, () => number()),
          () => keyed(library.scale, numbers, { pivot: vectors }),
        ),
      () => library.translate(axes(), relative({ from: axes, space })),
      () => library.rotate(numbers(), relative({ from: numbers, axis: vectors, space })),
      () => library.orbit(numbers(), relative({ from: numbers, axis: vectors, pivot: axes, orient: flag })),
      () => library.scale(either(numbers, axes), relative({ from: numbers, pivot: vectors })),
      () => library.shear(some({ xy: numbers, yx: numbers, zx: numbers }, 0.6), relative()),
      () => library.follow(list(2, 5, vector), relative({ closed: flag, orient: flag })),
      () => {
        const reach = number();
        return library.follow((u) => (u || meddle(), [u * u, u, u ? reach : 0]), relative({ orient: flag }));
      },
      () => library.moveTo(axes(), timing({ from: axes })),
      () => library.scaleTo(either(numbers, axes), timing({ from: axes })),
      () =>
        library.rotateTo(
          either(vectors, vectors, numbers, () => list(4, 4, () => number())),
          timing({ from: vectors }),
        ),
      () =>
        library.lookAt(
          either(vector, object, () => pointer),
          timing({ up: vector }),
        ),
      () =>
        library.moveTo(
          either(vectors, object),
          timing({ space: worldSpace, around: () => either(vectors, object) }),
        ),
      () => library.rotateTo(either(vectors, object), timing({ space: worldSpace })),
      () =>
        library.follow(
          list(2, 5, vector),
          timing({ closed: flag, absolute: flag, orient: () => choice(true, 'forward') }),
        ),
    ],
    color: [
      () => library.colorTo(amount(color, 3), timing({ from: color })),
      () => keyed(library.colorTo, () => amount(color, 3), {}, vector),
    ],
    mesh: [
      () =>
        library.fadeTo(
          amount(() => number(0, 1)),
          timing({ from: () => number(0, 1) }),
        ),
      () => keyed(library.fadeTo, () => number(0, 1)),
      () =>
        library.valuesTo(
          some({ material: () => ({ opacity: numbers() }), position: () => ({ x: number() }) }, 0.7),
          timing(),
        ),
      () => library.valuesTo({ material: { color: { g: size() } } }, timing()),
      () =>
        library.set(
          { visible: flag(), ...some({ scale: () => ({ y: dice.between(-2, 2) }) }) },
          some({ delay: time }),
        ),
      () => either(...steps.pose, ...steps.color),
    ],
    bag: [
      () => keyed(library.valuesTo, () => ({ x: numbers(), list: vector() })),
      () =>
        library.valuesTo(
          some({ x: numbers, inner: () => ({ y: numbers() }), list: vector, floats: vector }, 0.5),
          timing({ from: () => some({ x: numbers, list: vector }, 0.6) }),
        ),
      () =>
        library.set(
          some({ x: () => dice.pick([1, 1e308, -1e308]), label: () => spoil('b') }, 0.7),
          some({ delay: time }),
        ),
    ],
    warp: [
      () => warpOf(EFFECTS, ['smooth', 'fade', 'envelope', 'pin']),
      () => warpOf(EFFECTS, []),
      () => warpOf(TRANSITIONS, []),
      () => {
        const value = pick([1, NaN, 1e38, Infinity]);
        return warps.custom((positions) => (meddle(), (positions[1] = value)), warpOptions(['envelope']));
      },
    ],
    sprite: [
      () => {
        const events = () => ({ [pick([0, 1, 2, 9])]: meddle });
        const pace = chance(0.5) ? { fps: () => number(5, 60) } : { durations: () => list(3, 3, time) };
        const direction = () => choice('reverse', 'pingpong');
        return library.clip(choice('idle', 'hit'), timing({ ...pace, restore: flag, events, direction }));
      },
    ],
  };

  function motion(kind, depth = 3) {
    if (!depth || chance(0.6)) return either(...steps[kind]);
    const child = () =>
      chance(0.8)
        ? spoil(motion(kind, depth - 1))
        : either(
            () => library.call(meddle),
            () => library.wait(time()),
          );
    const group = () =>
      some(
        {
          duration: time,
          delay: time,
          ease: curve,
          repeat,
          yoyo: flag,
          accumulate: flag,
          defaults: () => ({ duration: time() }),
        },
        0.15,
      );
    return either(
      () => library.sequence(list(0, 3, child), group()),
      () => library.parallel(list(1, 3, child), group()),
      () => library.sequence([library.label('a'), child(), library.label('b'), child()], group()),
      () => library.from(child(), group()),
      () => aimed(depth - 1),
    );
  }

  function aimed(depth) {
    const kind = pick(Object.keys(steps));
    return library.on(spoil(pick(targets[kind])), motion(kind, depth), spread());
  }

  const outside = () => choice('add', 'base', 'ignore');
  const playOptions = () => ({
    ...some({ outside, overlay: flag, name: labelName, onLabel: () => meddle, onRepeat: () => meddle }, 0.15),
    ...spread(),
    ...some({ at: time, speed: number, paused: flag }, 0.12),
    ...some({ overwrite: () => choice(true, false, 'auto', 'auto') }, 0.25),
    ...some({ persist: flag, onStart: () => meddle, onUpdate: () => meddle, onComplete: () => meddle }),
  });

  const poseGoals = [
    () => library.moveTo(either(vectors, () => ({ y: number() }))),
    () => library.scaleTo(either(numbers, vectors)),
    () => library.rotateTo(vectors()),
  ];
  const colorGoal = () => library.colorTo(amount(color, 3));
  const goalSteps = {
    pose: poseGoals,
    color: [colorGoal],
    mesh: [...poseGoals, colorGoal, () => library.fadeTo(number(0, 1))],
    bag: [() => library.valuesTo(some({ x: numbers, inner: () => ({ y: numbers() }), list: vector }, 0.5))],
  };

  /** Mostly such as `chase` takes. */
  function goals(kind) {
    if (!goalSteps[kind] || chance(0.05)) return motion(kind);
    const goal = () => either(...goalSteps[kind]);
    return chance(0.7) ? goal() : library.parallel(list(0, 3, goal));
  }

  const spring = () =>
    chance(0.5)
      ? some({ stiffness: () => number(1, 500), damping: size, mass: size })
      : some({ duration: time, bounce: () => number(-1, 1) });

  function chaseOptions() {
    const { only, stretch } = spread();
    const callbacks = some({ onUpdate: () => meddle, onComplete: () => meddle });
    return {
      only,
      stretch,
      ...spring(),
      ...some({ at: time, velocity: vector, outside }, 0.12),
      ...callbacks,
    };
  }

  return { aimed, chaseOptions, curve, goals, labelName, motion, playOptions, spring };
}
