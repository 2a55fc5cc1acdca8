import { readdirSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { runGpu } from './gpu.js';
import * as availableHosts from './hosts.js';
import { DEFAULTS, TURNS } from './measure.js';
import { printFailure, printFloors, printHeading, printMachine, printResult } from './report.js';
import { runStartUp } from './start-up.js';

/** Before each turn, so that the last engine's garbage collector has stopped working in the background. */
const SETTLING_MS = 50;

/** A pattern is a workload's name, or the start of some names and then `*`. */
function workloadNames(patterns) {
  const all = readdirSync(new URL('workloads', import.meta.url)).map((file) => file.replace(/\.js$/, ''));
  all.push('gpu', 'start-up');
  if (!patterns.length) return all;
  return patterns.flatMap((pattern) => {
    const names = all.filter((name) =>
      pattern.endsWith('*') ? name.startsWith(pattern.slice(0, -1)) : name === pattern,
    );
    if (!names.length) throw new Error(`no workload is named ${pattern}; there are ${all.join(', ')}`);
    return names;
  });
}

/** An engine's figures count only if it drew what the others did. */
function checkReadings(workload, engine, { items, readings }, earlier) {
  const expected = workload.expected
    ? workload.checkTimes.flatMap((time) => Array.from(workload.expected(time, engine, items)))
    : (earlier?.readings ?? readings);
  if (!readings.length || readings.length !== expected.length) {
    throw new Error(`it gave ${readings.length} numbers to check, for ${expected.length}`);
  }
  expected.forEach((wanted, index) => {
    // JSON turns NaN into null.
    const error = Math.abs((readings[index] ?? NaN) - wanted);
    if (error <= workload.tolerance * Math.max(1, Math.abs(wanted))) return;
    throw new Error(`its result differs: number ${index} is ${readings[index]}, not ${wanted}`);
  });
}

const percentile = (samples, share) => samples.toSorted((a, b) => a - b)[Math.floor(share * samples.length)];

async function runWorkload(name, host, { engines, seconds }, tally) {
  const workload = { ...DEFAULTS, ...(await import(`./workloads/${name}.js`)).default };
  const running = new Map();
  const attempt = async (engine, work) => {
    try {
      await work();
    } catch (error) {
      printFailure(engine, error);
      tally.failures++;
      await running.get(engine)?.close();
      running.delete(engine);
    }
  };
  printHeading(name, workload, host);
  for (const engine of Object.keys(workload.engines)) {
    if (engines && !engines.includes(engine)) continue;
    await attempt(engine, async () => {
      const [first] = running.values();
      running.set(engine, { ...(await host.open(name, engine, seconds)), turns: [] });
      checkReadings(workload, engine, running.get(engine).figures, first?.figures);
    });
  }
  for (let round = 0; round < TURNS; round++) {
    for (const [engine, { turn, turns }] of running) {
      await setTimeout(SETTLING_MS);
      await attempt(engine, async () => turns.push(await turn()));
    }
  }
  const results = {};
  for (const [engine, { figures, turns, close }] of running) {
    await close();
    // Turns count alike, or those in which the machine was quick would outweigh the rest by their number of frames.
    const median = percentile(
      turns.map((samples) => percentile(samples, 0.5)),
      0.5,
    );
    printResult(engine, (results[engine] = { ...figures, median, p99: percentile(turns.flat(), 0.99) }));
  }
  tally.floors.push(...printFloors(workload.floors, results));
}

/** Throws if an engine failed or gave a wrong result. A floor that is not reached is only reported. */
export async function runBenchmarks({ patterns, hosts, ...options }) {
  const names = workloadNames(patterns);
  const tally = { failures: 0, floors: [] };
  printMachine();
  for (const hostName of hosts) {
    const host = await availableHosts[hostName]();
    try {
      for (const name of names) {
        if (name === 'start-up') await runStartUp(host);
        else if (name !== 'gpu') await runWorkload(name, host, options, tally);
        else if (hostName === 'chromium') tally.floors.push(...(await runGpu(host)));
      }
    } finally {
      await host.close();
    }
  }
  console.log(`\n${tally.floors.filter(Boolean).length} of ${tally.floors.length} floors met`);
  if (tally.failures) throw new Error(`${tally.failures} of the runs failed`);
}
