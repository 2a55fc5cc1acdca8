// The core's checked allocation, on the allocator that ships.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import factory from '../build/wasm/core.js';

const wasmBinary = readFileSync(new URL('../build/wasm/core.wasm', import.meta.url));
const createCore = () => factory({ wasmBinary });

const MEGABYTE = 2 ** 20;

test('allocations are aligned, zeroed and apart, in any order of taking and freeing', () => {
  const core = createCore();
  const bytesOf = ({ address, size }) => Buffer.from(core.HEAPU8.buffer, address, size);
  const sizes = fc.oneof(fc.nat(100), fc.nat(5000), fc.nat(200_000));
  const steps = fc.array(fc.tuple(sizes, fc.nat(), fc.nat(2)), { minLength: 100, maxLength: 200 });
  const property = fc.property(steps, (list) => {
    const live = [];
    const free = (block) => {
      expect(bytesOf(block).equals(Buffer.alloc(block.size, block.mark))).toBe(true);
      core.freeBytes(block.address, block.size);
    };
    list.forEach(([size, pick, action], index) => {
      if (!action) return live.splice(pick % live.length, 1).forEach(free);
      const block = { address: core.allocateBytes(size), size, mark: index + 1 };
      expect(block.address % 16).toBe(0);
      expect(bytesOf(block).equals(Buffer.alloc(size))).toBe(true);
      bytesOf(block).fill(block.mark);
      live.push(block);
    });
    live.forEach(free);
    expect(core.bytesInUse()).toBe(0);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('freed neighbours merge, so that a large allocation fits where small ones were', () => {
  const core = createCore();
  const small = Array.from({ length: 8192 }, () => core.allocateBytes(1024));
  const { length } = core.HEAPU8;
  for (const parity of [0, 1])
    small.filter((_, index) => index % 2 === parity).forEach((at) => core.freeBytes(at, 1024));
  expect(core.allocateBytes(8 * MEGABYTE)).toBe(small[0]);
  expect(core.HEAPU8).toHaveLength(length);
});

test('an allocation that cannot fit gives 0, and later ones still work', () => {
  const core = createCore();
  expect(core.allocateBytes(2047 * MEGABYTE)).toBe(0);
  expect(core.allocateBytes(4 * MEGABYTE)).toBeGreaterThan(0);
});
