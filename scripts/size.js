// npm run size: what the script-tag file, and the bundles of some apps, weigh minified and gzipped.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildPackage } from './build/package.js';
import { main, root } from './toolchain/shell.js';

await main(async () => {
  await buildPackage({ quick: true });
  // Imported late, since it needs the npm packages.
  const { apps, bundleOf, gzippedKilobytes, sourceOf } = await import('../tests/support/apps.js');
  const report = (code, label) =>
    console.log(`${gzippedKilobytes(code).toFixed(1).padStart(6)} kB  ${label}`);
  for (const [name, app] of Object.entries(apps))
    report(
      await bundleOf(sourceOf(app), { external: ['three'] }),
      `${name}: ${app.imports}${app.budget ? ` (budget ${app.budget})` : ''}`,
    );
  report(await bundleOf("export * from 'tweenwarp';"), 'every export');
  report(readFileSync(join(root, 'dist/tweenwarp.min.js')), 'dist/tweenwarp.min.js');
});
