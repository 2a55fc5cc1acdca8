// A fade and a change of the field of view, on the pixels of a scene that Chromium has already rendered once.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { launchChromium } from '../support/chromium.js';

let browser;
let seen;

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
  seen = await page.evaluate(() => globalThis.pixels.measure());
}, 90_000);
afterAll(() => browser?.close());

const expectNear = (actual, expected) => expect(Math.abs(actual - expected)).toBeLessThanOrEqual(1.5);

test('a model fades, glass and all, and comes back as it was', () => {
  expectNear(seen.start.red, 255);
  expectNear(seen.start.blue, 255 * 0.5);
  expectNear(seen.faded.red, 255 * 0.4);
  expectNear(seen.faded.blue, 255 * 0.5 * 0.4);
  expect(seen.restored).toEqual(seen.start);
});

test('a narrower field of view enlarges it', () => {
  const widthAt = (fov) => 200 / (2 * 4 * Math.tan((fov * Math.PI) / 360));
  expectNear(seen.start.width, widthAt(90));
  expectNear(seen.zoomed.width, widthAt(40));
});
