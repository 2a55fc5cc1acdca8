import { curves } from 'tweenwarp';
import { textOf, useSite, watchCanvas } from './site.js';
import { press, set, stepped } from './stepped.js';

const open = useSite();
const openStill = stepped(open);
const generated = (page) => page.$$eval('.generated code', (nodes) => nodes.map((node) => node.textContent));

test("each example's code and CSS are the same curve, as Chromium reads the CSS", async () => {
  const page = await openStill('curves');
  const times = [0.07, 0.23, 0.41, 0.58, 0.77, 0.93];
  const examples = await page.$$('.buttons button');
  expect(examples.length).toBeGreaterThan(3);
  for (const example of examples) {
    await example.click();
    const [code, css] = await generated(page);
    const ease = new Function('curves', `${code.replace(/^import.*/, '')} return ease;`)(curves);
    const shown = await page.evaluate(
      (easing, list) =>
        list
          .map((t) => new KeyframeEffect(null, null, { duration: 1, delay: -t, easing }))
          .map((effect) => {
            new Animation(effect).currentTime = 0;
            return effect.getComputedTiming().progress;
          }),
      css.match(/: (.*);/)[1],
      times,
    );
    times.forEach((t, index) => expect(Math.abs(shown[index] - ease(t))).toBeLessThan(2e-3));
  }
});

test('it finds the jumps', async () => {
  const page = await openStill('curves');
  // Half of five equal steps; and 2⁻¹⁰ at the start of the classic exponential.
  for (const [name, jumps] of [
    ['Ratchet', '5, up to 0.1'],
    ['Hidden jump', '1, up to 0.00098'],
    ['Settle', 'none'],
  ]) {
    await press(page, name);
    expect(await textOf(page, '.readout:last-child b')).toBe(jumps);
  }
});

test('the range includes both ends, and CSS may be pasted as it stands in a style sheet', async () => {
  const page = await openStill('curves');
  const range = () => textOf(page, '.readout b');
  await press(page, 'Ratchet');
  expect(await range()).toBe('0 to 1');
  await press(page, 'From CSS');
  for (const [pasted, easing] of [
    ['steps(4, jump-none);', 'steps(4, jump-none)'],
    ['transition-timing-function: steps(2, end);', 'steps(2, end)'],
    ['  animation-timing-function:ease-in !important ; ', 'ease-in'],
    ['--snap: linear(0, 0.8 20%, 1); /* quick: yes */', 'linear(0, 0.8 20%, 1)'],
    ['.a:hover { color: red; transition: top 1s cubic-bezier(.2, 0, 0, 1) 2s }', 'cubic-bezier(.2, 0, 0, 1)'],
    ['transition: opacity 1s;', 'ease'],
    ["ease: 'power2.out',", 'power2.out'],
  ]) {
    await set(page, 'CSS or name', pasted);
    expect([await textOf(page, '.problem'), await range()]).toEqual(['', '0 to 1']);
    expect((await generated(page))[0]).toContain(`curves.parse("${easing}")`);
  }
});

test('typed text stays text, and a mistake leaves the last curve playing', async () => {
  const page = await open('curves');
  await press(page, 'From CSS');
  const type = async (text) => {
    await page.click('.field input', { count: 3 });
    await page.keyboard.type(text);
  };
  await type('steps(3)');
  expect((await generated(page))[0]).toContain('curves.parse("steps(3)")');
  await type('<em>[p]</em>');
  expect(await textOf(page, '.problem')).toContain('<em>[p]</em>');
  expect(await page.$('em')).toBeNull();
  expect((await generated(page))[0]).toContain('steps(3)');
  expect(await watchCanvas(page)).toEqual({ drawn: true, moved: true });
});
