import {
  type Animator,
  deg,
  orbit,
  parallel,
  rotate,
  scale,
  sequence,
  wait,
} from 'tweenwarp';
import { type GpuMatrices, gpuMatrices } from 'tweenwarp/gpu';
import type { Ring } from './ring.js';

export const period = 24_000;

// #region
export function dance(animator: Animator, ring: Ring) {
  // Float32Arrays, with a value for each cube.
  const { matrices, axis, pivot, stagger } = ring;
  const repeat = Infinity;

  // Steps act in order: round the tube, then round the ring.
  const circle = parallel(
    [orbit(deg(720), { axis, pivot }), orbit(deg(360))],
    { duration: period, repeat },
  );

  const spin = sequence(
    [
      rotate(deg(360), { axis: [1, 0, 0] }),
      rotate(deg(360), { axis: [0, 1, 1] }),
    ],
    { defaults: { duration: 2000, ease: 'sine.inOut' }, repeat },
  );

  const pulse = sequence(
    [
      scale(2.5, { duration: 300, ease: 'quad.out' }),
      scale(1 / 2.5, { duration: 1100, ease: 'sine.inOut' }),
      wait(1600),
    ],
    { repeat },
  );

  // Each frame, animator.advance(ms) rewrites the matrices.
  // A switch eases its play's speed or weight.
  return {
    Orbit: [animator.play(matrices, circle), 'speed'],
    Spin: [animator.play(matrices, spin, { stagger }), 'speed'],
    Pulse: [animator.play(matrices, pulse, { stagger }), 'weight'],
  } as const;
}

// The plays go on either way. On the GPU, draw from its buffer.
export function moveWork(
  last: GpuMatrices | undefined,
  toGpu: boolean,
  gl: WebGL2RenderingContext,
  { matrices }: Ring,
) {
  last?.dispose();
  return toGpu ? gpuMatrices(gl, matrices) : undefined;
}
// #endregion
