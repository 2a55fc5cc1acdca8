import { PATIENCE, inChild } from './child.js';
import { workloads } from './workloads.js';

test(
  'wherever in a play memory runs out, it is a RangeError, nothing leaks, and the rest plays on',
  async () => {
    const { refusals, usedBytes } = await inChild('out-of-memory.js');
    // Tweens are never refused: without memory for a batch, they play one by one.
    for (const name of Object.keys(workloads))
      expect([name, refusals[name] > 1]).toEqual([name, name !== 'tweens']);
    expect(usedBytes).toBe(0);
  },
  PATIENCE,
);

test(
  'random calls with hardly any memory left never trap, hang, leak or write NaN',
  async () => {
    const { faults, outOfMemory } = await inChild('fuzz/run.js', ['dist/esm', 5001, 60, 'tight']);
    expect(faults).toEqual({});
    expect(outOfMemory).toBeGreaterThan(30);
  },
  PATIENCE,
);

test('refused memory is a RangeError after a few tries, and is asked for again later', async () => {
  const { refusals, ...rest } = await inChild('refusal.js');
  expect(rest).toEqual({ name: 'RangeError', playsAgain: true });
  expect(refusals).toBeLessThanOrEqual(12);
});
