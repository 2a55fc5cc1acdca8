// Each feature alone, as a bundler ships it, in a process where no other part has started.
import { execFileSync } from 'node:child_process';
import * as built from '../../build/wasm/core-parts/index.js';
import { parts } from '../../scripts/build/parts.js';
import { apps, bundleOf, gzippedKilobytes, partsIn, sourceOf } from '../support/apps.js';

const inFreshProcess = (input) =>
  execFileSync(process.execPath, ['--input-type=module'], { input, encoding: 'utf8' });

test('every part has an app in tests/support/apps.js', () => {
  expect(new Set(Object.values(apps).flatMap((app) => app.parts))).toEqual(new Set(Object.keys(parts)));
});

test('the parts are printable ASCII, which reads the same in any encoding', () => {
  for (const { text } of Object.values(built)) expect(text).toMatch(/^[ -~]+$/);
});

test.each(Object.entries(apps))('the %s app holds only its own parts, and runs on them', async (_, app) => {
  const code = await bundleOf(sourceOf(app));
  expect(partsIn(code)).toEqual(new Set(['base', ...app.parts]));
  expect(Number(inFreshProcess(`${code}; console.log(shown);`))).toBeCloseTo(app.expected, 4);
});

test.each(Object.entries(apps).filter(([, app]) => app.budget))(
  'the %s app is within its budget',
  async (_, app) => {
    expect(gzippedKilobytes(await bundleOf(sourceOf(app)))).toBeLessThanOrEqual(app.budget);
  },
);

test('a part starts only when it is first used', () => {
  const printed = inFreshProcess(`
    import { curves, Easing, isSupported } from 'tweenwarp';
    let count = 0;
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct: (Real, args) => (count++, new Real(...args)) });
    const uses = [isSupported, () => curves.sine.in(0.5), () => curves.sine.in(0.6), () => Easing.Sinusoidal.In(0.5)];
    console.log(uses.map((use) => (use(), count)).join());`);
  expect(printed.trim()).toBe('1,2,2,3');
});

describe('when the core cannot start', () => {
  const firstUse = (sabotage) =>
    JSON.parse(
      inFreshProcess(`
        import { curves, isSupported } from 'tweenwarp';
        let tries = 0;
        ${sabotage}
        const supported = [isSupported(), isSupported()];
        try { curves.sine.in(0.5); } catch ({ name, message }) { console.log(JSON.stringify({ supported, tries, name, message })); }`),
    );
  const throwing = (step, error) => `WebAssembly.${step} = function () { tries++; throw ${error}; };`;

  test.each([
    ['without SIMD', 'Module', "new WebAssembly.CompileError('invalid opcode 0xfd')", 'Error', 'SIMD'],
    ['in an old Chrome', 'Module', "new RangeError('disallowed on the main thread')", 'Error', 'Chrome 115'],
    ['without memory', 'Instance', "new RangeError('Cannot allocate Wasm memory')", 'RangeError', 'memory'],
    ['without memory, in Firefox', 'Instance', "'out of memory'", 'RangeError', 'memory'],
  ])('%s, it tries once and says why', (_, step, error, name, word) => {
    const message = expect.stringContaining(word);
    expect(firstUse(throwing(step, error))).toEqual({ supported: [false, false], tries: 1, name, message });
  });
});

test('the core starts without TextDecoder, as under jsdom', async () => {
  const code = await bundleOf(sourceOf(apps.base));
  expect(inFreshProcess(`delete globalThis.TextDecoder; ${code}; console.log(shown);`).trim()).toBe('1');
});
