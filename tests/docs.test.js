// Runs the examples of README.md and docs/, and follows their links.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { serveSite } from '../scripts/site/serve.js';
import { root } from '../scripts/toolchain/shell.js';
import { launchChromium } from './support/chromium.js';
import { anchorsOf, examplesOf, pages, relativeLinksOf, withChecks } from './support/markdown.js';

function runInNode(code) {
  const atExit = `process.on('exit', (code) => {
    if (!code && unchecked.size) throw new Error('never reached: ' + [...unchecked]);
  });`;
  const { status, stderr, error } = spawnSync(process.execPath, ['--input-type=module'], {
    input: atExit + withChecks(code),
    cwd: root,
    encoding: 'utf8',
    timeout: 30_000,
  });
  if (status !== 0) throw error ?? new Error(stderr);
}

let browser;
afterAll(() => browser?.close());

async function runInChromium(code) {
  const folder = mkdtempSync(join(tmpdir(), 'tweenwarp-example-'));
  let server, page;
  try {
    const stdin = { contents: withChecks(code), resolveDir: root, loader: 'jsx' };
    await build({
      stdin,
      jsx: 'automatic',
      bundle: true,
      format: 'esm',
      outfile: join(folder, 'example.js'),
    });
    writeFileSync(join(folder, 'index.html'), '<!doctype html><link rel="icon" href="data:,"><body>');
    server = await serveSite(folder);
    browser ??= await launchChromium();
    page = await browser.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    await page.goto(server.url);
    // As text, so that the import is the page's and not Jest's.
    const unchecked = await page.evaluate(`import('./example.js').then(async () => {
      const end = performance.now() + 5000;
      for (let frame = 0; frame < 5 || (unchecked.size && performance.now() < end); frame++)
        await new Promise(requestAnimationFrame);
      return [...unchecked];
    })`);
    if (faults.length || unchecked.length) throw new Error(faults[0] ?? `never reached: ${unchecked}`);
  } finally {
    await page?.close();
    server?.close();
    rmSync(folder, { recursive: true });
  }
}

test.each(pages.flatMap(examplesOf))('the example at $place runs', ({ code, inBrowser }) =>
  (inBrowser ? runInChromium : runInNode)(code),
);

test.each([
  ['Node', runInNode],
  ['Chromium', runInChromium],
])('an example that shows a wrong value fails in %s', async (_, run) => {
  const example = async (shown) =>
    run(`import { curves } from 'tweenwarp';\n[curves.quad.in(0.5)]; // => ${shown}`);
  await example('[0.25]');
  await expect(example('[0.26]')).rejects.toThrow('gave [0.25]');
});

test.each(['tweenwarp', 'tweenwarp/three', 'tweenwarp/json', 'tweenwarp/legacy'])(
  'the API reference has all of %s',
  async (entry) => {
    const reference = readFileSync(join(root, 'docs/api.md'), 'utf8');
    const names = Object.keys(await import(entry)).filter((name) => name !== 'default');
    expect(names.filter((name) => !RegExp(`\`(new )?${name}[\`(]`).test(reference))).toEqual([]);
  },
);

test.each(pages)('the links of %s lead somewhere', (page) => {
  const broken = relativeLinksOf(page).filter((link) => {
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), decodeURI(path)) : page;
    if (!existsSync(join(root, target))) return true;
    return anchor && target.endsWith('.md') && !anchorsOf(target).includes(anchor);
  });
  expect(broken).toEqual([]);
});
