// node --expose-gc tests/json/costs.js
// The time and memory that files of 10,000 and 100,000 steps take to read and write.
import { motionToJSON, parseMotion } from 'tweenwarp/json';

const names = { targets: { wheel: {} } };
const steps = [
  (index) => ({ type: 'moveTo', value: [index, 2, 0], duration: 400, ease: 'cubic.out' }),
  (index) => ({ type: 'on', target: 'wheel', motion: { type: 'rotate', value: index, repeat: 2 } }),
  (index) => ({ type: 'valuesTo', value: { material: { opacity: 1 / index } } }),
  (index) => ({ type: 'label', value: `part ${index}` }),
];

function held() {
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

function medianMs(work) {
  const times = Array.from({ length: 5 }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return Math.round(times.sort((a, b) => a - b)[2]);
}

const megabytes = (bytes) => Number((bytes / 2 ** 20).toFixed(1));

function measure(count) {
  const children = Array.from({ length: count }, (_, index) => steps[index % steps.length](index));
  const text = JSON.stringify({ tweenwarp: 1, motion: { type: 'sequence', children } });
  children.length = 0;
  const readMs = medianMs(() => parseMotion(text, names));
  const before = held();
  const motion = parseMotion(text, names);
  const heldMB = megabytes(held() - before);
  const writeMs = medianMs(() => motionToJSON(motion, names));
  return { steps: count, fileMB: megabytes(text.length), readMs, writeMs, heldMB };
}

console.table([10_000, 100_000].map(measure));
