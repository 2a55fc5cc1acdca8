// Draws a packed atlas in Chromium, and compares it with the unpacked originals and with PixiJS.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { launchChromium } from '../support/chromium.js';

let browser;
let results;

beforeAll(async () => {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL('pixels-page.js', import.meta.url))],
    bundle: true,
    write: false,
    globalName: 'pixels',
    logLevel: 'error',
  });
  browser = await launchChromium();
  const page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  results = await page.evaluate(() => globalThis.pixels.compareAll());
}, 90_000);
afterAll(() => browser?.close());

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
