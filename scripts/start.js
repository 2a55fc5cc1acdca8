// npm start: builds the demo and the manual, and serves them on localhost. PORT chooses the port.
import { buildPackage } from './build/package.js';
import { buildDemo } from './site/demo.js';
import { buildManual } from './site/manual.js';
import { serveSite } from './site/serve.js';
import { main, progress } from './toolchain/shell.js';

const usualPort = 5173;

function chosenPort(text) {
  if (!text) return undefined;
  if (!/^\d+$/.test(text) || +text > 65535) throw new Error(`PORT must be from 0 to 65535, not "${text}"`);
  return +text;
}

await main(async () => {
  const port = chosenPort(process.env.PORT);
  await buildPackage({ quick: true });
  const folder = await buildDemo();
  progress('building the manual');
  buildManual(folder);
  const { url } = await serveSite(folder, { port: port ?? usualPort, orAnyPort: port === undefined });
  console.log(`The demo is at ${url} and the manual at ${url}manual/ (Ctrl+C stops it)`);
});
