// Bundles web/ into dist/: ES modules, CommonJS, script-tag files, and types.
import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { root, run } from '../toolchain/shell.js';
import { writeSchema } from './schema.js';

/** The files of web/ that are entries. package.json lists them too, under `exports` and `typesVersions`. */
const entries = ['index', 'legacy', 'three', 'gpu', 'json', 'react', 'pixi'];
/** The files for a script tag: the entry that each holds, and the global that it defines. */
const scripts = [
  { file: 'tweenwarp.min.js', entry: 'index', globalName: 'tweenwarp' },
  { file: 'tweenwarp.legacy.min.js', entry: 'legacy', globalName: 'TWEEN' },
];

const [dist, esm, cjs] = ['dist', 'dist/esm', 'dist/cjs'].map((folder) => join(root, folder));
const common = { absWorkingDir: root, target: 'es2021', sourcemap: true };
const bundling = {
  ...common,
  bundle: true,
  packages: 'external',
  // Emscripten's glue asks where it was loaded from, which CommonJS and scripts cannot say.
  define: { 'import.meta.url': '""' },
};

/** Writes every entry as an ES module. What they share, the core included, goes into chunks. */
export function bundleModules(outdir, plugins = []) {
  rmSync(outdir, { recursive: true, force: true });
  const entryPoints = entries.map((name) => `web/${name}.ts`);
  return build({ ...bundling, entryPoints, outdir, format: 'esm', splitting: true, plugins });
}

/** esbuild splits only ES modules, so converting those file by file keeps one core for all entries. */
async function convertToCommonJs() {
  const entryPoints = readdirSync(esm)
    .filter((file) => file.endsWith('.js'))
    .map((file) => join(esm, file));
  await build({ ...common, entryPoints, outdir: cjs, format: 'cjs', platform: 'node' });
  writeFileSync(join(cjs, 'package.json'), '{ "type": "commonjs", "sideEffects": false }\n');
}

function bundleScript({ file, entry, globalName }) {
  const entryPoints = [`web/${entry}.ts`];
  return build({ ...bundling, entryPoints, outfile: join(dist, file), globalName, minify: true });
}

function emitTypes() {
  run(process.execPath, ['node_modules/typescript/bin/tsc']);
  cpSync(join(esm, 'types'), join(cjs, 'types'), { recursive: true });
}

/** `quick` leaves out the types. */
export async function bundle({ quick }) {
  rmSync(dist, { recursive: true, force: true });
  await bundleModules(esm);
  await Promise.all([convertToCommonJs(), ...scripts.map(bundleScript)]);
  await writeSchema(join(dist, 'motion.schema.json'), bundling);
  if (!quick) emitTypes();
}
