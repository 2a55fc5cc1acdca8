import { availableParallelism } from 'node:os';

export default {
  roots: ['tests'],
  testMatch: ['**/*.test.js'],
  testPathIgnorePatterns: ['tests/growing/'],
  transform: {},
  testTimeout: 60_000,
  // Jest would leave one core idle, which on a small machine is half of it.
  maxWorkers: Math.min(availableParallelism(), 8),
};
