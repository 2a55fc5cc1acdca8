import { Animator, clip } from 'tweenwarp';
import { seeded } from '../support/random.js';
import { robot, shown, upTo } from './sheets.js';

const ORDERS = { forward: [0, 1, 2, 3], reverse: [3, 2, 1, 0], pingpong: [0, 1, 2, 3, 2, 1] };

describe.each(Object.entries(ORDERS))('direction %s', (direction, order) => {
  test('shows its frames in order on all layers, fires their events, and holds the last', () => {
    const [animator, group, entered] = [new Animator(), robot(), []];
    const events = Object.fromEntries(upTo(4, (index) => [index, () => entered.push(index)]));
    const playback = animator.play(group, clip('idle', { direction, fps: 10, repeat: 1, events }));
    expect(playback.duration).toBe(200 * order.length);
    const belts = upTo(2 * order.length, (at) => (animator.advance(at ? 100 : 50), group.frame('belt').name));
    expect(belts).toEqual([...order, ...order].map((index) => `belt_idle_${index}.png`));
    expect(entered).toEqual([...order, ...order]);
    animator.advance(1000);
    expect([shown(group), group.index]).toEqual([`idle ${order.at(-1)}`, order.at(-1)]);
  });

  test.each([[[50, 50, 50, 50]], [[10, 70, 30, 200]]])('loops a crowd with durations %j', (durations) => {
    const [animator, crowd, random] = [new Animator(), robot({ count: 601 }), seeded(5)];
    const delays = upTo(601, () => random.integer(0, 900));
    const byMillisecond = order.flatMap((index) => Array(durations[index]).fill(index));
    animator.play(crowd, clip('idle', { direction, durations, repeat: Infinity }), {
      stagger: (at) => delays[at],
    });
    for (const step of [1000.5, 17, 333, 5000]) {
      animator.advance(step);
      const indexAfter = (delay) => byMillisecond[Math.floor(animator.time - delay) % byMillisecond.length];
      expect([...crowd.indices]).toEqual(delays.map(indexAfter));
    }
  });

  test('shows its first frame when it has run back to its start', () => {
    const [animator, group] = [new Animator(), robot()];
    animator.play(group, clip('idle', { direction }), { speed: -1 });
    animator.advance(10);
    expect(group.index).toBe(order.at(-1));
    animator.advance(5000);
    expect(group.index).toBe(order[0]);
  });
});

test('a clip of one frame goes there and back in one frame', () => {
  const group = robot({ layers: { body: { clips: { still: ['body_idle_2.png'] } } } });
  expect(new Animator().play(group, clip('still', { direction: 'pingpong', fps: 10 })).duration).toBe(100);
});

test('an unknown direction is refused', () => {
  expect(() => clip('idle', { direction: 'back' })).toThrow(/direction must be one of .*"pingpong"/);
});
