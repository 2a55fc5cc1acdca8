import { readFileSync, readdirSync } from 'node:fs';
import { build } from 'esbuild';
import { listScenes } from '../../scripts/site/catalog.js';
import { running, textOf, useSite } from './site.js';

const open = useSite({ withManual: true });
const viewport = { width: 1280, height: 720 };
const headed = (page, text) =>
  page.waitForFunction(
    (wanted) => document.querySelector('.vp-doc h1')?.textContent.includes(wanted),
    {},
    text,
  );

async function openManual(options) {
  const page = await open('curves', options);
  await Promise.all([page.waitForNavigation(), page.click('.masthead a[href="manual/"]')]);
  // The switch gets its title once the page's scripts have taken over.
  await page.waitForSelector('.VPSwitchAppearance[title^=Switch]');
  return page;
}

/** Read without running the module, which may need a browser. */
async function exportsOf(file) {
  const { metafile } = await build({ entryPoints: [file], format: 'esm', metafile: true, write: false });
  return Object.values(metafile.outputs)[0].exports;
}

/** Runs in the page: follows every link within the site from `start`. */
async function crawl(start) {
  const pages = new Map();
  const read = async (address) => {
    const response = await fetch(address);
    return response.ok && new DOMParser().parseFromString(await response.text(), 'text/html');
  };
  const links = new Set([start]);
  const dead = [];
  for (const link of links) {
    const [address, anchor] = link.split('#');
    if (!pages.has(address)) {
      pages.set(address, await read(address));
      for (const node of pages.get(address)?.querySelectorAll?.('a[href], img') ?? []) {
        const url = new URL(node.getAttribute('href') ?? node.getAttribute('src'), address);
        if (url.origin === location.origin) links.add(url.href);
      }
    }
    // In the demo, an anchor names a scene.
    const needsAnchor = anchor && address.startsWith(start);
    const page = pages.get(address);
    if (!page || (needsAnchor && !page.getElementById(decodeURIComponent(anchor)))) dead.push(link);
  }
  return { dead, reached: [...links].map((link) => link.replace(start, '')) };
}

test('every link, anchor and picture leads somewhere, and every page, scene and export is reached', async () => {
  const page = await openManual({ viewport });
  const { dead, reached } = await page.evaluate(crawl, page.url());
  expect(dead).toEqual([]);

  const isMissing = (path) => !reached.some((link) => path.test(link));
  const written = readdirSync('docs').filter((name) => name.endsWith('.md') && name !== 'index.md');
  expect(written.filter((name) => !reached.includes(name.replace('.md', '.html')))).toEqual([]);
  expect(listScenes().filter(({ id }) => isMissing(RegExp(`/sub-path/#${id}$`)))).toEqual([]);
  for (const [path, files] of Object.entries(JSON.parse(readFileSync('package.json', 'utf8')).exports)) {
    if (!files.import) continue;
    const entry = `tweenwarp${path.slice(1)}`;
    // These two only hold the other exports again, as their entries' pages say.
    const names = (await exportsOf(files.import.default)).filter(
      (name) => !['default', 'TWEEN'].includes(name),
    );
    expect(names).not.toEqual([]);
    // What an entry shares with the main one is described there.
    const missing = names.filter((name) =>
      isMissing(RegExp(`^reference/(${entry}|tweenwarp)/\\w+/${name}[./]`)),
    );
    expect([entry, missing]).toEqual([entry, []]);
  }
});

test('a scene links to its page, and the page back to the scene', async () => {
  const page = await open('curves', { viewport });
  const [sceneTitle, pageTitle] = [await textOf(page, '#title'), await textOf(page, '#pages a')];
  await Promise.all([page.waitForNavigation({ waitUntil: 'networkidle0' }), page.click('#pages a')]);
  await headed(page, pageTitle);
  await Promise.all([page.waitForNavigation(), page.click('.vp-doc a[href="../#curves"]')]);
  await running(page, sceneTitle);
});

test.each([
  ['coming from gsap', 'Coming from GSAP'],
  ['staggerGrid', 'staggerGrid'],
])('a search for "%s" finds its page', async (words, title) => {
  const page = await openManual({ viewport });
  await page.click('#local-search button');
  await page.waitForSelector('#localsearch-input');
  await page.keyboard.sendCharacter(words);
  await page.waitForSelector('.VPLocalSearchBox .result.selected');
  await page.keyboard.press('Enter');
  await headed(page, title);
});

test('a page with wide tables fits a phone', async () => {
  const page = await openManual({ viewport: { width: 360, height: 640 } });
  await page.goto(`${page.url()}reference/tweenwarp/interfaces/PlayOptions.html`);
  expect(await textOf(page, '.vp-doc table')).toMatch(/overwrite.*first stops the target's other plays/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
});
