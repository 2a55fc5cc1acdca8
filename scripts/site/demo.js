// Bundles demo/ against the built package. Every URL in the result is relative.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../toolchain/shell.js';
import { catalogPlugin } from './catalog.js';

/** Replaces `folder` with the demo, and returns it. */
export async function buildDemo(folder = join(root, 'build/site')) {
  // Imported late, since it may only just have been installed.
  const { build } = await import('esbuild');
  rmSync(folder, { recursive: true, force: true });
  await build({
    absWorkingDir: join(root, 'demo'),
    entryPoints: ['main.ts', 'style.css', 'index.html', 'icon.svg'],
    loader: { '.html': 'copy', '.svg': 'copy' },
    outdir: folder,
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    plugins: [catalogPlugin],
    // The package's entries import chunks that they do not use. esbuild warns of that only outside node_modules.
    logOverride: { 'ignored-bare-import': 'silent' },
  });
  return folder;
}
