// The public API never shows a handle, so these call the linked core as the library does.
import { readFileSync } from 'node:fs';
import createCore from '../build/wasm/core.js';

const wasmBinary = readFileSync(new URL('../build/wasm/core.wasm', import.meta.url));
const core = createCore({ wasmBinary, locateFile: String });
const stackPointer = core.wasmExports.emscripten_stack_get_current;

function staleHandle() {
  const table = core.createTweenTable(8);
  core.releaseHandle(table);
  return table;
}

function expectRefused(call) {
  const before = stackPointer();
  expect(call).toThrow(/names no live/);
  expect(stackPointer()).toBe(before);
  const table = core.createTweenTable(8);
  expect(core.tweenTableAddress(table)).toBeGreaterThan(0);
  core.releaseHandle(table);
  expect(core.bytesInUse()).toBe(0);
}

test('a stale handle is an error, also once its slot is reused', () => {
  const stale = staleHandle();
  expectRefused(() => core.tweenTableAddress(stale));
  expectRefused(() => core.releaseHandle(stale));
  const successor = core.createTweenTable(8);
  expect(() => core.tweenTableAddress(stale)).toThrow('names no live TweenTable');
  expect(core.retainHandle(stale)).toBe(false);
  core.releaseHandle(successor);
});

test.each([0, -1, NaN, Infinity, 1e300, 2 ** 26 - 1])('%p is no handle', (number) => {
  expectRefused(() => core.tweenTableAddress(number));
});

test('a handle of another kind is an error', () => {
  const table = core.createTweenTable(8);
  expect(() => core.newTrack(table, 0, 0)).toThrow('names no live');
  core.releaseHandle(table);
});

test('an error deep in the core gives the stack back', () => {
  // A batch that is this number throughout has a stale handle wherever its handles lie.
  const scratch = core.scratchAddress();
  new Float64Array(core.HEAPU8.buffer, scratch, 64).fill(staleHandle());
  expectRefused(() => core.evaluateMatrixBatch(scratch, 1));
});
