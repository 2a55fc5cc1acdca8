import { readFileSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { FASTEST_PEER } from './floors.js';

const PEERS = ['@tweenjs/tween.js', 'gsap', 'animejs', 'three'];

const rounded = (number) => Number(number.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 3 });

function duration(ms) {
  if (ms >= 0.1) return `${rounded(ms)} ms`;
  return ms >= 1e-3 ? `${rounded(ms * 1e3)} µs` : `${rounded(ms * 1e6)} ns`;
}

function printRow(name, cells) {
  console.log(`  ${name.padEnd(18)}${cells.map((cell) => cell.padStart(13)).join('')}`);
}

export function printMachine() {
  const versionOf = (name) =>
    JSON.parse(readFileSync(new URL(`../../node_modules/${name}/package.json`, import.meta.url))).version;
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  console.log(`${cpus()[0]?.model}, ${cpus().length} cores, ${memory}, ${process.platform} ${process.arch}`);
  console.log(PEERS.map((name) => `${name} ${versionOf(name)}`).join(', '));
}

export function printHeading(name, workload, host) {
  console.log(`\n${name}: ${workload.title} (${host.version})`);
  printRow('engine', ['median frame', '99th', 'set-up', 'bytes/item']);
}

export function printResult(engine, { items, median, p99, setUp, bytes }) {
  // Shared among a few items, the noise in a heap's size would swamp the figure.
  printRow(engine, [...[median, p99, setUp].map(duration), items < 1000 ? '' : rounded(bytes)]);
}

export function printStartUpHeading(host) {
  console.log(`\nstart-up: from the import of a bundled app to its first frame (${host.version})`);
  printRow('app', ['median', 'gzipped']);
}

export function printStartUp(app, time, kilobytes) {
  printRow(app, [duration(time), `${rounded(kilobytes)} kB`]);
}

export function printGpuHeading(title, host) {
  console.log(`\ngpu: main-thread time for ${title} (${host.version})`);
  printRow('computed by', ['median update', 'first frame', 'bytes/frame']);
}

export function printGpu(name, { update, firstFrame, uploaded }) {
  printRow(name, [duration(update), duration(firstFrame), rounded(uploaded)]);
}

export function printFailure(engine, error) {
  printRow(engine, [`FAILED: ${error.message}`]);
}

/** Prints the floors whose engines ran, and returns whether each was met. */
export function printFloors(floors, results) {
  const { tweenwarp: ours, ...others } = results;
  const rivals = (peer = 'tweenwarp') =>
    peer === FASTEST_PEER ? Object.values(others) : [results[peer]].filter(Boolean);
  return floors
    .filter(({ peer }) => ours && rivals(peer).length)
    .map(({ label, peer, least, most, of }) => {
      const value = Math.min(...rivals(peer).map((its) => of(ours, its)));
      const met = most === undefined ? value >= least : value <= most;
      const floor = most === undefined ? `at least ${least}` : `at most ${most}`;
      console.log(`  ${met ? 'met  ' : 'SHORT'} ${rounded(value)} ${label} (${floor})`);
      return met;
    });
}
