// How the GPU and the core hand instances to each other, and what the entry does with the context.
import { expectFrames } from './gpu/expect-frames.js';
import { usePage } from './gpu/open.js';

const call = usePage('handover-page.js');

/** The bytes of one block's matrices and colours. */
const BLOCK = 64 * 4 * (16 + 3);
const FREE = { uploaded: 0, waits: 0, compiled: 0 };

test('in mid-play, the mesh and the library give today’s answers', async () => {
  const seen = await call('questions');
  expectFrames(seen, 'g');
  const wrong = Object.entries(seen.answers).filter(([, { length, error }]) => !length || error > 1e-6);
  expect(wrong).toEqual([]);
});

test('frames and controls upload nothing, and new amounts and times compile nothing', async () => {
  const seen = await call('steadyFrame');
  expect(seen.frame).toEqual({ ...FREE, passes: 2 });
  expect(seen.render).toEqual({ ...FREE, passes: 0 });
  expect(seen.controls).toMatchObject(FREE);
  expect(seen.paused).toEqual({ ...FREE, passes: 0 });
  expect(seen.replay).toMatchObject({ compiled: 0, passes: 2 });
  expect(seen.mode).toBe('gpu');
  expect(seen.sameChase).toEqual({ ...FREE, passes: 1 });
});

test('a hover sends just its block through the core', async () => {
  const seen = await call('hover');
  expectFrames(seen, 'g');
  expect(seen.start.compiled).toBe(0);
  expect(seen.start.uploaded).toBeLessThanOrEqual(2 * BLOCK);
  expect(seen.frame.uploaded).toBe(BLOCK);
  expect(seen.afterwards).toEqual({ ...FREE, passes: 2 });
  expect(seen.afterChase).toEqual({ ...FREE, passes: 2 });
});

test('a hover on a mesh at rest is left to the core', async () => {
  const seen = await call('hoverAtRest');
  expectFrames(seen, 'c');
  expect(seen.frames[1].reason).toMatch(/only/);
});

test.each([
  ['accumulate', /accumulate/],
  ['lookAt', /lookAt/],
  ['base', /outside: 'base'/],
  ['only', /only some/],
  ['steps', /too many/],
  ['layers', /too many/],
  ['fine', /too short/],
])('the core takes over for %s, and hands back', async (name, reason) => {
  const seen = await call('fallback', name);
  expectFrames(seen, 'ggccgg');
  expect(seen.frames[2].reason).toMatch(reason);
});

test('interruptions stay on the GPU, and at the end the arrays hold the final state', async () => {
  const seen = await call('interruption');
  expectFrames(seen, 'g');
  expect(Math.max(...seen.arrays)).toBeLessThan(1e-6);
  expect(seen.finiteBounds).toBe(true);
});

test('a rotateTo over a turn keeps its anchors, and passes through the core to turn round', async () => {
  expectFrames(await call('anchors'), 'gggcggcggg');
});

test('setMatrixAt and a replaced attribute work as in the core', async () => {
  expectFrames(await call('ownWrites'), 'g');
});

test('updates before the first render are shown by it', async () => {
  expectFrames(await call('beforeFirstRender'), 'g');
});

test('it is the target of instances(mesh), and can be switched off and on in mid-play', async () => {
  const seen = await call('switching');
  expectFrames(seen, 'ggccgg');
  expect(seen).toMatchObject({ untouched: true, same: true, plays: 1 });
});

test('the core plays while the shader compiles', async () => {
  const seen = await call('slowCompile');
  expectFrames(seen, 'ccgg');
  expect(seen.frames[0].reason).toMatch(/compiling/);
});

test('the core plays if the shader does not compile', async () => {
  const seen = await call('failedCompile');
  expectFrames(seen, 'cc');
  expect(seen.frames[0].reason).toMatch(/did not compile.*nonsense/);
});

test.each([true, false])('a lost and restored context, on a mesh: %s', async (onMesh) => {
  const playing = await call('lostContext', onMesh, false);
  expect(playing.whileLost).toEqual({ mode: 'cpu', reason: 'The WebGL context is lost.' });
  expectFrames(playing, 'ggcgg');
  expectFrames(await call('lostContext', onMesh, true), 'g');
});

test('a disposed mesh frees all that was made for it, and plays on in the core', async () => {
  const seen = await call('disposedMesh');
  expect(seen.disposed).toEqual({
    mode: 'cpu',
    reason: 'The mesh has been disposed of.',
    left: [],
    array: 0,
  });
  expectFrames(seen, 'ggcg');
});

test('textures last as long as plays, few programs are kept, and dispose leaves nothing', async () => {
  expect(await call('objects')).toEqual({
    mostTextures: 4,
    idle: { textures: 0, programs: 16 },
    left: 0,
    error: 0,
  });
});

test('others’ bindings and settings neither disturb it nor are disturbed', async () => {
  const seen = await call('glState');
  expectFrames(seen, 'g');
  expect(seen).toMatchObject({ changed: [], error: 0 });
});

test('a context or an array of the wrong kind is an error', async () => {
  const context = expect.stringMatching(/^TypeError: gpuMatrices: gl must be a WebGL2 context/);
  expect(await call('wrongContexts')).toEqual([
    context,
    context,
    context,
    expect.stringMatching(/^TypeError: gpuMatrices: matrices must be a Float32Array/),
    expect.stringMatching(/^RangeError: .* a multiple of 16, but is 20/),
    expect.stringMatching(/^TypeError: gpuInstances: renderer must be the WebGLRenderer/),
  ]);
});
