import { AnimationMixer } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { textOf, useSite } from './site.js';
import { after, press, set, stepped } from './stepped.js';

const open = stepped(useSite());
const file = (motion) => JSON.stringify({ tweenwarp: 1, motion });
const onBall = (motion) => file({ type: 'on', target: 'ball', motion });
const lift = onBall({ type: 'moveTo', value: { y: 2 }, duration: 2000 });
const height = ({ scene }) => scene.getObjectByName('ball').position.y;
const markup = '<img src=x>';

const type = (page, text) =>
  page.$eval(
    'textarea',
    (area, value) => Object.assign(area, { value }).dispatchEvent(new Event('input')),
    text,
  );
const status = (page) => textOf(page, '.editor samp');

/** A page that keeps what it would have copied or downloaded. `take` presses a button, and returns that. */
async function openSaving() {
  const keep = () => {
    navigator.clipboard.writeText = async (text) => (globalThis.saved = text);
    URL.createObjectURL = (blob) => ((globalThis.saved = blob.text()), '');
    HTMLAnchorElement.prototype.click = () => {};
  };
  const page = await open('playground', { prepare: (blank) => blank.evaluateOnNewDocument(keep) });
  async function take(label) {
    await page.$eval('.editor samp', (node) => (globalThis.saved = node.textContent = ''));
    await press(page, label);
    await page.waitForSelector('.editor samp:not(:empty)');
    return page.evaluate('saved');
  }
  return { page, take };
}

test('an edit plays at once, loops, can be scrubbed, and is explained for the toy under the pointer', async () => {
  const page = await open('playground');
  await after(page, 1000);
  await type(page, lift);
  expect(await after(page, 500, height)).toBeCloseTo(0.5);
  await after(page, 1500);
  expect(await after(page, 250, height)).toBeCloseTo(0.25);
  await set(page, 'Time', 1500);
  const place = await after(page, 0, ({ scene, pixelOf }) => pixelOf(scene.getObjectByName('ball')));
  expect(await textOf(page, '.monitor')).not.toMatch('your motion');
  await page.mouse.move(...place);
  expect(await after(page, 0, ({ readout }) => readout())).toBe('ball');
  expect(await textOf(page, '.monitor')).toMatch(/rest +0 0 0\nyour motion.* 0 1.5 0\nshown +0 1.5 0/);
});

test('a mistake shows beside the text, as text, and the last motion plays on', async () => {
  const page = await open('playground');
  await type(page, lift);
  const mistakes = [
    [file({ type: 'moveTo', [markup]: 1 }), markup],
    [file({ type: 'on', target: markup, motion: { type: 'wait', value: 1 } }), markup],
    [onBall({ type: 'valuesTo', value: { nothing: 1 } }), 'nothing'],
    ['{ "tweenwarp": 1,', 'JSON'],
  ];
  for (const [index, [text, named]] of mistakes.entries()) {
    await type(page, text);
    expect(await status(page)).toMatch(named);
    expect(await after(page, 250, height)).toBeCloseTo(0.25 * (index + 1));
    expect(await page.$('main img')).toBeNull();
  }
  await type(page, lift);
  expect(await status(page)).toBe('');
});

test('a motion that breaks a toy costs neither the scene nor the text', async () => {
  const page = await open('playground');
  await type(page, onBall({ type: 'set', value: { onBeforeRender: 1 } }));
  await after(page, 500);
  expect(await status(page)).toMatch('cannot be drawn');
  await type(page, lift);
  expect(await after(page, 500, height)).toBeCloseTo(0.5);
});

test('a link carries any text, which stays text', async () => {
  const { page, take } = await openSaving();
  const rename = {
    type: 'on',
    target: 'box',
    motion: { type: 'set', value: { name: `${markup} 1+1 & 5% #é` } },
  };
  const text = `${file(rename)}\n`.replace('{', '{ \t');
  await type(page, text);
  const shared = await open(new URL(await take('Copy link')).hash.slice(1));
  expect(await shared.$eval('textarea', ({ value }) => value)).toBe(text);
  expect(await after(shared, 100, ({ readout }) => readout())).toBe(rename.motion.value.name);
  expect(await shared.$('main img')).toBeNull();

  const cutShort = await open(`playground/motion=%7B${encodeURIComponent(`</textarea>${markup}`)}%E0%A`);
  expect(await status(cutShort)).toMatch('JSON');
  expect(await cutShort.$('main img')).toBeNull();
});

test('the downloads hold the motion, and say what glTF cannot', async () => {
  const { page, take } = await openSaving();
  expect(JSON.parse(await take('Download glTF')).animations[0].channels).toHaveLength(3);
  expect(await status(page)).toMatch('cannot hold ring.material.color');

  await type(page, lift);
  await after(page, 750);
  expect(await take('Download JSON')).toBe(lift);
  // The loader reports its progress with an event that Node.js lacks.
  globalThis.ProgressEvent ??= Event;
  const gltf = await new GLTFLoader().parseAsync(await take('Download glTF'), '');
  const mixer = new AnimationMixer(gltf.scene);
  mixer.clipAction(gltf.animations[0]).play();
  mixer.update(0.5);
  expect(height(gltf)).toBeCloseTo(0.5);

  await type(page, '[');
  for (const label of ['Download JSON', 'Download glTF']) {
    expect([await take(label), await status(page)]).toEqual(['', expect.stringMatching('JSON')]);
  }
});
