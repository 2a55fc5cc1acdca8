/**
 * The parts of the core, which scripts/build/parts.js lists: `posePart`, `warpPart` and so on.
 * @internal
 */
export * from '../../build/wasm/core-parts/index.js';
