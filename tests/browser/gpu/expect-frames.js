const TOLERANCE = 4e-5;

/** Every frame has shown what the core alone shows. `modes` has a letter for each, or one for all. */
export function expectFrames({ frames }, modes) {
  expect(frames.filter(({ error }) => !(error <= TOLERANCE))).toEqual([]);
  expect(frames.map(({ mode }) => mode[0]).join('')).toBe(
    modes.length > 1 ? modes : modes.repeat(frames.length),
  );
  for (const { mode, reason } of frames) expect(reason === undefined).toBe(mode === 'gpu');
}
