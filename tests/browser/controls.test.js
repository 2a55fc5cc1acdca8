// The scenes' own controls, worked through the page.
import { textOf, useSite } from './site.js';
import { after, control, distance, frames, press, set, stepped } from './stepped.js';

const open = stepped(useSite());
const picture = (page, ms = 0) => after(page, ms, (probe) => probe.picture());
const eye = ({ camera }) => [...camera.position];
const largestChange = (a, b) => Math.max(...a.map((value, index) => Math.abs(value - b[index])));

const loops = [
  { id: 'swarm', noun: 'Cubes', matrices: ({ attribute }) => attribute('matrix') },
  {
    id: 'solar',
    noun: 'Rocks',
    matrices: ({ scene }) =>
      scene.children.flatMap((body) => [...(body.instanceMatrix?.array ?? body.matrix.elements)]),
  },
];

describe.each(loops)('$id', ({ id, noun, matrices }) => {
  test('the picture depends only on the time, the switches and the count', async () => {
    const page = await open(id, { paused: true });
    const pictureAfter = async (label, value) => (
      await set(page, label, value),
      [label, await picture(page)]
    );
    const [, usualPicture] = await pictureAfter('Time', 4800);
    for (const [label, changed, usual] of [
      ['Time', 15_360, 4800],
      ['Pulse', false, true],
      [noun, 0, 2],
    ]) {
      expect(await pictureAfter(label, changed)).not.toEqual([label, usualPicture]);
      expect(await pictureAfter(label, usual)).toEqual([label, usualPicture]);
    }
  });

  test('the switches ease everything to a halt and back, with no jump', async () => {
    const page = await open(id, { count: 30 });
    let last = await after(page, 2000, matrices);
    const fastest = async (count) => {
      const changes = (await frames(page, count, 50, matrices)).map(
        (now) => [largestChange(last, now), (last = now)][0],
      );
      return Math.max(...changes);
    };
    const usual = await fastest(6);
    const switchAll = async (on) => {
      for (const label of ['Orbit', 'Spin', 'Pulse']) await set(page, label, on);
    };
    // The second change of mind comes halfway through the first.
    for (const [on, count] of [
      [false, 8],
      [true, 4],
      [false, 17],
    ]) {
      await switchAll(on);
      expect(await fastest(count)).toBeLessThan(1.5 * usual);
    }
    expect(await fastest(2)).toBe(0);
    await switchAll(true);
    expect(await fastest(1)).toBeLessThan(0.1 * usual);
    expect(await fastest(17)).toBeGreaterThan(0.7 * usual);
  });
});

test.each(['swarm', 'liquid', 'warps', 'playground'])(
  '%s: the time bar holds the scene only while it is itself held',
  async (id) => {
    const page = await open(id, { viewport: { width: 360, height: 900 }, count: 30 });
    const bar = await control(page, 'Time');
    const runs = async () => {
      const before = await bar.evaluate(({ value }) => value);
      await after(page, 100);
      return before !== (await bar.evaluate(({ value }) => value));
    };
    const word = await bar.evaluateHandle((input) => input.previousSibling);
    for (const pressed of [word, bar]) {
      await pressed.hover();
      await page.mouse.down();
      expect(await runs()).toBe(pressed === word);
      await page.mouse.move(5, 5);
      await page.mouse.up();
      expect(await runs()).toBe(true);
    }
    // The key goes down on the bar, and comes up on the next control.
    await bar.focus();
    await page.keyboard.press('Tab');
    expect(await runs()).toBe(true);
  },
);

test('morph: a button ends the tour, and the pointer finds an instance', async () => {
  const page = await open('morph', { paused: true, count: 3000 });
  const knot = await picture(page);
  await press(page, 'Sphere');
  expect(await page.$('.switch :checked')).toBeNull();
  expect(await picture(page)).not.toBe(knot);
  await page.hover('canvas');
  await after(page, 0);
  expect(await textOf(page, '.readout:last-child b')).toMatch(/^#\d+$/);
});

test('robot: it walks the way that it faces, however soon Walk follows Turn', async () => {
  const page = await open('robot', { count: 1 });
  // The hero is drawn last, and its shadow first, which is mirrored with it.
  const hero = ({ attribute, readout }) => {
    const [left, , , right] = attribute('position');
    return { x: (left + right) / 2, facing: Math.sign(right - left), clip: readout(1).split(' ')[0] };
  };
  for (const delay of [0, 100, 250]) {
    const { facing } = await after(page, 100, hero);
    await press(page, 'Turn');
    await after(page, delay);
    await press(page, 'Walk');
    const seen = await frames(page, 16, 100, hero);
    const strides = seen.slice(1).map((now, index) => now.facing * (now.x - seen[index].x));
    expect(Math.min(...strides)).toBeGreaterThan(-0.01);
    expect(Math.max(...strides)).toBeGreaterThan(5);
    expect(seen.at(-1).facing).toBe(-facing);
    expect(seen.map(({ clip }) => clip)).toContain('walk');
  }
});

describe('while paused', () => {
  test('a gust shows at once, and more do not pile up', async () => {
    const page = await open('flag', { paused: true });
    const calm = await picture(page);
    await press(page, 'Gust');
    const blown = await picture(page);
    expect(blown).not.toBe(calm);
    for (let more = 0; more < 3; more++) await press(page, 'Gust');
    expect(await picture(page)).toBe(blown);
  });

  test.each(['warps', 'morph'])('%s: what the pointer brings leaves with it', async (id) => {
    const page = await open(id, { paused: true, count: 3000 });
    if (id === 'morph') await press(page, 'Sphere');
    const untouched = await picture(page);
    for (let visit = 0; visit < 2; visit++) {
      await page.hover('canvas');
      expect(await picture(page)).not.toBe(untouched);
      await page.hover('h1');
      expect(await picture(page)).toBe(untouched);
    }
  });
});

test('warps: a ripple that was running when the scene was paused leaves with the pointer too', async () => {
  const page = await open('warps');
  const untouched = await picture(page);
  await page.hover('canvas');
  await after(page, 750);
  await page.keyboard.press('p');
  await set(page, 'Time', 0);
  expect(await picture(page)).not.toBe(untouched);
  await page.hover('h1');
  expect(await picture(page)).toBe(untouched);
});

describe('the camera', () => {
  test('turns by the arrow keys with no click first, and after a switch is used', async () => {
    const page = await open('solar', { paused: true, count: 30 });
    for (const key of ['ArrowLeft', 'ArrowUp']) {
      const before = await after(page, 0, eye);
      await page.keyboard.press(key);
      expect(distance(await after(page, 0, eye), before)).toBeGreaterThan(1);
      await (await control(page, 'Spin')).focus();
    }
  });

  test.each([
    ['solar', 'the belt', (place) => Math.hypot(...place) - 8.3],
    ['exploded', 'the engine', (place) => Math.hypot(...place) - 5],
    ['flag', 'the ground', ([, y]) => y + 2],
  ])('of %s stays clear of %s', async (id, _, clearance) => {
    const page = await open(id, { paused: true, count: 30 });
    await page.hover('canvas');
    for (const deltaY of [-20_000, 20_000]) {
      await page.mouse.wheel({ deltaY });
      for (const button of ['left', 'right']) {
        await page.hover('canvas');
        await page.mouse.down({ button });
        await page.mouse.move(240, 0);
        await page.mouse.up({ button });
        expect(clearance(await after(page, 0, eye))).toBeGreaterThan(0);
      }
    }
  });
});
