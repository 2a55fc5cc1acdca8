// Finds the scenes, and gives them to the page as the module 'site:catalog'.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../toolchain/shell.js';

const scenesFolder = join(root, 'demo/scenes');

/** Each scene's about.json with its folder's name as `id`, in the order of the menu. */
export function listScenes() {
  return readdirSync(scenesFolder)
    .filter((id) => existsSync(join(scenesFolder, id, 'about.json')))
    .map((id) => ({ id, ...JSON.parse(readFileSync(join(scenesFolder, id, 'about.json'), 'utf8')) }))
    .sort((a, b) => a.order - b.order);
}

/** The parts of `source` between `// #region` and `// #endregion`, or all of it if none is marked. */
export function shownPart(source) {
  const regions = [...source.matchAll(/^( *)\/\/ #region.*\r?\n([^]*?)^ *\/\/ #endregion/gm)];
  const unindented = regions.map(([, indent, text]) => text.replace(new RegExp(`^${indent}`, 'gm'), ''));
  return (regions.length ? unindented.join('\n') : source).trimEnd();
}

/** A scene's link to a page of the manual. Reading its title fails the build if there is no such page. */
function pageLink(name) {
  const [, title] = readFileSync(join(root, `docs/${name}.md`), 'utf8').match(/^# (.*)/m);
  return { title, href: `manual/${name}.html` };
}

function entry({ id, title, summary, code, manual }) {
  const listings = code.map((file) => ({
    file,
    text: shownPart(readFileSync(join(scenesFolder, id, file), 'utf8')),
  }));
  const path = JSON.stringify(`./${id}/scene.ts`);
  return `{ ...${JSON.stringify({ id, title, summary, listings, pages: manual.map(pageLink) })}, load: () => import(${path}) }`;
}

export const catalogPlugin = {
  name: 'catalog',
  setup(build) {
    build.onResolve({ filter: /^site:catalog$/ }, ({ path }) => ({ path, namespace: 'site' }));
    build.onLoad({ filter: /./, namespace: 'site' }, () => ({
      contents: `export default [${listScenes().map(entry).join(',')}];`,
      resolveDir: scenesFolder,
    }));
  },
};
