// A field of instances on a grid, and a sample of them to check.
import { InstancedMesh } from 'three';

const SAMPLES = 97;

export const restPosition = (index) => [(index % 317) / 10 - 15, (index % 13) / 4, (index % 331) / 10 - 16];

/** The numbers that `numbersOf(index)` gives for instances spread from the first to the last. */
export function sample(count, numbersOf) {
  const indexes = Array.from({ length: SAMPLES }, (_, n) => Math.round((n * (count - 1)) / (SAMPLES - 1)));
  return indexes.flatMap((index) => Array.from(numbersOf(index)));
}

export function helix(count) {
  const goals = new Float32Array(3 * count);
  for (let index = 0; index < count; index++) {
    goals.set([10 * Math.cos(index / 50), index / 5000, 10 * Math.sin(index / 50)], 3 * index);
  }
  return goals;
}

export function field(count) {
  const mesh = new InstancedMesh(undefined, undefined, count);
  const matrices = mesh.instanceMatrix.array;
  for (let index = 0; index < count; index++) matrices.set(restPosition(index), 16 * index + 12);
  return { count, mesh, matrices };
}

export function readMatrices({ count, matrices }) {
  return sample(count, (index) => matrices.subarray(16 * index, 16 * index + 16));
}
