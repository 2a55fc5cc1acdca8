// Draws a packed atlas in Chromium, and compares it with the unpacked originals and with PixiJS.
import { callInChromium } from '../support/chromium.js';

let results;

beforeAll(async () => {
  results = await callInChromium(new URL('pixels-page.js', import.meta.url), 'compareAll');
}, 90_000);

test('the frames cover rotation and trim, and the comparison can fail', () => {
  expect(results.filter(({ rotated }) => rotated)).toHaveLength(results.length / 2);
  for (const { opaque, fromAnother } of results) expect(Math.min(opaque, fromAnother)).toBeGreaterThan(20);
});

test.each(['json', 'plist', 'starling', 'libgdx', 'unflipped', 'frozenScene', 'pixi'])(
  '%s: no pixel differs',
  (kind) => {
    expect(results.map((result) => result[kind])).toEqual(results.map(() => 0));
  },
);

test('two layers, mirrored or not, take one draw call', () => {
  expect(new Set(results.map(({ calls }) => calls))).toEqual(new Set([1]));
});
