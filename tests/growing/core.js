// Takes the place of the core's glue in build/growing/: every view of wasm memory dies in any call that allocates.
import createCore from '../../build/wasm/core.js';

export default function createGrowingCore(options) {
  const core = createCore(options);
  const { memory } = core.wasmExports;
  let allocations = core.allocationCount();
  const growing = { ...core };
  for (const [name, binding] of Object.entries(core)) {
    if (typeof binding !== 'function') continue;
    growing[name] = (...args) => {
      const result = binding(...args);
      if (core.allocationCount() !== allocations) {
        allocations = core.allocationCount();
        // Growing by nothing replaces the buffer just as real growth does, and never runs out.
        memory.grow(0);
        growing.HEAPU8 = new Uint8Array(memory.buffer);
      }
      return result;
    };
  }
  return growing;
}
