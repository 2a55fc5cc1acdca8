import { Object3D } from 'three';
import { Animator, call, label, moveTo, sequence, translate } from 'tweenwarp';
import { IntegratedSpring, SPRINGS } from './spring.js';

let animator, dot;
beforeEach(() => ([animator, dot] = [new Animator(), new Object3D()]));

const slide = moveTo([10, 0, 0]);
const playTour = (options, motion = slide) =>
  animator.play(dot, motion, { persist: true, paused: true, ...options });
const springTo = (goal, from = 0, velocity = 0) =>
  Object.assign(new IntegratedSpring([from]), { goal: [goal], velocity: [velocity] });

test.each(SPRINGS)('progress follows %s spring, within 0 to 1', (_, spring) => {
  const [tour, model] = [playTour(), new IntegratedSpring([0], spring)];
  for (const progress of [0.5, 1, 7, 0.2, -1, 0.6]) {
    expect(tour.scrub(progress, spring)).toBe(tour);
    model.goal = [Math.min(Math.max(progress, 0), 1)];
    animator.advance(130);
    expect(tour.progress).toBeCloseTo(Math.min(Math.max(model.advance(130)[0], 0), 1), 7);
    expect(dot.position.x).toBeCloseTo(10 * tour.progress, 9);
    expect([tour.state, animator.idle]).toEqual(['paused', false]);
  }
  animator.advance(20_000);
  expect([tour.progress, dot.position.x, tour.state, animator.idle]).toEqual([0.6, 6, 'paused', true]);
});

test.each([10, 60, 1000])('the same value %i times a second changes nothing', (rate) => {
  const tour = playTour();
  for (let event = 0; event < 0.3 * rate; event++) {
    tour.scrub(1);
    animator.advance(1000 / rate);
  }
  expect(tour.progress).toBeCloseTo(springTo(1).advance(300)[0], 8);
});

test('it pauses a running play and keeps its speed, which a chase keeps in turn', () => {
  const tour = playTour({ paused: false });
  animator.advance(400);
  tour.scrub(0.9);
  const model = springTo(9, 4, 10);
  animator.advance(100);
  expect(dot.position.x).toBeCloseTo(model.advance(100)[0], 7);
  animator.chase(dot, moveTo([0, 0, 0]));
  model.goal = [0];
  animator.advance(100);
  expect(dot.position.x).toBeCloseTo(model.advance(100)[0], 6);
});

test('it takes its target back at the call, and only then', () => {
  const tour = playTour().scrub(0.5);
  animator.advance(50);
  animator.play(dot, moveTo([-3, 0, 0], { duration: 50 }));
  animator.advance(100);
  expect(dot.position.x).toBe(-3);
  tour.scrub(0.5);
  animator.advance(50);
  expect(dot.position.x).toBeCloseTo(springTo(5).advance(200)[0], 7);
});

test.each([
  [16, {}, 16],
  [251, {}, 0],
  [16, { onWake() {} }, 0],
])('after an idle gap of %i ms with %j, it has run for %i ms', (gap, options, ms) => {
  animator = new Animator(options);
  const tour = playTour();
  animator.update(1000);
  tour.scrub(1);
  animator.update(1000 + gap);
  expect(tour.progress).toBeCloseTo(springTo(1).advance(ms)[0], 8);
});

test('it reports as a seek does, up to its last update', () => {
  const calls = [];
  const onUpdate = ({ progress }) => calls.push(progress === 1);
  const motion = sequence([slide, label('there'), call(() => calls.push('marker')), slide]);
  const tour = playTour(
    { onUpdate, onLabel: (name) => calls.push(name), onComplete: () => calls.push('end') },
    motion,
  );
  tour.scrub(1);
  for (const ms of [16, 5000, 16]) animator.advance(ms);
  expect(calls).toEqual([false, 'there', true]);
});

test.each([
  ['pause', (tour) => tour.pause(), 0],
  ['seek', (tour) => tour.seek(tour.time), 0],
  ['stop', (tour) => tour.stop(), 0],
  ['resume', (tour) => tour.resume(), 1],
])('%s ends it', (_, end, moved) => {
  const tour = playTour().scrub(1);
  animator.advance(100);
  const { x } = dot.position;
  end(tour);
  animator.advance(100);
  expect(dot.position.x).toBeCloseTo(x + moved, 9);
  expect(animator.idle).toBe(!moved);
});

test('it revives a play that has finished, and jumps under reduced motion', () => {
  animator = new Animator({ reducedMotion: true });
  const tour = playTour({ paused: false });
  animator.advance(1);
  tour.scrub(0.3);
  animator.advance(1);
  expect([dot.position.x, tour.state, animator.idle]).toEqual([3, 'paused', true]);
});

test('bad calls are refused, and the play plays on', () => {
  const tour = playTour({ paused: false });
  expect(() => tour.scrub(NaN)).toThrow(/scrub: progress/);
  expect(() => tour.scrub(1, { damping: 0 })).toThrow(/scrub: damping/);
  expect(() => tour.scrub(1, { velocity: 1 })).toThrow(/unknown option/);
  expect(() => animator.play({}, sequence([])).scrub(1)).toThrow(/persist: true/);
  const endless = animator.play(new Object3D(), translate([1, 0, 0], { repeat: Infinity }), {
    persist: true,
  });
  expect(() => endless.scrub(1)).toThrow(/endless/);
  animator.advance(500);
  expect(dot.position.x).toBe(5);
});
