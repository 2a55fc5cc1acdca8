import { BoxGeometry, Color, InstancedMesh, Mesh, MeshBasicMaterial, PointLight } from 'three';
import { Animator, colorTo, diagnostics, sequence, valuesTo } from 'tweenwarp';
import { instances } from 'tweenwarp/three';
import { launchChromium } from '../support/chromium.js';
import { expectClose } from '../support/poses.js';
import { mixInOklab } from './oklab.js';

const meshOf = (color) => new Mesh(undefined, new MeshBasicMaterial({ color }));
const cloudOf = (count) => new InstancedMesh(new BoxGeometry(), undefined, count);
const colorAt = (mesh, index) => [...mesh.instanceColor.array.subarray(3 * index, 3 * index + 3)];
const linear = (color) => new Color(color).toArray();

function endOf(goal) {
  const color = new Color(0.3, 0.2, 0.1);
  const animator = new Animator();
  animator.play(color, colorTo(goal));
  animator.advance(1000);
  return color;
}

describe('reading colours', () => {
  test('every name, and hex as text or a number, is exactly the Color of three.js', () => {
    for (const [name, hex] of Object.entries(Color.NAMES)) {
      for (const goal of [name, ` ${name.toUpperCase()} `, hex, `#${hex.toString(16).padStart(6, '0')}`])
        expect(endOf(goal).toArray()).toEqual(linear(hex));
    }
  });

  test('a name with a letter missing, doubled or swapped is refused', () => {
    for (const name of Object.keys(Color.NAMES)) {
      for (let at = 0; at < name.length; at++) {
        const [head, letter, next, tail] = [
          name.slice(0, at),
          name[at],
          name[at + 1] ?? '',
          name.slice(at + 2),
        ];
        for (const typo of [
          head + next + tail,
          head + letter + letter + next + tail,
          head + next + letter + tail,
        ])
          if (!(typo in Color.NAMES)) expect(() => colorTo(typo)).toThrow(RangeError);
      }
    }
  });

  test('CSS text and the OKLab mix agree with Chromium', async () => {
    const texts = [
      ...['#F80', '#f808', '#FF880080', 'RGB( 1 ,2, 3 )', 'rgb(10% 20% 30% / .5)', 'rgba(300,-4,1e2,0)'],
      ...['hsl(200,50%,40%)', 'HSLA(-400, 120%, 70%, .3)', 'hsl(.3turn 80 20)', 'hsl(2rad 30% 90% / 10%)'],
      ...['hsl(450grad 100% 50%)', ' hsl(\n75deg\t60%  55%) '],
    ];
    const browser = await launchChromium();
    try {
      const page = await browser.newPage();
      const computed = await page.evaluate(
        (all) =>
          all.map((text) => {
            const { body } = globalThis.document;
            body.style.color = `color(from ${text} srgb-linear r g b)`;
            return globalThis
              .getComputedStyle(body)
              .color.match(/-?[\d.]+(e-?\d+)?(?=[ )])/g)
              .slice(0, 3)
              .map(Number);
          }),
        [...texts, 'color-mix(in oklab, tomato, steelblue 30%)'],
      );
      texts.forEach((text, index) => expectClose(endOf(text), computed[index], 1e-3, text));
      const color = new Color('tomato');
      const animator = new Animator();
      animator.play(color, colorTo('steelblue'));
      animator.advance(300);
      expectClose(color, computed.at(-1), 1e-3);
    } finally {
      await browser.close();
    }
  }, 60_000);

  test.each([
    ...['', 'transparent', 'constructor', '#12345', 'rgb(1,2)', 'rgb(1,2,3', 'rgb(1,2,3,4,5)', 'rgb(a,b,c)'],
    ...[
      'rgb(1px,2,3)',
      'rgb(1,,2,3)',
      'hsl(10%,2%,3%)',
      'rgb(1.2.3,4,5)',
      -1,
      0x1000000,
      0.5,
      NaN,
      null,
      true,
    ],
    ...[
      { r: 1, g: 1 },
      { r: -1, g: 0, b: 0 },
    ],
  ])('%p is refused', (goal) => expect(() => colorTo(goal)).toThrow(/^colorTo: color/));
});

describe('on objects', () => {
  test('drives every material of a mesh, a material, a light and an array', () => {
    const several = new Mesh(undefined, [new MeshBasicMaterial(), new MeshBasicMaterial({ color: 'blue' })]);
    const [material, light] = [new MeshBasicMaterial(), new PointLight()];
    const animator = new Animator();
    animator.play(
      [several, material, light],
      colorTo((index) => ['red', 0x00ff00, { r: 4, g: 0, b: 2 }][index]),
    );
    animator.advance(1000);
    expect([...several.material, material, light].map(({ color }) => color.toArray())).toEqual([
      [1, 0, 0],
      [1, 0, 0],
      [0, 1, 0],
      [4, 0, 2],
    ]);
  });

  test('a target without a colour is named, and the others are left alone', () => {
    const mesh = meshOf('red');
    const animator = new Animator();
    const before = diagnostics().usedBytes;
    expect(() => animator.play([mesh, { material: {} }], colorTo('blue'))).toThrow(
      /material\.color of object 1/,
    );
    expect(animator.advance(500)).toBe(false);
    expect(mesh.material.color.toArray()).toEqual([1, 0, 0]);
    expect(diagnostics().usedBytes).toBe(before);
  });

  test('an overshooting ease gives no NaN and nothing negative', () => {
    const color = new Color('white');
    const animator = new Animator();
    animator.play(
      color,
      sequence(['black', 'blue', 'yellow'].map((goal) => colorTo(goal, { ease: 'elastic.out' }))),
    );
    while (animator.advance(20) || !animator.idle) expect(Math.min(...color)).toBeGreaterThanOrEqual(0);
    expect(color.toArray()).toEqual([1, 1, 0]);
  });

  test('colorTo and valuesTo take a colour over from each other, and end on the later goal', () => {
    const toBlue = [colorTo('blue'), valuesTo({ material: { color: new Color('blue') } })];
    const toLime = [valuesTo({ material: { color: new Color('lime') } }), colorTo('lime')];
    for (const order of [0, 1]) {
      const [interrupted, sequenced] = [meshOf('red'), meshOf('red')];
      const animator = new Animator();
      animator.play(interrupted, toBlue[order]);
      animator.play(sequenced, sequence([toBlue[order], toLime[order]]));
      animator.advance(400);
      const shown = interrupted.material.color.clone();
      animator.play(interrupted, toLime[order]);
      animator.advance(0);
      expectClose(interrupted.material.color, shown, 1e-12);
      while (!animator.idle) animator.advance(70);
      for (const { material } of [interrupted, sequenced])
        expect(material.color.toArray()).toEqual([0, 1, 0]);
    }
  });
});

describe('on instances', () => {
  test('makes the attribute, mixes each in OKLab, and ends exactly', () => {
    const mesh = cloudOf(150);
    const goals = Float32Array.from({ length: 450 }, (_, at) => ((at * 7) % 11) / 10);
    const animator = new Animator();
    animator.play(instances(mesh), colorTo(goals), { stagger: 5 });
    animator.advance(600);
    for (let index = 0; index < 150; index++) {
      const share = Math.max(0.6 - index * 0.005, 0);
      expectClose(
        colorAt(mesh, index),
        mixInOklab([1, 1, 1], goals.subarray(3 * index, 3 * index + 3), share),
        1e-6,
      );
    }
    animator.advance(2000);
    expect([...mesh.instanceColor.array]).toEqual([...goals]);
  });

  test('`only` writes, uploads and holds memory for its own', () => {
    const mesh = cloudOf(100_000);
    const animator = new Animator();
    const before = diagnostics().usedBytes;
    animator.play(instances(mesh), colorTo('red'), { only: 70_001 });
    animator.advance(500);
    expect(diagnostics().usedBytes - before).toBeLessThan(10_000);
    mesh.setColorAt(70_002, new Color('blue'));
    animator.advance(500);
    expect(mesh.instanceColor.updateRanges).toEqual([{ start: 3 * 70_001, count: 3 }]);
    expect(mesh.instanceColor.version).toBe(2);
    expect([70_000, 70_001, 70_002].map((index) => colorAt(mesh, index))).toEqual(
      ['white', 'red', 'blue'].map(linear),
    );
    expect(diagnostics().usedBytes).toBe(before);
  });

  test('a pulse rides on a morph and fades out; a colour set from outside is where the next play starts', () => {
    const mesh = cloudOf(70);
    const animator = new Animator();
    const pulse = animator.play(instances(mesh), colorTo('lime', { repeat: Infinity, yoyo: true }), {
      only: 66,
    });
    animator.advance(0);
    mesh.setColorAt(65, new Color('blue'));
    animator.play(instances(mesh), colorTo('red'));
    animator.advance(500);
    expectClose(colorAt(mesh, 65), mixInOklab([0, 0, 1], [1, 0, 0], 0.5), 1e-6);
    animator.advance(1000);
    expectClose(colorAt(mesh, 66), mixInOklab([1, 0, 0], [0, 1, 0], 0.5), 1e-6);
    pulse.fadeOut(200);
    animator.advance(100);
    expectClose(colorAt(mesh, 66), mixInOklab([1, 0, 0], [0, 1, 0], 0.25), 1e-6);
    animator.advance(100);
    expect(colorAt(mesh, 66)).toEqual([1, 0, 0]);
  });
});

test('a stopped highlight shifts the goals of just the instances that have set out', () => {
  const animator = new Animator();
  const cloud = cloudOf(70);
  const meshes = Array.from({ length: 70 }, () => meshOf('white'));
  for (const target of [instances(cloud), meshes]) {
    const highlight = animator.play(target, colorTo('gray', { duration: 10 }), { persist: true });
    highlight.weight = 0.5;
    animator.play(target, colorTo('silver', { duration: 100 }), { stagger: 10 });
    animator.advance(55);
    highlight.stop();
    animator.advance(5000);
  }
  meshes.forEach(({ material }, index) => expectClose(colorAt(cloud, index), material.color, 1e-6));
  for (const index of [6, 63, 64]) expectClose(colorAt(cloud, index), linear('silver'), 1e-6);
  expect(colorAt(cloud, 2)[0]).toBeLessThan(0.9 * linear('silver')[0]);
});
