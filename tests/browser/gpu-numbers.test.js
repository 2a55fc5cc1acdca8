// What the GPU writes, read back and compared with the core. GPU_SEEDS sets how many random motions are tried.
import { usePage } from './gpu/open.js';

const call = usePage('numbers-page.js');

const SEEDS = Number(process.env.GPU_SEEDS ?? 18);
const seeds = (count, first) => Array.from({ length: count }, (_, index) => first + index);

/** The manual's error for arrays, as a share of the scene's size, once for each of the two sides. */
const TOLERANCE = 4e-5;

const wrong = (frames) => frames.filter(({ error }) => !(error <= TOLERANCE));

function expectOnGpu(frames) {
  expect(frames.length).toBeGreaterThan(2);
  expect(frames.filter(({ mode }) => mode !== 'gpu')).toEqual([]);
  expect(wrong(frames)).toEqual([]);
}

test('every kind of curve', async () => expectOnGpu(await call('everyCurve')));

test.each([false, true])('times that fall exactly on jumps, stretched: %s', async (stretched) =>
  expectOnGpu(await call('roundTimes', stretched)),
);

test.each(seeds(SEEDS, 0))('random motion %i', async (seed) => {
  const frames = await call('oneMotion', seed);
  // The last frame is after the end.
  expectOnGpu(frames.slice(0, -1));
  expect(wrong(frames)).toEqual([]);
});

test.each(seeds(SEEDS / 3, 1000))('loop %i, after a month and a year', async (seed) =>
  expectOnGpu(await call('longLoop', seed)),
);

test.each(seeds(SEEDS / 3, 2000))('series %i of plays, chases and controls', async (seed) => {
  const frames = await call('series', seed);
  expect(wrong(frames)).toEqual([]);
  expect(frames.filter(({ mode, reason }) => mode !== 'gpu' && !/clock|No play/.test(reason))).toEqual([]);
});
