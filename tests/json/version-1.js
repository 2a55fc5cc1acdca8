// What each file of tests/fixtures/motions-v1 means, in code. A new builder gets a new file: the old ones never change.
import * as tw from 'tweenwarp';

const { curves, on, parallel, sequence, translate, warps } = tw;

export const meanings = {
  typed: ({ targets }) =>
    sequence([
      tw.moveTo([0, 2, 0], { duration: 400, ease: 'cubic.out' }),
      on(targets.crowd, tw.rotate(6.283, { repeat: Infinity })),
    ]),

  poses: ({ targets, functions }) =>
    sequence([
      translate([1, 2, 3], { from: { x: 0, y: 1, z: 0 }, space: 'local' }),
      tw.rotate(2, { axis: [1, 1, 0], from: 0.5, space: 'parent' }),
      tw.orbit(-1, { axis: [0, 0, 1], pivot: [1, 0, 0], from: 0.25, orient: false }),
      tw.scale(2, { from: [1, 0.5, 1], pivot: [0, 1, 0] }),
      tw.follow(
        [
          [0, 0, 0],
          [1, 2, 0],
          [3, 0, 1],
        ],
        { closed: true, orient: true },
      ),
      tw.moveTo({ x: 1, y: 0, z: -1 }),
      tw.rotateTo([0, 0.6, 0, 0.8]),
      tw.rotateTo({ x: 1, y: 0.5, z: 0, order: 'ZYX' }),
      tw.scaleTo([1, 2, 3]),
      on(
        targets.crowd,
        parallel([
          translate(functions.place),
          tw.scaleTo(new Float32Array([0.1, 0.2, 0.3, 0.4])),
          tw.rotate(new Float64Array([0.1, 0.2, 0.3, 0.4])),
          tw.shear({ xy: 0.5, zx: functions.half }),
        ]),
      ),
    ]),

  cameras: ({ targets }) =>
    sequence([
      parallel([
        tw.lookAt(targets.subject, { up: [0, 1, 1] }),
        tw.moveTo([0, 1, 4], { around: targets.subject }),
      ]),
      tw.lookAt([1, 2, 3]),
      tw.moveTo([4, 0, 0], { around: [0, 0, 0], space: 'world' }),
      tw.moveTo(targets.subject),
      tw.rotateTo(targets.subject),
      tw.rotateTo([1, 0, 0], { space: 'world' }),
      tw.follow(
        [
          [0, 0, 0],
          [1, 2, 0],
          [3, 0, 1],
        ],
        { absolute: true, orient: 'forward' },
      ),
    ]),

  entrances: () =>
    sequence([
      tw.from(parallel([translate({ y: 2 }), tw.scaleTo([2, 3]), tw.fadeTo(0)]), {
        delay: 100,
        defaults: { duration: 400 },
      }),
      tw.moveTo({ x: 1 }, { from: [3, 4] }),
      tw.orbit(1, { pivot: [1, 0] }),
      tw.colorTo('red', { from: 'blue' }),
      tw.valuesTo({ material: { opacity: 0.5 } }, { from: { material: { opacity: 0.25 } } }),
    ]),

  timing: ({ targets: { crowd }, functions }) =>
    sequence(
      [
        tw.wait(200),
        tw.label('go', { delay: 10 }),
        translate([1, 0, 0], { repeat: 2, repeatDelay: 50, accumulate: true }),
        tw.rotate(1, { at: 'go', delay: 50, repeat: 1, yoyo: true }),
        tw.scale(2, { at: '<' }),
        tw.call(functions.note, { at: 300 }),
        parallel([translate([0, 1, 0]), tw.rotate(1)], { duration: 700, delay: -100, ease: 'ease-in' }),
        on(crowd, tw.rotate(1), { stagger: 40, stretch: functions.half, only: [0, 2, 3] }),
        on(crowd, tw.scale(2), { stagger: [0, 90, 30, 60], stretch: [1, 2, 1, 2] }),
        on(crowd, tw.scale(2), { stagger: functions.half, only: 1 }),
        on(crowd, tw.rotate(1), { stagger: tw.stagger({ total: 300, from: 'random', seed: 4 }) }),
        on(crowd, tw.rotate(1), { stagger: tw.stagger({ each: 50, from: [1, 0, 0], ease: 'quad.in' }) }),
        on(crowd, tw.rotate(1), { stagger: tw.staggerGrid({ columns: 2, each: 80, from: 'last' }) }),
      ],
      { defaults: { duration: 300, ease: 'sine.inOut' } },
    ),

  values: ({ targets, functions }) =>
    parallel([
      sequence(['gold', 0x336699, [1, 0, 0.5], { r: 0, g: 1, b: 0 }].map((color) => tw.colorTo(color))),
      tw.fadeTo(0.25),
      on(targets.crowd, tw.valuesTo({ material: { opacity: functions.half } })),
      on(
        targets.props,
        sequence([
          tw.valuesTo({ level: 3, list: [0, 5], tint: { r: 0.5 } }),
          tw.set({ name: 'b', on: true, map: targets.texture, run: functions.note }, { delay: 100 }),
          tw.set({ level: 0, map: null }, { delay: 1000 }),
        ]),
      ),
    ]),

  keyframes: ({ targets, functions }) =>
    sequence([
      tw.keyframes(tw.moveTo, [[0, 0, 0], functions.place, { x: 4, y: 2, z: 0 }], { times: [0, 0.25, 1] }),
      tw.keyframes(tw.rotateTo, [[0, 0, 0], { x: 1, y: 0, z: 2, order: 'ZYX' }], {
        interpolation: 'cubic',
        tangents: [0, 1, -1, 0].map((y) => [0, y, 0, 0]),
      }),
      tw.keyframes(tw.scaleTo, [1, [1, 2, 3], 2], { interpolation: 'step' }),
      tw.keyframes(translate, [{ y: 0 }, { y: 2 }, { x: 1 }], { space: 'local', interpolation: 'smooth' }),
      tw.keyframes(tw.rotate, [0, 7, -1], { axis: [1, 0, 0], easeEach: ['quad.in', functions.square] }),
      tw.keyframes(tw.scale, [1, 2, 1], { pivot: [0, 1, 0], easeEach: curves.flip('sine.in'), ease: 'ease' }),
      tw.keyframes(tw.colorTo, ['white', 0x336699, [1, 0, 0.5]]),
      tw.keyframes(tw.fadeTo, [1, 0.5], { interpolation: 'cubic', tangents: [0, -1, 0, 0] }),
      on(
        targets.props,
        tw.keyframes(
          tw.valuesTo,
          [0, 5, 2].map((level) => ({ level, tint: { r: level / 5 } })),
        ),
      ),
      on(targets.crowd, tw.shake([1, 2, 0], { frequency: 7, seed: 3 })),
    ]),

  sprites: ({ targets, functions }) =>
    on(
      targets.hero,
      sequence([
        tw.clip('walk', { fps: 10, direction: 'pingpong', events: { 1: functions.note } }),
        tw.clip('walk', { durations: [50, 100, 200], restore: true, repeat: 1 }),
      ]),
    ),

  warps: ({ targets, functions }) =>
    on(
      targets.grid,
      parallel([
        warps.liquid({ waves: 3, amplitude: 0.1, wavelength: 2, cross: true, pin: ['left', 'top'] }),
        warps.waves({ vertical: false, horizontal: true, smooth: 'phase' }),
        warps.waves3d({ fade: 100, envelope: 'quad.out' }),
        warps.wavesTiles({ envelope: functions.square }),
        warps.ripple({ center: [1, 1], radius: 2 }),
        warps.lens({ center: targets.pointer, strength: 0.5, concave: true }),
        warps.twirl({ center: { x: 2, y: 1 }, angle: 0.3 }),
        warps.shaky({ range: 0.1, shakeZ: true, seed: 3, rate: 20 }),
        warps.shakyTiles(),
        warps.shatteredTiles(),
        warps.jumpTiles(),
        warps.custom(functions.lift),
        warps.flipX(),
        warps.flipY(),
        warps.pageTurn(),
        warps.shuffleTiles({ seed: 2 }),
        warps.splitRows(),
        warps.splitColumns(),
        warps.turnOffTiles({ delay: 500 }),
        warps.fadeOutTiles({ toward: 'up', delay: 500 }),
      ]),
    ),

  curves({ functions }) {
    const families = [
      curves.power(2.5),
      curves.back.with({ overshoot: 3 }),
      curves.elastic.with({ period: 0.5 }),
    ];
    const unary = ['flip', 'reverse', 'mirror', 'scale', 'reverseScale', 'normalize', 'clamp', 'bipolar'];
    const eases = [
      curves.bounce.out,
      curves.smoothStep,
      curves.cubicBezier(0.2, 0, 0, 1),
      curves.steps(4, 'jump-both'),
      curves.parse('linear(0, 0.8 25%, 1)'),
      functions.square,
      curves.spring({ stiffness: 200, damping: 12, mass: 2, velocity: 1 }),
      curves.spring({ bounce: 0.3 }),
      curves.points([0, [0.5, 0.2], [0.7, 0.4, 0.6], 1]),
      curves.smoothStart(3),
      curves.smoothStop(1.5),
      ...families.flatMap((family) => [family.in, family.out, family.inOut]),
      ...unary.map((type) => curves[type]('back.in')),
      ...['crossfade', 'multiply', 'compose'].map((type) => curves[type]('quad.in', functions.square)),
      curves.mix(curves.flip(curves.linear), 'sine.out', 0.25),
      curves.join('quad.in', 'expo.out', 0.3),
    ];
    return parallel(eases.map((ease) => translate([1, 0, 0], { ease })));
  },
};
