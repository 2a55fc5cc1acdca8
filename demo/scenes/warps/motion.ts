import {
  Animator,
  type Grid,
  type Motion,
  type Playback,
  warps,
} from 'tweenwarp';

export function warpPlayer() {
  const animator = new Animator();
  let ripple: Playback | undefined;
  let fading: Playback | undefined;
  /** Read again every frame, so the ripple follows it. */
  const pointer = { x: 0, y: 0 };

  return {
    animator,
    pointer,

    /** The scrub bar seeks this play. */
    show(grid: Grid, warp: Motion): Playback {
      return animator.play(grid, warp, { persist: true, paused: true });
    },

    /** A second play acts on the result of the first. */
    touch(grid: Grid): Playback {
      ripple ??= animator.play(
        grid,
        warps.ripple({
          center: pointer,
          radius: 130,
          amplitude: 16,
          wavelength: 44,
          repeat: Infinity,
        }),
      );
      return ripple;
    },

    leave(): void {
      fading = ripple?.fadeOut(500) ?? fading;
      ripple = undefined;
    },

    /** For when the clock stands still, and no fade would end. */
    skipFade: () => fading?.cancel(),
  };
}
