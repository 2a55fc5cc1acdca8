import { build } from 'esbuild';
import { root } from '../../scripts/toolchain/shell.js';

test('a bundle that only starts the core holds nothing of any feature', async () => {
  const stdin = { contents: "export { isSupported } from 'tweenwarp';", resolveDir: root };
  const { outputFiles } = await build({
    stdin,
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    logLevel: 'error',
  });
  // The only classes are the errors of embind.
  expect(outputFiles[0].text.match(/\bclass(?! (\w+ )?extends Error)[{ ]|new \w*Map\b|must be/g)).toBeNull();
});
