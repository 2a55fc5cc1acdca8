// Points, attributes and instances, on the pixels of a scene that Chromium has already rendered once.
import { mkdirSync, writeFileSync } from 'node:fs';
import { callInChromium } from '../support/chromium.js';
import { expectNear } from './clouds.js';

let seen;

beforeAll(async () => {
  seen = await callInChromium(new URL('pixels-page.js', import.meta.url), 'measure');
  mkdirSync('build/screenshots', { recursive: true });
  writeFileSync('build/screenshots/targets.png', seen.picture.split(',')[1], 'base64');
}, 90_000);

/** The cells that are not named are black. */
function expectRow(row, colors) {
  expectNear(
    row.flat(),
    row.flatMap((_, column) => colors[column] ?? [0, 0, 0]),
    1.5,
  );
}

const PRIMARIES = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
const FADED = [
  [255, 0, 0],
  [0, 153, 0],
  [0, 0, 51],
];

test.each(['dots', 'instanced', 'batched'])(
  '%s: culled at first, they come into view, take colours and fade',
  (name) => {
    expectRow(seen.start[name], {});
    expectRow(seen.arrived[name], PRIMARIES);
    expectRow(seen.faded[name], FADED);
    expectRow(seen.one[name], { 0: FADED[0], 2: FADED[2], 6: PRIMARIES[1] });
  },
);

test('an interleaved attribute reaches a custom shader', () => {
  expectRow(seen.start.shaded, {});
  expectRow(seen.arrived.shaded, PRIMARIES);
  expectRow(seen.faded.shaded, FADED);
});

test('a plain mesh that shares the material of fading instances looks the same', () => {
  for (const stage of [seen.start, seen.faded]) expectRow(stage.bystander, [[255, 255, 255]]);
});
