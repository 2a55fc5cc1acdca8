import { textOf, useSite } from './site.js';
import { after, control, frames, set, stepped } from './stepped.js';

const open = stepped(useSite());
const matrices = ({ attribute }) => attribute('matrix');
const choose = (page, name) => page.click(`#readouts button::-p-text(${name})`);

/** Waits for any shader to compile, with the clock all but standing still. */
async function untilReady(page) {
  do await frames(page, 1, 1e-6);
  while (await textOf(page, '.remark'));
}

/** The bytes of arrays that a frame sends to buffers. */
function uploadedInFrame(page) {
  return page.evaluate(async () => {
    const gl = document.querySelector('canvas').getContext('webgl2');
    let bytes = 0;
    for (const name of ['bufferData', 'bufferSubData']) {
      gl[name] = (...args) => {
        bytes += args.find(ArrayBuffer.isView)?.byteLength ?? 0;
        WebGL2RenderingContext.prototype[name].apply(gl, args);
      };
    }
    await globalThis.probe.frames(1, 1e-6, () => {});
    return bytes;
  });
}

test('the GPU takes over from the core and hands back, through any use of the controls, with no change', async () => {
  const script = [
    [['Time', 4800]],
    [
      ['Orbit', false],
      ['Pulse', false],
    ],
    [
      ['Cubes', 0],
      ['Orbit', true],
    ],
    [],
  ];
  async function play(backEnds) {
    const page = await open('swarm', { count: 150 });
    const seen = [];
    for (const [index, changes] of script.entries()) {
      await choose(page, backEnds[index]);
      for (const [label, value] of changes) await set(page, label, value);
      await untilReady(page);
      seen.push(await after(page, 500, matrices));
      expect(await uploadedInFrame(page)).toBe(backEnds[index] === 'GPU' ? 0 : 4 * seen[index].length);
    }
    return seen.flat();
  }
  const onCore = await play(script.map(() => 'Core'));
  const mixed = await play(['Core', 'GPU', 'GPU', 'Core']);
  expect(mixed).toHaveLength(16 * (2 * 150 + 2 * 100));
  expect(Math.max(...mixed.map((value, index) => Math.abs(value - onCore[index])))).toBeLessThan(1e-3);
});

test('the count goes up to the limit on instances, and one that memory refuses leaves the last playing', async () => {
  const littleMemory = () => {
    globalThis.Float32Array = new Proxy(Float32Array, {
      construct(type, args) {
        if (typeof args[0] === 'number' && args[0] > 1e7)
          throw new RangeError('Array buffer allocation failed');
        return new type(...args);
      },
    });
  };
  const page = await open('swarm', {
    count: 30,
    prepare: (blank) => blank.evaluateOnNewDocument(littleMemory),
  });
  const before = await after(page, 1000, matrices);
  await set(page, 'Cubes', await (await control(page, 'Cubes')).evaluate(({ max }) => max));
  expect(await textOf(page, '.problem')).toMatch('cannot take 4,194,304');
  expect(await textOf(page, '.slider output')).toBe('30');
  expect(await after(page, 0, matrices)).toEqual(before);
  expect(await after(page, 100, matrices)).not.toEqual(before);
});
