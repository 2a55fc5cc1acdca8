// npm run lint [-- --fix] [-- paths]: every linter and the type checker, with warnings as errors.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { configureNative, nativeFolder } from './build/native.js';
import { buildPackage } from './build/package.js';
import { wasmFolder } from './build/wasm.js';
import { runJobs } from './lint/jobs.js';
import { checkLayers } from './lint/layers.js';
import { condaPrefix } from './toolchain/cache.js';
import { emscriptenEnv } from './toolchain/emscripten.js';
import { main, npmTool, output, progress, root } from './toolchain/shell.js';

const fix = process.argv.includes('--fix');
const paths = process.argv.slice(2).filter((arg) => arg !== '--fix');
const files = output('git', ['ls-files', '--cached', '--others', '--exclude-standard', ...paths])
  .split('\n')
  .filter((file) => file && existsSync(join(root, file)));
const matching = (pattern) => files.filter((file) => pattern.test(file));
// Pinned, because each version of clang-format lays code out a little differently.
const clangTool = (name) => join(condaPrefix('clang-22', ['clang-tools=22', 'clang=22']), 'bin', name);

/** A job for `program` on the files that match, if any do. */
function jobOn(pattern, program, args) {
  return matching(pattern).length ? [[program(), [...args, ...matching(pattern)]]] : [];
}

const formatJobs = () => [
  ...jobOn(/\.([cm]?js|[cm]?ts|json|html|css|md)$/, () => npmTool('prettier'), [
    fix ? '--write' : '--check',
    '--log-level=warn',
  ]),
  ...jobOn(/\.[ch]pp$/, () => clangTool('clang-format'), fix ? ['-i'] : ['--dry-run', '--Werror']),
];

function tidyJobs() {
  const sources = matching(/\.cpp$/);
  if (!sources.length) return [];
  const sysroot = join(output('em-config', ['CACHE'], { env: emscriptenEnv() }).trim(), 'sysroot');
  const wasmArgs = [
    '--target=wasm32-unknown-emscripten',
    `--sysroot=${sysroot}`,
    `-isystem${sysroot}/include/compat`,
  ].map((arg) => `--extra-arg=${arg}`);
  if (sources.some((file) => file.startsWith('tests/'))) configureNative();
  // The tests take longest, so they go first.
  return sources.reverse().map((file) => {
    const args = file.startsWith('tests/') ? ['-p', nativeFolder] : ['-p', wasmFolder, ...wasmArgs];
    return [clangTool('clang-tidy'), ['--quiet', ...args, file]];
  });
}

const checkJobs = () => [
  // Every export and option needs a comment.
  ...(matching(/^web\//).length ? [[npmTool('typedoc'), ['--emit', 'none', '--treatWarningsAsErrors']]] : []),
  ...(matching(/^demo\//).length ? [[npmTool('tsc'), ['-p', 'demo']]] : []),
  ...jobOn(/\.[cm]?[jt]s$/, () => npmTool('eslint'), [
    '--max-warnings=0',
    '--no-warn-ignored',
    ...(fix ? ['--fix'] : []),
  ]),
  ...tidyJobs(),
];

await main(async () => {
  checkLayers(files);
  // A full build runs the type checker on web/, and leaves the types that the demo is checked against.
  await buildPackage();
  // Formatters that rewrite files must finish before anything else reads them.
  if (fix) await runJobs(formatJobs());
  await runJobs([...(fix ? [] : formatJobs()), ...checkJobs()]);
  progress('lint passed');
});
