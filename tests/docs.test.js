// Runs the examples of README.md and docs/, and follows their links.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from '../scripts/toolchain/shell.js';
import { launchChromium } from './support/chromium.js';
import { withExamplePage } from './support/example-page.js';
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
  browser ??= await launchChromium();
  await withExamplePage(browser, withChecks(code), async (page) => {
    const unchecked = await page.evaluate(`(async () => {
      const end = performance.now() + 5000;
      for (let frame = 0; frame < 5 || (unchecked.size && performance.now() < end); frame++)
        await new Promise(requestAnimationFrame);
      return [...unchecked];
    })()`);
    if (unchecked.length) throw new Error(`never reached: ${unchecked}`);
  });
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

test.each(pages)('the links of %s lead somewhere', (page) => {
  const broken = relativeLinksOf(page).filter((link) => {
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), decodeURI(path)) : page;
    // The reference is generated, and tests/browser/manual.test.js follows the links into it.
    if (target.startsWith('docs/reference/')) return false;
    if (!existsSync(join(root, target))) return true;
    return anchor && target.endsWith('.md') && !anchorsOf(target).includes(anchor);
  });
  expect(broken).toEqual([]);
});
