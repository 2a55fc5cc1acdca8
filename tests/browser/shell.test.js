import { listScenes } from '../../scripts/site/catalog.js';
import { running, textOf, useSite, watchCanvas } from './site.js';

const open = useSite();
const scenes = listScenes();
const titleOf = (id) => scenes.find((scene) => scene.id === id).title;
const alive = { drawn: true, moved: true };
const boxOf = async (page, selector) => (await page.$(selector)).boundingBox();

async function isStill(page) {
  const view = await page.$('#view');
  // A scene that has just started, or been paused, has one more frame to show.
  for (let frame = 0; frame < 3; frame++) await page.evaluate('new Promise(requestAnimationFrame)');
  const before = await view.screenshot({ encoding: 'base64' });
  await new Promise((resolve) => setTimeout(resolve, 500));
  return before === (await view.screenshot({ encoding: 'base64' }));
}

test('an unknown link opens the first scene, and a scene is fetched only when opened', async () => {
  const page = await open('no-such-scene');
  await running(page, scenes[0].title);
  const fetched = () => page.evaluate(() => performance.getEntriesByType('resource').length);
  const before = await fetched();
  await page.evaluate(() => (location.hash = 'curves'));
  await running(page, titleOf('curves'));
  expect(await fetched()).toBeGreaterThan(before);
  await page.goBack();
  await running(page, scenes[0].title);
});

test('leaving a scene releases its context and its controls', async () => {
  const page = await open('race');
  const gl = await page.evaluateHandle(() => document.querySelector('canvas').getContext('webgl2'));
  await page.click('a[href="#curves"]');
  await running(page, titleOf('curves'));
  expect(await gl.evaluate((context) => context.isContextLost())).toBe(true);
  expect(await page.$$('canvas')).toHaveLength(1);
  expect(await textOf(page, '#scene')).not.toMatch(/Tween\.js|Objects on each side/);
});

test.each(['race', 'solar'])('%s comes back after a lost context', async (id) => {
  const page = await open(id);
  const lose = async () => {
    const extension = await page.evaluateHandle(() => {
      const found = document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context');
      found.loseContext();
      return found;
    });
    await page.waitForSelector('#notice', { visible: true });
    return extension;
  };
  await (await lose()).evaluate((extension) => extension.restoreContext());
  await running(page, titleOf(id));
  expect(await watchCanvas(page)).toEqual(alive);

  await lose();
  await page.click('#notice button');
  await running(page, titleOf(id));
  expect(await watchCanvas(page)).toEqual(alive);
});

test('without WebGL2 it says so, and the curve lab still runs', async () => {
  const withoutWebGl = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind === 'webgl2' ? null : getContext.call(this, kind, ...rest);
    };
  };
  const page = await open('race', { prepare: (blank) => blank.evaluateOnNewDocument(withoutWebGl) });
  expect(await textOf(page, '#notice:not([hidden])')).toMatch(/WebGL2, which this browser lacks/);
  await page.click('a[href="#curves"]');
  await running(page, titleOf('curves'));
  expect(await watchCanvas(page)).toEqual(alive);
});

test('without WebAssembly every scene says so, and still shows its code', async () => {
  const prepare = (blank) => blank.evaluateOnNewDocument(() => delete globalThis.WebAssembly);
  const page = await open('', { prepare });
  for (const { id, title } of scenes) {
    await page.evaluate((hash) => (location.hash = hash), id);
    await page.waitForFunction((wanted) => document.title.startsWith(wanted), {}, title);
    await page.waitForSelector('#scene[data-state=failed]');
    expect(await textOf(page, '#notice:not([hidden])')).toMatch(/needs WebAssembly/);
    expect((await textOf(page, '#code')).length).toBeGreaterThan(100);
  }
});

test('the code is beside the scene on a desktop and below it on a phone, at any pixel ratio', async () => {
  const page = await open('curves', { viewport: { width: 1100, height: 700 } });
  let [view, code] = [await boxOf(page, '#view'), await boxOf(page, '#code')];
  expect(code.x).toBeGreaterThan(view.x + view.width);

  for (const [deviceScaleFactor, used] of [
    [0.5, 0.5],
    [1.25, 1.25],
    [4, 2],
  ]) {
    await page.setViewport({ width: 320, height: 600, deviceScaleFactor });
    await page.waitForFunction(
      (ratio, { width, clientWidth } = document.querySelector('canvas')) =>
        Math.abs(width - ratio * clientWidth) <= 0.5,
      {},
      used,
    );
  }
  [view, code] = [await boxOf(page, '#view'), await boxOf(page, '#code')];
  expect(code.y).toBeGreaterThan(view.y + view.height);
  expect(view.width).toBeGreaterThan(280);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});

test('the keyboard opens scenes, pauses, and works the controls', async () => {
  const page = await open('curves');
  const { keyboard } = page;
  const tabTo = async (selector) => {
    for (let presses = 0; presses < 40 && !(await page.$(`${selector}:focus`)); presses++)
      await keyboard.press('Tab');
  };
  await tabTo('a[href="#race"]');
  await keyboard.press('Enter');
  await running(page, titleOf('race'));

  await tabTo('input[type=range]');
  await keyboard.press('ArrowRight');
  expect(await textOf(page, '.slider output')).toBe('500');
  await keyboard.press('p');
  expect(await isStill(page)).toBe(true);
  await keyboard.press('p');
  expect(await watchCanvas(page)).toEqual(alive);

  await keyboard.press(']');
  await running(page, scenes[scenes.findIndex(({ id }) => id === 'race') + 1].title);
  await keyboard.press('[');
  await running(page, titleOf('race'));
});

test('the keys still work after a dropdown is used, and leave its choice alone', async () => {
  const page = await open('warps');
  await page.focus('select');
  await page.select('select', 'lens');
  // P would otherwise choose pageTurn.
  await page.keyboard.press('p');
  expect([await textOf(page, '#pause'), await page.$eval('select', ({ value }) => value)]).toEqual([
    'Play',
    'lens',
  ]);
  await page.keyboard.press(']');
  await running(page, scenes[scenes.findIndex(({ id }) => id === 'warps') + 1].title);
});

test('with reduced motion nothing moves until asked to', async () => {
  const prepare = (blank) =>
    blank.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  const page = await open('race', { prepare });
  expect(await textOf(page, '#pause')).toBe('Play');
  expect(await isStill(page)).toBe(true);
  await page.click('#pause');
  expect(await watchCanvas(page)).toEqual(alive);
});
