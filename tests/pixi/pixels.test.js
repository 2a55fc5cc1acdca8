// Draws with PixiJS in Chromium, and compares the pixels with those of three.js and of a 2D canvas.
import { callInChromium } from '../support/chromium.js';

let results;

beforeAll(async () => {
  results = await callInChromium(new URL('pixels-page.js', import.meta.url), 'compareAll');
}, 120_000);

// The two cut their cells along different diagonals, so a few pixels on the edges of the colours may differ.
test('each warp looks as it does in three.js, and leaves no trace', () => {
  expect(results.warps).toHaveLength(20);
  expect(results.warps.filter(({ moved, wrong, left }) => moved < 100 || wrong > 20 || left)).toEqual([]);
});

test.each(['spritesheet', 'plist', 'libgdx'])('no pixel of a view differs: %s', (kind) => {
  expect(results.views[kind]).toHaveLength(18);
  expect(results.views[kind].filter(({ drawn, wrong }) => drawn < 100 || wrong)).toEqual([]);
});

test('particles are moved, turned, scaled, tinted and faded', () => {
  expect(results.particles).toBe(0);
});
