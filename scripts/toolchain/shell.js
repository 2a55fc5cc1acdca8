// Finding and running programs.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** The full path of the first of `names` that is on PATH. */
export function which(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** The full path of a program that an npm package provides. */
export const npmTool = (name) => join(root, 'node_modules/.bin', name);

/** An environment that looks for programs in `folders` first. */
export function withPath(folders, env = process.env) {
  return { ...env, PATH: [...folders, env.PATH].join(delimiter) };
}

/** Runs a program with its output shown (on stderr, which keeps `npm pack`'s stdout clean), or throws. */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) throw new Error(`${[program, ...args.slice(0, 4)].join(' ')} failed`, { cause: error });
}

/** What a program prints, or undefined if it fails. */
export function output(program, args, options = {}) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: 'utf8', ...options });
  return status === 0 ? stdout : undefined;
}

export function progress(message) {
  console.error(`[tweenwarp] ${message}`);
}

/** Runs a script's work, and reports a failure without a stack trace. */
export async function main(work) {
  try {
    if (process.platform === 'win32')
      throw new Error(
        'building needs Linux or macOS: use WSL, or install the tarball, which needs no compiler',
      );
    await work();
  } catch (error) {
    progress(error.message);
    process.exitCode = 1;
  }
}
