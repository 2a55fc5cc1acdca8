// The same timelines in GSAP and in tweenwarp give the same numbers, played and sought.
import { gsap } from 'gsap';
import { Mesh, Object3D } from 'three';
import { Animator, fadeTo, from, keyframes, label, moveTo, on, parallel, scaleTo } from 'tweenwarp';
import { sequence, stagger, translate, valuesTo } from 'tweenwarp';
import { seeded } from '../support/random.js';

afterAll(() => gsap.ticker.sleep());

const poses = (objects) =>
  objects.flatMap(({ position, scale, material }) => [...position, ...scale, material?.opacity ?? 1]);

const twins = {
  'overlapping labelled sections': {
    make: () => [new Object3D(), new Object3D(), new Mesh()],
    theirs: (timeline, [a, b, c]) =>
      timeline
        .to(a.position, { x: 4, duration: 0.8, ease: 'power2.out' })
        .addLabel('middle')
        .to(a.position, { y: -2, duration: 1, ease: 'back.out(2)' })
        .to(b.position, { x: 1, z: 3, duration: 1.5, ease: 'sine.inOut' }, 'middle-=0.3')
        .to(b.scale, { y: 2, duration: 0.4, ease: 'none' }, '<0.1')
        .addLabel('last')
        .to(c.material, { opacity: 0.25, duration: 0.5, ease: 'power1.in' }, '-=0.2')
        .to(c.position, { z: '+=2', duration: 0.3, ease: 'power3.inOut', repeat: 2, yoyo: true }, 0.25),
    ours: ([a, b, c]) =>
      sequence([
        on(a, moveTo({ x: 4 }, { duration: 800, ease: 'power2.out' })),
        label('middle'),
        on(a, moveTo({ y: -2 }, { ease: 'back.out(2)' })),
        on(b, moveTo({ x: 1, z: 3 }, { duration: 1500, ease: 'sine.inOut', at: 'middle', delay: -300 })),
        on(b, scaleTo({ y: 2 }, { duration: 400, ease: 'none', at: '<', delay: 100 })),
        label('last'),
        on(c.material, valuesTo({ opacity: 0.25 }, { duration: 500, ease: 'power1.in', delay: -200 })),
        on(c, translate({ z: 2 }, { duration: 300, ease: 'power3.inOut', repeat: 2, yoyo: true, at: 250 })),
      ]),
  },
  'staggered entrances': {
    make: () => Array.from({ length: 7 }, (_, index) => new Mesh().translateX(index).translateY(1)),
    theirs(timeline, cards) {
      const each = (key) => cards.map((card) => card[key]);
      const timing = { duration: 0.6, ease: 'power2.out', stagger: { amount: 0.9, from: 'center' } };
      timeline
        .from(each('position'), { y: -3, ...timing }, 0.2)
        .from(each('material'), { opacity: 0, ...timing }, '<')
        .from(each('scale'), { x: 0, duration: 0.3, ease: 'none', stagger: { each: 0.1, from: 'end' } });
    },
    ours(cards) {
      const defaults = { duration: 600, ease: 'power2.out' };
      return sequence([
        on(cards, from(parallel([moveTo({ y: -3 }), fadeTo(0)], { defaults })), {
          stagger: stagger({ total: 900, from: 'center' }),
          delay: 200,
        }),
        on(cards, from(scaleTo({ x: 0 }, { duration: 300 })), {
          stagger: stagger({ each: 100, from: 'last' }),
        }),
      ]);
    },
  },
  keyframes: {
    make: () => [new Object3D(), new Object3D()],
    theirs: (timeline, [a, b]) =>
      timeline
        .to(a.position, {
          keyframes: {
            '0%': { x: 0, y: 0 },
            '25%': { x: 4, y: 0 },
            '100%': { x: 4, y: 2 },
            easeEach: 'sine.inOut',
          },
          duration: 1,
          ease: 'none',
        })
        .to(
          b.scale,
          { keyframes: { x: [1, 3, 0.5, 2], easeEach: 'none' }, duration: 1.2, ease: 'power1.in' },
          '-=0.4',
        ),
    ours: ([a, b]) =>
      sequence([
        on(
          a,
          keyframes(
            moveTo,
            [
              [0, 0],
              [4, 0],
              [4, 2],
            ],
            { times: [0, 0.25, 1], easeEach: 'sine.inOut' },
          ),
        ),
        on(
          b,
          keyframes(
            scaleTo,
            [1, 3, 0.5, 2].map((x) => ({ x })),
            { duration: 1200, ease: 'power1.in', delay: -400 },
          ),
        ),
      ]),
  },
};

test.each(Object.entries(twins))('%s', (_, { make, theirs, ours }) => {
  const [their, our] = [make(), make()];
  const timeline = gsap.timeline({ paused: true, defaults: { lazy: false } });
  theirs(timeline, their);
  const animator = new Animator();
  const playback = animator.play(ours(our), { persist: true, overlay: false });
  const inMs = Object.entries(timeline.labels).map(([name, time]) => [name, expect.closeTo(1000 * time, 3)]);
  expect([playback.duration, playback.labels]).toEqual([
    expect.closeTo(1000 * timeline.duration(), 3),
    Object.fromEntries(inMs),
  ]);

  // GSAP rounds its numbers to six places.
  const compare = () => {
    timeline.time(playback.time / 1000);
    expect([playback.time, poses(our)]).toEqual([
      playback.time,
      poses(their).map((number) => expect.closeTo(number, 4)),
    ]);
  };
  for (let time = 0; playback.state === 'playing'; time += 17) {
    animator.update(time);
    compare();
  }
  const random = seeded(1);
  for (let seek = 0; seek < 50; seek++) {
    playback.pause().seek(random.integer(0, playback.duration));
    compare();
  }
});
