import { PATIENCE, inChild } from '../child.js';

/** FUZZ_SEEDS and FUZZ_FIRST choose other seeds than the usual ones. */
export function testFuzz(folder, usualSeeds) {
  const { FUZZ_FIRST = 1, FUZZ_SEEDS = usualSeeds } = process.env;
  const rounds = Math.ceil(FUZZ_SEEDS / usualSeeds);
  test(
    'random calls, with bad arguments and from callbacks, never trap, hang, leak or write NaN',
    async () => {
      const summary = await inChild('fuzz/run.js', [folder, FUZZ_FIRST, FUZZ_SEEDS], {
        seconds: 240 * rounds,
      });
      expect(summary.faults).toEqual({});
      expect(summary.accepted).toBeGreaterThan(summary.refused);
      expect(Math.min(summary.refused, summary.nested)).toBeGreaterThan(Number(FUZZ_SEEDS));
    },
    PATIENCE * rounds,
  );
}
