// Seeks, reversals, weights and stops on random plays, with a rotateTo on top, against the reference model.
import { Animator } from 'tweenwarp';
import { BOTH_PATHS, expectClose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import {
  applyReference,
  build,
  lengthOf,
  matrixFrom,
  poseFrom,
  randomMatrix,
  randomNode,
} from './reference.js';

/** Each makes a call on a play, and the same change to its model. */
const CONTROLS = [
  (play, share) => ((play.time = share * lengthOf(play.node)), play.playback.seek(play.time)),
  (play) => ((play.speed *= -1), play.playback.reverse()),
  (play, share) => (play.playback.weight = play.weight = share),
];

function pass(plays, ms) {
  for (const play of plays)
    play.time = Math.min(Math.max(play.time + play.speed * ms, 0), lengthOf(play.node));
}

/** A play that has run back to its start shows nothing of it. */
const shown = (play) => (play.time === 0 ? { ...play, time: -Infinity } : play);

test.each(BOTH_PATHS)('controlled plays on %s follow the model', (_, makeRig) => {
  for (let seed = 1; seed <= 100; seed++) {
    const [random, animator, rig] = [seeded(seed), new Animator(), makeRig(1)];
    rig.setMatrix(0, randomMatrix(random));
    const rest = rig.matrix(0);
    const start = (node) => {
      const playback = animator.play(rig.target, build(node), { persist: true, overlay: false });
      return { node, playback, time: 0, speed: 1, weight: 1 };
    };
    const lasting = () => ({
      kind: 'sequence',
      children: [
        randomNode(random, { depth: 2, endless: false }),
        { kind: 'wait', options: { duration: 300 } },
      ],
      options: {},
    });
    const plays = [start(lasting()), start(lasting())];
    const poseOf = (some) => applyReference(some.map(shown), poseFrom(rest), 0);
    const turn = {
      kind: 'rotateTo',
      amount: [random(), 2, -random()],
      options: { duration: 700, delay: 50 },
    };
    for (let round = 0; round < 8; round++) {
      if (round === 4) {
        plays.push(start(turn));
        const atItsStart = plays.slice(0, 2).map((play) => ({ ...play }));
        pass(atItsStart, turn.options.delay);
        turn.anchor = poseOf(atItsStart).q;
      }
      const ms = random.between(60, 400);
      animator.advance(ms);
      pass(plays, ms);
      const expected = matrixFrom(poseOf(plays));
      const size = Math.max(10, ...expected.elements.map(Math.abs));
      expectClose(
        rig.matrix(0),
        expected,
        size * Math.max(10 * rig.tolerance, 1e-7),
        `seed ${seed}, round ${round}`,
      );
      // The lowest is the one to stop, since a seek would cancel the goals of a stopped play above it.
      const play = plays[random.integer(0, 1)];
      if (!play.speed) continue;
      if (play === plays[0] && random.chance(0.2)) {
        play.playback.stop();
        play.speed = 0;
      } else {
        random.pick(CONTROLS)(play, random());
      }
    }
    animator.stop();
  }
});
