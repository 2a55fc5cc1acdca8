import { useSite } from './site.js';
import { after, distance, frames, middleOf, press, stepped } from './stepped.js';

const open = stepped(useSite());
const scrollTo = (page, screens) =>
  page.$eval('.scroller', (node, to) => (node.scrollTop = to * node.clientHeight), screens);
const eye = ({ camera }) => [...camera.position];
const look = ({ scene, camera, pixelOf, readout }) => {
  const [body, wheel, scout] = ['body', 'wheel', 'scout'].map((name) => scene.getObjectByName(name));
  return {
    section: readout(),
    pixels: {
      body: pixelOf(body),
      wheel: pixelOf(wheel),
      scout: pixelOf(scout),
      marker: pixelOf(camera.children[0]),
    },
    places: { body: [...body.position], wheel: [...wheel.position], scout: [...scout.position] },
    color: body.material.color.getHexString(),
  };
};

test('the parts enter one after another, and scrolling glides through the sections, facing each subject', async () => {
  const page = await open('product');
  const entering = await after(page, 500, look);
  expect(entering.places.body[1]).toBeLessThan(2);
  expect(entering.places.wheel[1]).toBeCloseTo(3 - 0.55);
  const whole = await after(page, 1250, look);
  expect([whole.section, whole.places.wheel[1]]).toEqual(['Rover', expect.closeTo(-0.55)]);

  const middle = await middleOf(page);
  const start = await after(page, 0, eye);
  await page.mouse.move(...middle);
  await scrollTo(page, 1);
  const path = [start, ...(await frames(page, 30, 10, eye))];
  const steps = path.slice(1).map((place, index) => distance(place, path[index]));
  expect(steps[0]).toBeLessThan(0.01);
  expect(Math.max(...steps)).toBeLessThan(distance(start, path.at(-1)) / 5);

  for (const [screens, section, subject] of [
    [1, 'Inside', 'body'],
    [2, 'Wheel', 'wheel'],
    [3, 'Scout', 'scout'],
    [3, 'Scout', 'scout'],
  ]) {
    await scrollTo(page, screens);
    const seen = await after(page, 1250, look);
    expect(seen.section).toBe(section);
    expect(distance(seen.pixels[subject], middle)).toBeLessThan(0.5);
    expect(distance(seen.places.wheel, whole.places.wheel)).toBeGreaterThan(1);
  }
  await scrollTo(page, 0);
  expect(distance(await after(page, 1250, eye), start)).toBeLessThan(1e-9);
});

test.each([false, true])(
  'a swatch paints and the marker follows the pointer (paused: %s)',
  async (paused) => {
    const page = await open('product', { paused });
    await press(page, 'Gold');
    await scrollTo(page, 2);
    const [x, y] = await middleOf(page);
    await page.mouse.move(x - 90, y + 40);
    const seen = await after(page, paused ? 0 : 1500, look);
    expect([seen.section, seen.color]).toEqual(['Wheel', 'ffc94d']);
    expect(distance(seen.pixels.marker, [x - 90, y + 40])).toBeLessThan(1.5);
  },
);
