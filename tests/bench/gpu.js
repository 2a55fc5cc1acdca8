// What the instances workload costs the main thread, in the core and on the GPU. Only `update` is timed, which leaves
// out the core's upload. It gives no frame rate, since Chromium renders in software here.
import { fileURLToPath } from 'node:url';
import { bundleOf } from '../support/apps.js';
import { printFloors, printGpu, printGpuHeading } from './report.js';

const COUNT = 1_000_000;
const FEW = 10_000;
const TOLERANCE = 1e-3;

const FLOORS = [
  {
    label: 'times less main-thread time than the core',
    peer: 'core',
    least: 50,
    of: (ours, its) => its.update / ours.update,
  },
  {
    label: 'times the main-thread time of a hundredth as many',
    peer: 'few',
    most: 2,
    of: (ours, its) => ours.update / its.update,
  },
  { label: 'bytes of instances uploaded in a frame', most: 0, of: (ours) => ours.uploaded },
];

/** Runs in the page. */
const measureAt = async (url) => (await import(url)).default;

async function measure(host, settings) {
  const scene = JSON.stringify(fileURLToPath(new URL('scenes/gpu.js', import.meta.url)));
  const code = `import { measure } from ${scene}; export default await measure(${JSON.stringify(settings)});`;
  return host.withFreshModule(await bundleOf(code), measureAt);
}

/** Returns whether each floor was met. Throws unless the GPU did the work, and gave the core's matrices. */
export async function runGpu(host) {
  const met = [];
  for (const colors of [false, true]) {
    printGpuHeading(`1,000,000 instances of a mesh${colors ? ', with colours' : ''}`, host);
    const core = await measure(host, { count: COUNT, colors, onGpu: false });
    printGpu('core', core);
    const gpu = await measure(host, { count: COUNT, colors, onGpu: true });
    const few = await measure(host, { count: FEW, colors, onGpu: true });
    const reason = gpu.reason ?? few.reason;
    if (reason) throw new Error(`the GPU was not used: ${reason}`);
    if (!core.readings.every((value, index) => Math.abs(gpu.readings[index] - value) <= TOLERANCE))
      throw new Error('the GPU’s matrices differ from the core’s');
    printGpu('gpu', gpu);
    printGpu('gpu, 10,000', few);
    met.push(...printFloors(FLOORS, { tweenwarp: gpu, core, few }));
  }
  return met;
}
