// TypeDoc writes the reference into docs/, and VitePress then makes pages of all the Markdown there.
import { join } from 'node:path';
import { npmTool, run } from '../toolchain/shell.js';

/** Adds the manual to the site in `folder`, which will be served under the path `base`. A dead link throws. */
export function buildManual(folder, base = '/') {
  run(npmTool('typedoc'), []);
  run(
    npmTool('vitepress'),
    ['build', 'docs', '--base', `${base}manual/`, '--outDir', join(folder, 'manual')],
    {
      // Under Jest it would be 'test', for which Vue leaves its debugging aids in.
      env: { ...process.env, NODE_ENV: 'production' },
    },
  );
}
