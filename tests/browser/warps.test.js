import { warps } from 'tweenwarp';
import { textOf, useSite } from './site.js';
import { after, stepped } from './stepped.js';

const open = stepped(useSite());

/** Counts the canvas's pixels in the next frame: those drawn, those at its rim, and those darker than the stamp. */
function survey(page) {
  return after(page, 0, () => {
    const canvas = document.querySelector('#view canvas');
    const { width, height } = canvas;
    const copy = new OffscreenCanvas(width, height).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);
    const counts = { drawn: 0, atRim: 0, black: 0 };
    for (let pixel = 0; pixel < width * height; pixel++) {
      if (data[4 * pixel + 3] < 128) continue;
      const [x, y] = [pixel % width, Math.floor(pixel / width)];
      counts.drawn++;
      if (!x || !y || x === width - 1 || y === height - 1) counts.atRim++;
      if (data[4 * pixel] + data[4 * pixel + 1] + data[4 * pixel + 2] < 30) counts.black++;
    }
    return counts;
  });
}

const stillAt = (deviceScaleFactor) =>
  open('warps', { viewport: { width: 400, height: 640, deviceScaleFactor }, paused: true });

/** Chooses a warp; the scene is still, so it shows it part of the way through. */
async function surveyWarp(page, name) {
  await page.select('#controls select', name);
  return survey(page);
}

test('the warp scene shows every warp', async () => {
  const page = await stillAt(1);
  for (const name of Object.keys(warps).filter((name) => name !== 'custom')) {
    expect((await surveyWarp(page, name)).drawn).toBeGreaterThan(100);
    expect(await textOf(page, '#code code')).toContain(`warps.${name}(`);
  }
});

test.each([1, 1.5, 2])(
  'at a pixel ratio of %d, the picture is neither clipped nor blackened',
  async (ratio) => {
    const page = await stillAt(ratio);
    for (const name of ['waves', 'twirl', 'pageTurn']) {
      expect(await surveyWarp(page, name)).toMatchObject({ atRim: 0, black: 0 });
    }
  },
);

test('a dropped picture keeps its transparent parts, and another file is refused by name', async () => {
  const page = await open('warps');
  const drop = (isPicture) =>
    page.evaluate(async (valid) => {
      const half = new OffscreenCanvas(30, 20);
      const pen = half.getContext('2d');
      pen.fillStyle = 'red';
      pen.fillRect(0, 0, 15, 20);
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([valid ? await half.convertToBlob() : 'text'], '<b>mine'));
      document.querySelector('#view canvas').dispatchEvent(new DragEvent('drop', { dataTransfer }));
    }, isPicture);
  const whole = await survey(page);
  await drop(false);
  await page.waitForSelector('.problem:not(:empty)');
  expect(await textOf(page, '.problem')).toMatch(/^<b>mine is not/);
  await drop(true);
  await page.waitForSelector('.problem:empty');
  const half = await survey(page);
  expect(half.black).toBe(0);
  expect(Math.abs(half.drawn / whole.drawn - 0.5)).toBeLessThan(0.1);
});
