import { converter } from 'culori';
import { Animator, colorTo } from 'tweenwarp';
import { launchChromium } from '../support/chromium.js';
import { expectClose } from '../support/poses.js';
import { seeded } from '../support/random.js';

function endOf(goal) {
  const color = { r: 0.3, g: 0.2, b: 0.1 };
  const animator = new Animator();
  animator.play(color, colorTo(goal));
  animator.advance(1000);
  return [color.r, color.g, color.b];
}

const clip = (parts) => parts.map((part) => Math.min(Math.max(part, 0), 1));

const SPACES = [
  'srgb',
  'srgb-linear',
  'display-p3',
  'a98-rgb',
  'prophoto-rgb',
  'rec2020',
  'xyz',
  'xyz-d50',
  'xyz-d65',
];

/** By form, a maker of random text. Many of the colours lie outside sRGB. */
function forms({ between, chance, pick }) {
  const orNone = (text) => (chance(0.05) ? 'none' : text);
  const percent = (least = 0) => `${between(least, 100).toFixed(3)}%`;
  const part = (full, least = 0) =>
    orNone(chance(0.5) ? percent(100 * least) : (full * between(least, 1)).toFixed(5));
  const hue = () => {
    const [unit, turn] = pick(Object.entries({ '': 360, deg: 360, grad: 400, rad: 2 * Math.PI, turn: 1 }));
    return orNone((turn * between(-2, 2)).toFixed(4) + unit);
  };
  const text = (start, ...parts) => `${start}${parts.join(' ')}${chance(0.3) ? ` / ${part(1)}` : ''})`;
  return {
    rgb: () => text('rgb(', part(255), part(255), part(255)),
    hsl: () => text('hsl(', hue(), part(100), part(100)),
    hwb: () => text('hwb(', hue(), part(100), part(100)),
    lab: () => text('lab(', part(100), part(125, -1), part(125, -1)),
    lch: () => text('lch(', part(100), part(150), hue()),
    oklab: () => text('oklab(', part(1), part(0.4, -1), part(0.4, -1)),
    oklch: () => text('oklch(', part(1), part(0.4), hue()),
    ...Object.fromEntries(
      SPACES.map((space) => [
        space,
        () => text(`color(${space} `, part(1, -0.1), part(1, -0.1), part(1, -0.1)),
      ]),
    ),
  };
}

test.each(Object.entries(forms(seeded(4))))('%s agrees with culori, clipped to sRGB', (_, make) => {
  const toLinear = converter('lrgb');
  for (let round = 0; round < 100; round++) {
    const text = make();
    const { r = 0, g = 0, b = 0 } = toLinear(text);
    expectClose(endOf(text), clip([r, g, b]), 2e-6, text);
  }
});

let browser;
afterAll(() => browser?.close());

test('each form, its spelling and its limits agree with Chromium', async () => {
  const texts = [
    ...Object.values(forms(seeded(5))).flatMap((make) => [make(), make(), make()]),
    ...[' OKLCH(\n62.8%  .1 +2.9E1DEG/50% ) ', 'rgba(none 128 50% / none)', 'hwb(90 120% 40%)'],
    ...['lab(120 -20 0)', 'lab(-5 40 0)', 'lch(50 -10 30)', 'oklab(1.5 -0.1 0)', 'color(srgb 2 -1 50%)'],
    'color(display-p3-linear 0.5 0.4 0.3)',
  ];
  browser = await launchChromium();
  const page = await browser.newPage();
  const computed = await page.evaluate(
    (all) =>
      all.map((text) => {
        const { body } = globalThis.document;
        body.style.color = '';
        body.style.color = `color(from ${text} srgb-linear r g b / 1)`;
        return globalThis.getComputedStyle(body).color;
      }),
    texts,
  );
  texts.forEach((text, at) => {
    const parts = /^color\(srgb-linear (.*)\)$/.exec(computed[at])[1].replaceAll('none', '0').split(' ');
    expectClose(endOf(text), clip(parts.map(Number)), 2e-3, text);
  });
});

test.each([
  ...['lab(50, 0, 0)', 'lab(50 0)', 'lab(50 0 0 1)', 'lab(50 0 0 /)', 'lab(50 0 0 / 1 / 1)', 'lab(50 0 0'],
  ...[
    'oklch(0.5 0.1 10%)',
    'oklch(0.5 0.1deg 10)',
    'hwb(1constructor 0 0)',
    'oklab(1. 0 0)',
    'lab(50 1e999 0)',
  ],
  ...['oklab(1 1e200 0)', 'color()', 'color(1 0 0)', 'color(constructor 1 0 0)', 'color(rgb 1 0 0)'],
  ...['rgb(none, 0, 0)', 'rgb(nonesuch 0 0)', 'none', 'currentcolor', 'rgb(from red r g b)', 'laba(50 0 0)'],
])('%s is refused', (text) => {
  expect(() => colorTo(text)).toThrow(/^colorTo: color must be a CSS colour/);
});
