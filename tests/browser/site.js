// The built site, served under a sub-path, and pages of it in Chromium.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildDemo } from '../../scripts/site/demo.js';
import { buildManual } from '../../scripts/site/manual.js';
import { serveSite } from '../../scripts/site/serve.js';
import { launchChromium } from '../support/chromium.js';

/** Sets up for the tests of one file. After each, its pages must have logged no fault. */
export function useSite({ withManual = false } = {}) {
  const base = '/some/sub-path/';
  let folder, server, home, browser;
  const pages = [];
  const faults = [];

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'tweenwarp-site-'));
    const site = await buildDemo(join(folder, base));
    if (withManual) buildManual(site, base);
    server = await serveSite(folder);
    home = new URL(base, server.url).href;
    browser = await launchChromium();
  }, 300_000);
  afterEach(async () => {
    await Promise.all(pages.splice(0).map((page) => page.close()));
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await server?.close();
    if (folder) rmSync(folder, { recursive: true });
  });

  /** Opens scene `id`, once `prepare` has had the blank page. */
  return async function open(id, { viewport = { width: 480, height: 640 }, count = 300, prepare } = {}) {
    const page = await browser.newPage();
    pages.push(page);
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => {
      // Chromium reports a bad WebGL call only as a warning.
      const badCall = /INVALID_(ENUM|VALUE|OPERATION)/.test(message.text());
      if (message.type() === 'error' || badCall) faults.push(message.text());
    });
    page.on('request', (request) => {
      const url = request.url();
      if (!url.startsWith(home) && !/^(data|blob):/.test(url)) faults.push(`outside the site: ${url}`);
    });
    await page.setViewport(viewport);
    await prepare?.(page);
    await page.goto(`${home}?count=${count}#${id}`);
    await page.waitForSelector('#scene[data-state]:not([data-state=loading])');
    return page;
  };
}

export const textOf = (page, selector) => page.$eval(selector, (node) => node.textContent);

/** Waits until the scene of this title is running. */
export const running = (page, title) =>
  page.waitForFunction(
    (wanted) =>
      document.querySelector('#title').textContent === wanted &&
      document.querySelector('#scene').dataset.state === 'running',
    {},
    title,
  );

/** Watches the canvas until it is seen to draw and move, or for `patience` ms. */
export function watchCanvas(page, patience = 15_000) {
  return page.evaluate(async (limit) => {
    const size = 96;
    const copy = new OffscreenCanvas(size, size).getContext('2d', { willReadFrequently: true });
    const grab = async () => {
      // A WebGL canvas can be read only in the frame that drew it.
      await new Promise(requestAnimationFrame);
      copy.clearRect(0, 0, size, size);
      copy.drawImage(document.querySelector('#view canvas'), 0, 0, size, size);
      return new Uint32Array(copy.getImageData(0, 0, size, size).data.buffer);
    };
    const seen = { drawn: false, moved: false };
    let first;
    for (const end = performance.now() + limit; !seen.moved && performance.now() < end;) {
      const pixels = await grab();
      if (new Set(pixels).size < 4) continue;
      first ??= pixels;
      seen.drawn = true;
      seen.moved = pixels.filter((pixel, index) => pixel !== first[index]).length >= 20;
    }
    return seen;
  }, patience);
}
