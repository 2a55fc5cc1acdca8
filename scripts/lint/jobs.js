import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { basename } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../toolchain/shell.js';

/** Runs each `[program, args]`, one on each core at a time. Prints what those that fail say, and then throws. */
export async function runJobs(jobs) {
  const waiting = [...jobs];
  const failed = new Set();
  async function work() {
    while (waiting.length) {
      const [program, args] = waiting.shift();
      await promisify(execFile)(program, args, { cwd: root, maxBuffer: 2 ** 28 }).catch((error) => {
        console.error(error.stdout || error.stderr || error.message);
        failed.add(basename(program));
      });
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed.size) throw new Error(`${[...failed].join(' and ')} found faults`);
}
