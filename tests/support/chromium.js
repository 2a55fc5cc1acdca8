import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import puppeteer from 'puppeteer-core';
import { chromiumPath } from '../../scripts/toolchain/browsers.js';

/** Headless Chromium with WebGL2 in software. */
export function launchChromium(args = []) {
  return puppeteer.launch({
    executablePath: chromiumPath(),
    args: [
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ...args,
    ],
  });
}

/** Bundles the module at `url` into an empty page, and returns what its export `name` returns there. */
export async function callInChromium(url, name) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(url)],
    bundle: true,
    write: false,
    globalName: 'bundled',
    logLevel: 'error',
  });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ content: outputFiles[0].text });
    return await page.evaluate((key) => globalThis.bundled[key](), name);
  } finally {
    await browser.close();
  }
}
