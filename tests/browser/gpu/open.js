import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { launchChromium } from '../../support/chromium.js';

/**
 * Keeps a page open for a file's tests, with the module `name` of this folder in it. Returns a function that calls one
 * of its exports, and fails if WebGL or the page has logged a complaint meanwhile. `three` is the package to use for that.
 */
export function usePage(name, three = 'three') {
  let browser;
  let page;
  const complaints = [];

  beforeAll(async () => {
    const { outputFiles } = await build({
      entryPoints: [fileURLToPath(new URL(name, import.meta.url))],
      bundle: true,
      write: false,
      globalName: 'bundled',
      logLevel: 'error',
      alias: { three },
    });
    browser = await launchChromium();
    page = await browser.newPage();
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on(
      'console',
      (message) => /INVALID_|THREE.*Error/.test(message.text()) && complaints.push(message.text()),
    );
    await page.addScriptTag({ content: outputFiles[0].text });
  }, 120_000);

  afterAll(() => browser?.close());

  return async (key, ...all) => {
    const result = await page.evaluate((own, list) => globalThis.bundled[own](...list), key, all);
    expect(complaints.splice(0)).toEqual([]);
    return result;
  };
}
