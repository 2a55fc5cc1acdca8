import { Animator, clip } from 'tweenwarp';
import { seeded } from '../support/random.js';
import { robot, shown, upTo } from './sheets.js';

const COUNT = 700;
const FRAME_COUNTS = { idle: 4, walk: 12, hit: 3 };

test.each([1, 2, 3])(
  'plays on scattered instances of a crowd follow the rules of one group (seed %i)',
  (seed) => {
    const [animator, crowd, random] = [new Animator(), robot({ count: COUNT }), seeded(seed)];
    const plays = [];
    const frameOf = ({ name, start, stoppedAt = animator.time }) =>
      `${name} ${Math.floor((stoppedAt - start) / 100) % FRAME_COUNTS[name]}`;
    const initial = shown(crowd, 0);
    for (let round = 0; round < 30; round++) {
      const [first, stride] = [random.integer(0, 40) * 16, random.integer(1, 3) ** 4];
      const only = upTo(random.integer(1, 200), (at) => first + at * stride)
        .filter((at) => at < COUNT)
        .reverse();
      const [name, restore] = [Object.keys(FRAME_COUNTS)[random.integer(0, 2)], random.integer(0, 3) === 0];
      const playback = animator.play(crowd, clip(name, { fps: 10, repeat: Infinity, restore }), { only });
      plays.push({ playback, name, restore, only: new Set(only), start: animator.time });
      animator.advance(random.integer(1, 300));
      const play = plays[random.integer(0, plays.length - 1)];
      if (play.playback.state === 'playing' && play.restore) {
        play.playback.cancel();
        plays.splice(plays.indexOf(play), 1);
      } else if (play.playback.state === 'playing') {
        play.playback.stop();
        play.stoppedAt = animator.time;
      }
      const newest = (at, restoring) =>
        plays.findLast(({ only, restore }) => only.has(at) && restore === restoring);
      const expected = upTo(COUNT, (at) => newest(at, true) ?? newest(at, false));
      expect(upTo(COUNT, (at) => shown(crowd, at))).toEqual(
        expected.map((top) => (top ? frameOf(top) : initial)),
      );
      for (const each of plays.filter(({ restore, stoppedAt }) => !restore && stoppedAt === undefined)) {
        const ownsAny = [...each.only].some((at) => newest(at, false) === each);
        expect(each.playback.state).toBe(ownsAny ? 'playing' : 'stopped');
      }
    }
  },
);
