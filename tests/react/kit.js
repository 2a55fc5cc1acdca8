// React Three Fiber's CommonJS needs require() of an ES module, which Jest lacks, so the tests take it from a bundle.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { root } from '../../scripts/toolchain/shell.js';

const contents = `
  export { default as React } from 'react';
  export * as Fiber from '@react-three/fiber';
  export { default as TestRenderer } from '@react-three/test-renderer';
  export { Object3D, setConsoleFunction } from 'three';
  export * as tweenwarp from 'tweenwarp';
  export * from 'tweenwarp/react';`;

const outfile = join(root, 'build/react-kit.mjs');
await build({
  stdin: { contents, resolveDir: root },
  bundle: true,
  format: 'esm',
  define: { 'process.env.NODE_ENV': '"development"' },
  outfile,
  logLevel: 'error',
});
globalThis.IS_REACT_ACT_ENVIRONMENT = true;
// React's `act` waits on message ports that it never closes, which would keep Jest from exiting.
globalThis.MessageChannel = class {
  port1 = {};
  port2 = { postMessage: () => setImmediate(() => this.port1.onmessage()) };
};

const kit = await import(pathToFileURL(outfile).href);
// Each canvas would say that three.js has deprecated its Clock.
kit.setConsoleFunction((level, ...parts) => /Clock/.test(parts[0]) || console[level](...parts));
export default kit;
