// Starts the core, synchronously, on first use: its base, and then each part as a feature asks for it.
import createCore, { type MainModule } from '../../build/wasm/core.js';
import { basePart, type Part } from './parts.js';
import { decodeWasm } from './wasm-text.js';

/** The functions that cpp/bindings exports, but for those of parts that may not have started. */
type CoreWith<P> = P extends Part<infer Lacking> ? Omit<MainModule, Lacking> : never;

let started: MainModule | undefined;
/** Why the base did not start. A second try would take as long, and end the same. */
let failure: Error | undefined;

function explain(cause: unknown): Error {
  // Chrome before 115 also throws a RangeError, for compiling on the main thread.
  if (/^RangeError(?!.*main thread)|out of memory/i.test(String(cause)))
    return new RangeError('out of WebAssembly memory: tweenwarp cannot start until the page uses less', {
      cause,
    });
  return new Error(
    'tweenwarp needs WebAssembly with SIMD: use a current browser (Chrome 115, Firefox 89, Safari 16.4) or ' +
      "Node.js 20, and add 'wasm-unsafe-eval' to the script-src of any Content Security Policy",
    { cause },
  );
}

function startBase(): void {
  if (failure) throw failure;
  try {
    // Without `locateFile`, the glue would work out the URL of a file that it never loads.
    started = createCore({ wasmBinary: decodeWasm(basePart.text), locateFile: String });
  } catch (cause) {
    throw (failure = explain(cause));
  }
}

/** A part shares the base's memory, and puts its functions into the base's table, where embind finds them. */
function startOnBase(part: Part, imports: WebAssembly.ModuleImports): void {
  try {
    new WebAssembly.Instance(new WebAssembly.Module(decodeWasm(part.text)), { '': imports });
  } catch (cause) {
    throw explain(cause);
  }
}

function start(part: Part): void {
  if (part.needs) startOnBase(part, coreWith(part.needs as typeof basePart).wasmExports);
  else startBase();
  part.started = true;
}

/**
 * The core, once `part` and all that it needs have started.
 * @internal
 */
export function coreWith<P extends Part>(part: P): CoreWith<P> {
  if (!part.started) start(part);
  return started as unknown as CoreWith<P>;
}

/**
 * The core's base: memory and handles.
 * @internal
 */
export const core = () => coreWith(basePart);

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
export function diagnostics(): {
  /** The size of WebAssembly memory, which grows and never shrinks. */
  heapBytes: number;
  /** How much of it is allocated. */
  usedBytes: number;
} {
  return { heapBytes: core().HEAPU8.length, usedBytes: core().bytesInUse() };
}
