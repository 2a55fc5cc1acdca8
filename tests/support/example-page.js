// Runs an example of the manual in a page of its own.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { serveSite } from '../../scripts/site/serve.js';
import { root } from '../../scripts/toolchain/shell.js';

const HTML = '<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">';

/** Calls `use` with the page once `code` has run. An error or one of tweenwarp's warnings in the page is thrown. */
export async function withExamplePage(browser, code, use) {
  const folder = mkdtempSync(join(tmpdir(), 'tweenwarp-example-'));
  let server, page;
  try {
    await build({
      stdin: { contents: code, resolveDir: root, loader: 'jsx' },
      jsx: 'automatic',
      bundle: true,
      format: 'esm',
      logLevel: 'error',
      outfile: join(folder, 'example.js'),
    });
    writeFileSync(join(folder, 'index.html'), HTML);
    server = await serveSite(folder);
    page = await browser.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error));
    page.on('console', (message) => {
      if (message.type() === 'error' || message.text().startsWith('tweenwarp:'))
        faults.push(new Error(message.text()));
    });
    await page.goto(server.url);
    // As text, so that the import is the page's and not Jest's.
    await page.evaluate(`import('./example.js').then(() => {})`);
    await use(page).catch((error) => faults.push(error));
    if (faults.length) throw faults[0];
  } finally {
    await page?.close();
    server?.close();
    rmSync(folder, { recursive: true });
  }
}
