import { useSite } from './site.js';
import { after, distance, frames, middleOf, phone, press, set, stepped } from './stepped.js';

const open = stepped(useSite());
const named = ({ readout }) => readout();
const eye = ({ camera }) => [...camera.position];
/** Where a point of a part is on the page, leaving out the part's spin and growth. */
const pixelOf = (page, name, offset = [0, 0, 0]) =>
  after(
    page,
    0,
    `({ scene, pixelOf }) => pixelOf(scene, [...scene.getObjectByName('${name}').position].map((n, i) => n + [${offset}][i]))`,
  );
const viewport = { width: 420, height: 800 };

async function openApart(options) {
  const page = await open('exploded', { viewport, ...options });
  await after(page, 1750);
  return page;
}

test.each([
  ['tap', { ...phone, height: 800 }, (page, place) => page.touchscreen.tap(...place)],
  ['click', viewport, (page, place) => page.mouse.click(...place)],
])('after a %s only that part is named, wherever the camera goes', async (_, screen, poke) => {
  const page = await openApart({ viewport: screen });
  await poke(page, await pixelOf(page, 'Burners'));
  expect(new Set(await frames(page, 6, 250, named))).toEqual(new Set(['Burners']));

  // Another part lies there, but it is faded, so this is a press on nothing.
  await poke(page, await pixelOf(page, 'Compressor', [0.3, 0.8, 0]));
  expect(new Set(await frames(page, 6, 250, named))).toEqual(new Set(['Whole engine']));
});

test('a hover holds steady between the blades of the fan, and ends when the pointer leaves', async () => {
  const page = await openApart();
  await page.mouse.move(...(await pixelOf(page, 'Fan', [0, 1.1, 0])));
  // A blade passes every 278 ms.
  expect(new Set(await frames(page, 16, 35, named))).toEqual(new Set(['Fan']));
  await page.hover('h1');
  expect(await after(page, 0, named)).toBe('Whole engine');
});

test('the camera keeps its part while scrubbed, and goes home after a drag and a zoom', async () => {
  const page = await openApart();
  const home = await after(page, 0, eye);
  const offCentre = async (name) => distance(await pixelOf(page, name), await middleOf(page));
  const turbineAtHome = await offCentre('Turbine');
  await press(page, 'Fan');
  for (const apart of [1, 0]) {
    await set(page, 'Apart', apart);
    await after(page, 2000);
    expect(await offCentre('Fan')).toBeLessThan(2);
  }
  await set(page, 'Apart', 1);

  const [x, y] = await middleOf(page);
  // The second time, the button is already the chosen one.
  for (let round = 0; round < 2; round++) {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 60, y + 30);
    await page.mouse.up();
    await page.mouse.wheel({ deltaY: -300 });
    expect(distance(await after(page, 0, eye), home)).toBeGreaterThan(3);
    await press(page, 'Whole engine');
    expect(distance(await after(page, 1500, eye), home)).toBeLessThan(1e-6);
    expect(await offCentre('Turbine')).toBeCloseTo(turbineAtHome, 0);
  }
});

test('while paused, the slider, the pointer and the menu answer at once', async () => {
  const page = await open('exploded', { viewport, paused: true });
  const picture = () => after(page, 0, (probe) => probe.picture());
  await set(page, 'Apart', 1);
  const apart = await picture();
  await set(page, 'Apart', 0);
  expect(await picture()).not.toBe(apart);
  await page.hover('canvas');
  expect(await after(page, 0, named)).toMatch('cowl');
  await page.hover('h1');
  await set(page, 'Apart', 1);
  expect(await picture()).toBe(apart);
  await press(page, 'Fan');
  expect(await after(page, 0, named)).toBe('Fan');
  expect(distance(await pixelOf(page, 'Fan'), await middleOf(page))).toBeLessThan(2);
});
