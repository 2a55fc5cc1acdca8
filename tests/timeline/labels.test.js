import { Object3D } from 'three';
import { Animator, call, label, moveTo, on, parallel, rotate, sequence, translate, wait } from 'tweenwarp';
import { seeded } from '../support/random.js';

const playing = (motion, options) => {
  const [animator, object] = [new Animator(), new Object3D()];
  return { animator, object, playback: animator.play(object, motion, options) };
};
const labelsOf = (motion) => playing(motion).playback.labels;
const right = (options) => translate([10, 0, 0], options);
const tour = sequence([label('start'), right(), label('middle'), right(), label('end')]);

describe('at', () => {
  test('places a child at a label, and the next counts from the latest end', () => {
    const motion = sequence([
      wait(400),
      label('a'),
      wait(1000),
      wait(100, { at: 'a', delay: 50 }),
      label('b'),
    ]);
    expect(labelsOf(motion)).toEqual({ a: 400, b: 1400 });
  });

  test('takes milliseconds, and "<" for the start of the child before', () => {
    const places = [
      wait(100),
      wait(500, { delay: 20 }),
      label('with', { at: '<', delay: -5 }),
      label('late', { at: 900 }),
    ];
    expect(labelsOf(sequence([...places, label('next')]))).toEqual({ with: 115, late: 900, next: 900 });
    expect(labelsOf(parallel([wait(9, { delay: 30 }), label('a', { at: '<' }), label('b')]))).toEqual({
      a: 30,
      b: 0,
    });
  });

  test('on the child of an `on` counts in the group around it', () => {
    const other = new Object3D();
    const { animator } = playing(
      sequence([wait(200), label('a'), wait(900), on(other, right({ at: 'a', delay: 100 }))]),
    );
    animator.advance(800);
    expect(other.position.x).toBeCloseTo(5, 9);
  });

  test('lets a child start beside an endless one', () => {
    const { animator, object } = playing(sequence([rotate(1, { repeat: Infinity }), right({ at: '<' })]));
    animator.advance(500);
    expect(object.position.x).toBeCloseTo(5, 9);
  });

  test('agrees with a plain count of starts and ends, in seeded sequences', () => {
    for (let seed = 0; seed < 100; seed++) {
      const random = seeded(seed);
      const [children, expected] = [[], {}];
      let [next, latest, previous] = [0, 0, 0];
      for (let index = 0; index < 8; index++) {
        const at = random.pick([undefined, undefined, '<', random.integer(0, 900), ...Object.keys(expected)]);
        const [delay, length] = [random.integer(0, 50), random.chance(0.5) ? random.integer(1, 500) : 0];
        const start = delay + (at === undefined ? next : at === '<' ? previous : (expected[at] ?? at));
        children.push(length ? wait(length, { at, delay }) : label(`n${index}`, { at, delay }));
        if (!length) expected[`n${index}`] = start;
        [previous, latest] = [start, Math.max(latest, start + length)];
        next = at === undefined ? start + length : latest;
      }
      expect([labelsOf(sequence(children)), sequence(children).duration]).toEqual([expected, latest]);
    }
  });
});

describe('labels', () => {
  test('are timed through groups that rescale, and a repeated name has its first time', () => {
    const inner = sequence([wait(100), label('a'), wait(300)], { duration: 2000, delay: 50 });
    expect(labelsOf(sequence([inner, label('a'), label('__proto__')]))).toEqual({
      a: 550,
      ['__proto__']: 2050,
    });
  });

  test('go round with the runs of a loop', () => {
    const loop = sequence([wait(10), label('a'), wait(40), label('b'), wait(50)], { repeat: Infinity });
    const { playback } = playing(sequence([label('first'), wait(1000), loop]), { paused: true });
    const times = [0, 1005, 1010, 1050, 1105, 1110, 9e6 + 60];
    expect(times.map((time) => playback.seek(time).label)).toEqual([
      'first',
      'first',
      'a',
      'b',
      'b',
      'a',
      'b',
    ]);
  });

  test('onLabel hears of each change once, in play and on a seek', () => {
    const heard = [];
    const { animator, playback } = playing(sequence([wait(100), tour]), {
      persist: true,
      onLabel: (name, own) => heard.push([name, own === playback]),
    });
    for (let frame = 0; frame < 30; frame++) animator.advance(100);
    playback.pause().seek('middle').seek(1500).seek(0);
    expect(heard).toEqual(['start', 'middle', 'end', 'middle', undefined].map((name) => [name, true]));
  });

  test.each([
    [
      () => sequence([label('a'), wait(1, { at: 'b' })]),
      /no label earlier in this group is called "b"; there are "a"/,
    ],
    [() => sequence([wait(1, { at: 'a' }), label('a')]), /there are none/],
    [() => sequence([label('a')], { ease: 'quad.in' }), /label inside an eased/],
    [() => on([], label('a'), { stagger: 5 }), /label inside an eased, staggered/],
    [() => playing(tour, { stagger: 5 }), /label inside an eased, staggered/],
    [() => playing(right({ at: 'a' })), /outside a group/],
    [() => playing(tour).playback.seek('nowhere'), /"nowhere"; there are "start", "middle", "end"/],
    [() => playing(tour).playback.playTo('constructor'), /"constructor"/],
    [() => label(7), /label: name/],
    [() => wait(1, { at: {} }), /wait: at/],
  ])('%s is refused', (attempt, message) => expect(attempt).toThrow(message));
});

test('motion.duration is the duration of its play, unless only a target can tell', () => {
  const motions = [
    right({ delay: 10, repeat: 2, repeatDelay: 5 }),
    sequence([right(), parallel([right(), wait(70)])], { defaults: { duration: 50 }, repeat: 1 }),
    parallel([right({ repeat: Infinity })], { defaults: { duration: 50 } }),
  ];
  expect(motions.map((motion) => motion.duration)).toEqual([3020, 240, Infinity]);
  expect(motions.map((motion) => playing(motion).playback.duration)).toEqual([3020, 240, Infinity]);
  expect(on([], right(), { stagger: 1 }).duration).toBeUndefined();
});

test('progress reads and seeks', () => {
  const { animator, object, playback } = playing(tour, { persist: true });
  animator.advance(500);
  expect(playback.progress).toBe(0.25);
  playback.progress = 0.75;
  expect([playback.time, object.position.x]).toEqual([1500, 15]);
  expect(() => (playback.progress = NaN)).toThrow(/progress/);
  expect(() => (playing(right({ repeat: Infinity })).playback.progress = 1)).toThrow(/endless/);
});

describe('playTo', () => {
  test.each([7, 60, 0.1])('stops on its label at %d frames a second, in both directions', async (rate) => {
    const calls = [];
    const motion = sequence([
      right(),
      call(() => calls.push('a')),
      label('a'),
      right(),
      call(() => calls.push('b')),
    ]);
    const { animator, object, playback } = playing(motion, {
      paused: true,
      onComplete: () => calls.push('done'),
    });
    const go = (place) => {
      const arrived = playback.playTo(place);
      for (let time = 0; time < 2500; time += 1000 / rate) animator.advance(1000 / rate);
      return arrived;
    };
    expect([await go('a'), object.position.x, playback.state, animator.idle]).toEqual([
      true,
      10,
      'paused',
      true,
    ]);
    expect([await go(250), object.position.x, playback.speed]).toEqual([true, 2.5, 1]);
    expect([await go(2000), object.position.x, playback.state]).toEqual([true, 20, 'paused']);
    expect(calls).toEqual(['a', 'a', 'b']);
  });

  test('moves at the play’s speed, and revives a finished persist play', () => {
    const { animator, object, playback } = playing(tour, { persist: true, speed: 2 });
    animator.advance(5000);
    playback.playTo('start');
    animator.advance(250);
    expect([object.position.x, playback.state]).toEqual([15, 'playing']);
  });

  test.each(['pause', 'resume', 'reverse', 'finish', 'stop', 'cancel', 'restart'])(
    'gives false on %s',
    async (action) => {
      const { animator, playback } = playing(tour, { persist: true });
      const arrived = playback.playTo('middle');
      animator.advance(100);
      playback[action]();
      expect(await arrived).toBe(false);
    },
  );

  test('arrives at once under reduced motion', async () => {
    const [animator, object] = [new Animator({ reducedMotion: true }), new Object3D()];
    const arrived = animator.play(object, tour, { paused: true }).playTo('middle');
    animator.advance(1);
    expect([await arrived, object.position.x]).toEqual([true, 10]);
  });
});

test('restart plays forwards from the start, with its calls and onStart', () => {
  const log = [];
  const motion = sequence([call(() => log.push('call')), moveTo([10, 0, 0])]);
  const { animator, object, playback } = playing(motion, { persist: true, onStart: () => log.push('start') });
  animator.advance(2000);
  playback.reverse().pause().restart();
  expect(object.position.x).toBe(0);
  animator.advance(300);
  expect([object.position.x, playback.state, log]).toEqual([
    3,
    'playing',
    ['start', 'call', 'start', 'call'],
  ]);
});

test('onRepeat runs once in an update in which the outermost repeat begins a run', () => {
  const times = [];
  const inner = right({ duration: 10, repeat: 9 });
  const motion = sequence([wait(50), sequence([inner], { repeat: 5, repeatDelay: 20 })]);
  const { animator, playback } = playing(motion, { persist: true, onRepeat: ({ time }) => times.push(time) });
  for (const step of [60, 100, 10, 10, 300]) animator.advance(step);
  playback.seek(700);
  animator.advance(500);
  expect(times).toEqual([170, 480]);
});
