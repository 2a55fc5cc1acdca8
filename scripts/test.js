// npm test                           every test
// npm test -- --native               GoogleTest alone
// npm test -- tests/pose             Jest alone, with these arguments, on a quick build
// npm test -- --growing tests/pose   the same, with every allocation growing wasm memory
// Tests of build/sanitized/ have "sanitized" in their path, so naming one builds it. tests/package needs the types.
import { runNativeTests } from './build/native.js';
import { buildPackage } from './build/package.js';
import { chromiumPath, firefoxPath, jscPath } from './toolchain/browsers.js';
import { main, run } from './toolchain/shell.js';

function jest(config, args = []) {
  const flags = ['--experimental-vm-modules', '--expose-gc', '--no-warnings'];
  run(process.execPath, [...flags, 'node_modules/jest/bin/jest.js', '--config', config, ...args]);
}

async function testEverything() {
  await buildPackage({ sanitized: true, growing: true });
  chromiumPath();
  firefoxPath();
  jscPath();
  runNativeTests();
  jest('jest.config.js');
  jest('jest.growing.config.js');
}

await main(async () => {
  const args = process.argv.slice(2);
  if (!args.length) return testEverything();
  if (args[0] === '--native') return runNativeTests();
  if (args[0] === '--growing') {
    await buildPackage({ quick: true, growing: true });
    return jest('jest.growing.config.js', args.slice(1));
  }
  const wants = (word) => args.some((arg) => arg.includes(word));
  await buildPackage({ quick: !wants('package'), sanitized: wants('sanitized') });
  jest('jest.config.js', args);
});
