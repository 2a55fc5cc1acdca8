// A play at a negative speed shows, at each of its times, the frame that the durations put there.
import { Animator, clip, sequence } from 'tweenwarp';
import { seeded } from '../support/random.js';
import { robot, shown, upTo } from './sheets.js';

const ORDERS = { forward: [0, 1, 2, 3], reverse: [3, 2, 1, 0], pingpong: [0, 1, 2, 3, 2, 1] };

function indexAt(order, durations, time) {
  for (const index of order) if ((time -= durations[index]) < 0) return index;
  return order.at(-1);
}

test('alone or in a staggered crowd, from the end or from a reversal', () => {
  const random = seeded(8);
  for (let round = 0; round < 300; round++) {
    const [animator, group] = [new Animator(), robot({ count: random.pick([1, 3, 40]) })];
    if (random.chance(0.5)) animator.play(group, clip('walk', { repeat: Infinity }));
    animator.advance(170);
    const direction = random.pick(Object.keys(ORDERS));
    const order = ORDERS[direction];
    const durations = random.chance(0.5) ? [50, 50, 50, 50] : upTo(4, () => random.integer(1, 9) * 10);
    const length = order.reduce((sum, index) => sum + durations[index], 0);
    const [repeat, lag, speed] = [
      random.pick([0, 0, 2, Infinity]),
      random.pick([0, 10]),
      random.pick([-1, -2]),
    ];
    const turns = repeat === Infinity || random.chance(0.5);
    const settings = { stagger: lag, speed: turns ? 1 : speed };
    const play = animator.play(group, clip('idle', { durations, direction, repeat }), settings);
    let time = play.duration;
    if (turns) {
      time = Math.min(3000, play.duration - 10);
      animator.advance(time);
      play.speed = speed;
    }
    const context = { round, direction, durations, repeat, lag, turns };
    for (let step = 0; time > 0; step = random.pick([5, 10, 25, 170])) {
      animator.advance(step);
      time = Math.max(time + speed * step, 0);
      const expected = upTo(group.count, (instance) => {
        const own = Math.max(time - instance * lag, 0);
        return `idle ${indexAt(order, durations, own < length * (repeat + 1) ? own % length : length)}`;
      });
      const seen = upTo(group.count, (instance) => shown(group, instance));
      // An instance whose turn never came before the reversal has not left the clip before.
      const started = (_, instance) => !turns || instance * lag <= Math.min(3000, play.duration - 10);
      expect([context, time, seen.filter(started)]).toEqual([context, time, expected.filter(started)]);
    }
    animator.cancel();
  }
});

test('a sequence runs from its last clip to its first', () => {
  const [animator, group] = [new Animator(), robot()];
  animator.play(group, sequence([clip('idle', { fps: 10 }), clip('hit', { fps: 10 })]), { speed: -1 });
  const film = upTo(8, (at) => (animator.advance(at ? 100 : 50), shown(group)));
  expect(film).toEqual(['hit 2', 'hit 1', 'hit 0', 'idle 3', 'idle 2', 'idle 1', 'idle 0', 'idle 0']);
  expect(animator.idle).toBe(true);
});

describe('a group that has yoyoed back to its start shows its first frame', () => {
  const thereAndBack = sequence([clip('idle', { fps: 10 }), clip('hit', { fps: 10 })], {
    repeat: 1,
    yoyo: true,
  });
  const all = (crowd) => upTo(crowd.count, (instance) => shown(crowd, instance));

  test('in the instances that wait for their turn to run backwards', () => {
    const [animator, crowd] = [new Animator(), robot({ count: 3 })];
    animator.play(crowd, thereAndBack, { speed: -1, stagger: 200 });
    animator.advance(150);
    expect(all(crowd)).toEqual(['idle 0', 'idle 0', 'idle 1']);
  });

  test('in those whose whole turn lay within one update', () => {
    const [animator, crowd] = [new Animator(), robot({ count: 3 })];
    const before = shown(crowd);
    animator.play(crowd, thereAndBack, { stagger: 2000 });
    animator.advance(3500);
    expect(all(crowd)).toEqual(['idle 0', 'idle 0', before]);
  });
});
