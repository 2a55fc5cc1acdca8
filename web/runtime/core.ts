// Starts the wasm module, synchronously, on first use.
import createCore, { type MainModule } from '../../build/wasm/core.js';
import base from '../../build/wasm/core-parts/base.js';
import { decodeWasm } from './wasm-text.js';

let started: MainModule | undefined;

function start(): MainModule {
  try {
    // Without `locateFile`, the glue would work out the URL of a file that it never loads.
    return (started = createCore({ wasmBinary: decodeWasm(base), locateFile: String }));
  } catch (cause) {
    throw new Error(
      'tweenwarp needs WebAssembly with SIMD: use a current browser (Chrome 115, Firefox 89, Safari 16.4) or ' +
        "Node.js 20, and add 'wasm-unsafe-eval' to the script-src of any Content Security Policy",
      { cause },
    );
  }
}

/**
 * The functions that cpp/bindings exports.
 * @internal
 */
export function core(): MainModule {
  return started ?? start();
}

/** Whether the core can run here. False without WebAssembly SIMD, or where a content policy forbids it. */
export function isSupported(): boolean {
  try {
    core();
    return true;
  } catch {
    return false;
  }
}

/** The size of wasm memory, and how much of it is in use: for leak tests. */
export function diagnostics(): { heapBytes: number; usedBytes: number } {
  return { heapBytes: core().HEAPU8.length, usedBytes: core().bytesInUse() };
}
