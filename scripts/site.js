// npm run site [-- --base /path/]: writes the demo and the manual to build/site, as static files to serve at that path.
import { parseArgs } from 'node:util';
import { buildPackage } from './build/package.js';
import { buildDemo } from './site/demo.js';
import { buildManual } from './site/manual.js';
import { main, progress } from './toolchain/shell.js';

function chosenBase(text = '/') {
  if (!/^(\/[\w~-][\w.~-]*)*\/?$/.test(text))
    throw new Error(`--base must be a path such as /tweenwarp/, not "${text}"`);
  return text.replace(/\/?$/, '/');
}

await main(async () => {
  const base = chosenBase(parseArgs({ options: { base: { type: 'string' } } }).values.base);
  await buildPackage();
  const folder = await buildDemo();
  progress('building the manual');
  buildManual(folder, base);
  progress(`the site is in ${folder}, to be served at ${base} (-- --base /path/ chooses another path)`);
});
