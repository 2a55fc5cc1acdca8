// A fade and a change of the field of view, on the pixels of a scene that Chromium has already rendered once.
import { callInChromium } from '../support/chromium.js';

let seen;

beforeAll(async () => {
  seen = await callInChromium(new URL('pixels-page.js', import.meta.url), 'measure');
}, 90_000);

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
