// The time from import to first frame, for each app that has a budget, in a new process or page each time.
import { apps, bundleOf, gzippedKilobytes, sourceOf } from '../support/apps.js';
import { printStartUp, printStartUpHeading } from './report.js';

const RUNS = 9;

/** Runs in the host. Gives the milliseconds that the module at `url` takes to load and run, and what it showed. */
async function timeImport(url) {
  const start = performance.now();
  await import(url);
  return { time: performance.now() - start, shown: globalThis.shown };
}

export async function measureStartUp(host, code, expected) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const { time, shown } = await host.withFreshModule(code, timeImport);
    if (!(Math.abs(shown - expected) < 1e-4)) throw new Error(`an app showed ${shown}, not ${expected}`);
    times.push(time);
  }
  return times.sort((a, b) => a - b)[RUNS >> 1];
}

export async function runStartUp(host) {
  printStartUpHeading(host);
  for (const [name, app] of Object.entries(apps).filter(([, { budget }]) => budget)) {
    const code = await bundleOf(sourceOf(app));
    printStartUp(name, await measureStartUp(host, code, app.expected), gzippedKilobytes(code));
  }
}
