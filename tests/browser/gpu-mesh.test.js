// What an app does with a mesh while the GPU moves its instances.
import { expectFrames } from './gpu/expect-frames.js';
import { usePage } from './gpu/open.js';

const call = usePage('mesh-page.js');

test.each([false, true])('onComplete finds the final state in the arrays, persist: %s', async (persist) => {
  const seen = await call('ending', persist);
  expectFrames(seen, 'g');
  expect(seen).toMatchObject({ inCallback: 0, afterwards: 0, bounded: true });
});

test('what is set in mid-play lasts until the core would overwrite it', async () => {
  expectFrames(await call('editAtRest'), 'g');
});

test('a clone does not take the infinite sphere', async () => {
  expect(await call('copies')).toEqual({ bounded: true });
});

test('a second renderer shows the same from its first frame, and the core takes over', async () => {
  const seen = await call('secondRenderer');
  expectFrames(seen, 'gggcc');
  expect(seen.frames.at(-1).reason).toMatch(/renderer other than/);
  expect(seen.worst).toBe(0);
});

test('another mesh may share its matrices', async () => {
  expectFrames(await call('sharedAttribute'), 'g');
});

test('an update may follow the disposal of the last material drawn', async () => {
  const seen = await call('disposedMaterial');
  expectFrames(seen, 'g');
  expect(seen.error).toBe(0);
});

test('an update works while an incomplete render target is set', async () => {
  expectFrames(await call('emptyRenderTarget'), 'g');
});

test('a play on no instances runs to its end', async () => {
  expect(await call('noInstances')).toEqual(['finished', 'finished']);
});
