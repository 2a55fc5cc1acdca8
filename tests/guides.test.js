// The manual's whole scenes, as they are printed, under a real pointer and scroll bar.
import { launchChromium } from './support/chromium.js';
import { withExamplePage } from './support/example-page.js';
import { examplesOf } from './support/markdown.js';

let browser;
beforeAll(async () => (browser = await launchChromium()));
afterAll(() => browser?.close());

/** Runs the page's example that holds `text`, with `extra` added to let the test see in. */
function inScene(name, text, extra, use) {
  const { code } = examplesOf(`docs/${name}.md`).find((example) => example.code.includes(text));
  return withExamplePage(browser, code + extra, (page) => {
    const until = (condition) => page.waitForFunction(condition, { timeout: 20_000 });
    return use(page, until);
  });
}

const PIXEL_OF = `
  globalThis.pixelOf = (point, camera) => {
    const { x, y } = point.clone().project(camera);
    return [((1 + x) * innerWidth) / 2, ((1 - y) * innerHeight) / 2];
  };`;
const FIBER_STATE = `
  import { _roots } from '@react-three/fiber';
  globalThis.fiber = () => [..._roots.values()][0]?.store.getState();
  globalThis.meshes = () => fiber()?.scene?.getObjectsByProperty('isMesh', true) ?? [];`;
const scrollToEnd = (page) => page.evaluate('scrollTo(0, document.body.scrollHeight)');

test('the tutorial’s gem grows under the pointer, and springs to a click that ripples the floor', () => {
  const extra = `${PIXEL_OF}
    Object.assign(globalThis, { THREE, animator, camera, gem, tiles });
    globalThis.highestTile = () => Math.max(...floor.instanceMatrix.array.filter((_, at) => at % 16 === 13));`;
  return inScene('tutorial', 'gem', extra, async (page, until) => {
    await until('animator.time > 0 && animator.plays(tiles).length === 0');
    await page.mouse.move(...(await page.evaluate('pixelOf(gem.position, camera)')));
    await until('gem.scale.x === 1.5');

    await page.mouse.click(...(await page.evaluate('pixelOf(new THREE.Vector3(5, 0.2, 3), camera)')));
    await until('highestTile() > 0.5');
    await until('animator.plays(tiles).length === 0');
    const [x, z, size, highest] = await page.evaluate(
      '[gem.position.x, gem.position.z, gem.scale.x, highestTile()]',
    );
    expect([x, z]).toEqual([expect.closeTo(5, 0), expect.closeTo(3, 0)]);
    expect([size, highest]).toEqual([1, expect.closeTo(0, 5)]);
  });
});

test('the product page follows the scroll bar, and its buttons', () => {
  const extra = 'Object.assign(globalThis, { animator, camera, caption, goTo, lid, playback: page });';
  return inScene('scroll', 'const story', extra, async (page, until) => {
    await page.addStyleTag({ content: 'canvas { position: fixed; inset: 0 } body { height: 400vh }' });
    const shown = () => page.evaluate('[caption.textContent, lid.position.y, ...camera.position]');
    const near = (...numbers) => numbers.map((number) => expect.closeTo(number, 3));

    await scrollToEnd(page);
    await until('playback.progress === 1 && animator.idle');
    expect(await shown()).toEqual(['From above', ...near(1.6, 0, 7, 2)]);

    for (const [name, time] of [
      ['It opens', 1000],
      ['From every side', 0],
    ]) {
      await page.evaluate(`goTo('${name}')`);
      await until(`Math.abs(playback.time - ${time}) < 0.01`);
      await until(`caption.textContent === '${name}'`);
      expect((await shown()).slice(1)).toEqual(near(0.6, 0, 2, 8));
    }
  });
});

test('the product page’s camera eases back from a close-up, and faces the box again', () => {
  const extra = `
    renderer.setAnimationLoop(null);
    const facing = (part) =>
      camera.getWorldDirection(new THREE.Vector3()).angleTo(part.getWorldPosition(new THREE.Vector3()).sub(camera.position));
    globalThis.visit = () => {
      animator.advance(2000);
      closeUp(box);
      animator.advance(500);
      closeUp(lid);
      animator.advance(2000);
      const [near, atLid] = [camera.position.length(), facing(lid)];
      let longestStep = 0;
      for (let frame = 0; frame < 60; frame++) {
        const before = camera.position.clone();
        dispatchEvent(new Event('scroll'));
        animator.advance(16);
        longestStep = Math.max(longestStep, before.distanceTo(camera.position));
      }
      return { near, longestStep, rest: [atLid, facing(box), ...camera.position] };
    };`;
  return inScene('scroll', 'const story', extra, async (page) => {
    const { near, longestStep, rest } = await page.evaluate('visit()');
    expect(near).toBeLessThan(6);
    expect(longestStep).toBeLessThan(0.5);
    expect(rest).toEqual([0, 0, 0, 2, 8].map((number) => expect.closeTo(number, 4)));
  });
});

test('a React card grows under the pointer, and leaves when clicked', () =>
  inScene('react', '<Presence', PIXEL_OF + FIBER_STATE, async (page, until) => {
    await until('meshes()[0]?.position.x === -2 && meshes()[0].scale.x === 1');
    const ace = await page.evaluate('pixelOf(meshes()[0].position, fiber().camera)');
    await page.mouse.move(...ace);
    await until('meshes()[0].scale.x === 1.3');

    await page.mouse.click(...ace);
    await page.mouse.move(0, 0);
    await until('meshes().length === 2 && meshes()[1].position.x === 0');
    expect(await page.evaluate('meshes()[0].position.x')).toBeCloseTo(-2);
  }));

test('a React timeline follows the scroll bar', () =>
  inScene('react', 'scrub', FIBER_STATE, async (page, until) => {
    await until('meshes().length === 2');
    await scrollToEnd(page);
    await until('meshes()[0].position.z === 3');
    expect(await page.evaluate('meshes()[0].quaternion.y')).toBeCloseTo(Math.sin((3 * Math.PI) / 8));
    expect(await page.evaluate('meshes()[1].position.y')).toBeCloseTo(1.05);
  }));
