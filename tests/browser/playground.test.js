import { textOf, useSite, watchCanvas } from './site.js';

const open = useSite();
const file = (motion) => JSON.stringify({ tweenwarp: 1, motion });
const lift = file({ type: 'on', target: 'box', motion: { type: 'moveTo', value: [7, 8, 9] } });

const type = (page, text) =>
  page.$eval(
    'textarea',
    (area, value) => Object.assign(area, { value }).dispatchEvent(new Event('input')),
    text,
  );
const press = (page, label) => page.locator(`#controls button::-p-text(${label})`).click();

test('an edit plays at once, can be scrubbed and explained, and a mistake shows beside it as text', async () => {
  const page = await open('playground');
  await type(page, file({ type: 'moveTo', '<img src=x>': 1 }));
  expect(await textOf(page, '.editor samp')).toMatch('<img src=x>');
  expect([await page.$('.editor img'), (await watchCanvas(page)).moved]).toEqual([null, true]);

  await type(page, lift);
  await page.$eval('input[type=range]', (slider) =>
    Object.assign(slider, { value: 1 }).dispatchEvent(new Event('input')),
  );
  await page.waitForFunction(() =>
    /your motion.*7\D+8\D+9/.test(document.querySelector('.generated').textContent),
  );
  expect(await textOf(page, '.editor samp')).toBe('');
});

test('a link carries the text, and the downloads hold the motion', async () => {
  const page = await open('playground', {
    prepare: (blank) =>
      blank.evaluateOnNewDocument(() => {
        globalThis.saved = [];
        navigator.clipboard.writeText = async (text) => globalThis.saved.push(text);
        const { createObjectURL } = URL;
        URL.createObjectURL = (blob) => (
          blob.text().then((text) => globalThis.saved.push(text)),
          createObjectURL(blob)
        );
        HTMLAnchorElement.prototype.click = () => {};
      }),
  });
  const text = `${lift}\n`.replace('{', '{ \t');
  await type(page, text);
  for (const [count, label] of ['Copy link', 'Download JSON', 'Download glTF'].entries()) {
    await press(page, label);
    await page.waitForFunction((before) => globalThis.saved.length > before, {}, count);
  }
  const [link, json, gltf] = await page.evaluate('saved');
  const { animations, nodes } = JSON.parse(gltf);
  const [{ node, path }] = animations[0].channels.map(({ target }) => target);
  expect([json, nodes[node].name, path]).toEqual([text, 'box', 'translation']);

  const shared = await open(new URL(link).hash.slice(1));
  expect([await textOf(shared, '#title'), await shared.$eval('textarea', ({ value }) => value)]).toEqual([
    'Playground',
    text,
  ]);
});
