import {
  type Animator,
  type Playback,
  type Sheet,
  SpriteGroup,
  call,
  clip,
  moveTo,
  parallel,
  sequence,
} from 'tweenwarp';

// #region
export function robots(sheet: Sheet, count = 1) {
  const layers = {
    body: 'body_{clip}_', // the first layer leads
    belt: 'belt_{clip}_',
    weapon: 'hammer_{clip}_',
    smoke: { clips: 'smoke_{clip}_', zOrder: -1 },
    shadow: { clips: 'shadow_{clip}_', zOrder: -2 },
  };
  return new SpriteGroup({ sheet, layers, count });
}

/** In step at once, even halfway through a swing. */
export const arm = (robot: SpriteGroup, weapon: string) =>
  robot.setLayer('weapon', `${weapon}_{clip}_`);

const idle = clip('idle', { repeat: Infinity });
export const march = clip('walk', { repeat: Infinity });

/** Plays over whatever is running, then uncovers it. */
export const attack = clip('attack', { restore: true });

const turn = (robot: SpriteGroup) =>
  parallel([
    clip('turn', { fps: 15, restore: true }),
    call(() => (robot.flipX = !robot.flipX), { delay: 200 }),
  ]);

/** Clips and movement are steps of one timeline. */
function leg(robot: SpriteGroup) {
  const x = robot.flipX ? -150 : 150;
  const strides = Math.round(Math.abs(x - robot.position.x) / 75);
  if (!strides) return turn(robot);
  return sequence([
    parallel([
      clip('walk', { fps: 18, repeat: strides - 1 }),
      moveTo({ x }, { duration: 667 * strides, ease: 'sine.inOut' }),
    ]),
    clip('idle'),
    attack,
    turn(robot),
  ]);
}
// #endregion

/** Has the robot do one thing at a time. It starts by walking to and fro. */
export function director(animator: Animator, robot: SpriteGroup) {
  let play: Playback;
  let walking = true;
  let turning = false;
  const next = () => {
    turning = false;
    const motion = walking ? leg(robot) : idle;
    play = animator.play(robot, motion, { onComplete: next });
  };
  next();

  return {
    setWalking(on: boolean): void {
      walking = on;
      // Which way to walk is known only once a turn is over.
      if (turning) return;
      play.stop();
      next();
    },
    turnRound(): void {
      walking = false;
      if (turning) return;
      turning = true;
      play.stop();
      play = animator.play(robot, turn(robot), { onComplete: next });
    },
  };
}
