import { PATIENCE, inChild } from './child.js';
import { workloads } from './workloads.js';

test(
  'each limit is refused by name, on a small heap and without growing wasm memory',
  async () => {
    const flags = ['--max-old-space-size=160'];
    const { outcomes, usedBytes } = await inChild('limits.js', [], { flags, seconds: 60 });
    const limit = /^RangeError: .*\b(4194304|200000|100000|20000|2000000|256 deep|32 MB)\b/;
    expect(Object.keys(outcomes).length).toBeGreaterThan(20);
    expect(Object.entries(outcomes).filter(([, { error }]) => !limit.test(error))).toEqual([]);
    expect(usedBytes).toBe(0);
  },
  PATIENCE,
);

const SIZE = 1000;
/** Bytes a frame for each item, where JavaScript leaves no choice. */
const UNAVOIDABLE = {
  // Uniforms share their shape with those that hold textures and vectors, so a number in one is always boxed.
  'fields and lists': 16,
};

test.each(Object.keys(workloads))(
  '%s: ten times the size takes ten times the memory, and no more garbage',
  async (name) => {
    // What V8 inlines, and so which numbers it boxes, would otherwise depend on how busy the machine is.
    const flags = ['--no-concurrent-recompilation'];
    const [usual, large] = await inChild('costs.js', [name, SIZE], { flags });
    expect(usual.wasmBytes).toBeGreaterThan(0);
    expect(large.wasmBytes).toBeLessThan(11 * usual.wasmBytes);
    expect(large.scriptBytes).toBeLessThan(12 * usual.scriptBytes);
    expect(large.frameBytes).toBeLessThan(4096 + 10 * SIZE * (UNAVOIDABLE[name] ?? 0));
  },
  PATIENCE,
);
