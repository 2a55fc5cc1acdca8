// The manual's part of the site. scripts/site/manual.js builds it into a folder beside the demo.
import { readFileSync } from 'node:fs';
import { defineConfig } from 'vitepress';
import { listScenes } from '../../scripts/site/catalog.js';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

/** The link that starts each list item or table row. */
const linksIn = (markdown, folder) =>
  [...markdown.matchAll(/^[-|] \[(.+?)\]\((.+?)\)/gm)].map(([, text, path]) => ({
    text,
    link: folder + path,
  }));

const [, ...sections] = read('../index.md').split(/^## /m);
const sidebar = {
  '/': sections.map((section) => ({ text: section.split('\n')[0], items: linksIn(section, '/') })),
  '/reference/': [{ text: 'Entries', items: linksIn(read('../reference/index.md'), '/reference/') }],
};

/** As on GitHub, so that a link to a heading works in both places. */
const slugify = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

/** Puts links under a page's title to the scenes that name the page. The target keeps VitePress's router out. */
function linkToScenes({ core }) {
  const scenes = listScenes();
  core.ruler.before('block', 'scenes', (state) => {
    const links = scenes
      .filter(({ manual }) => manual.some((name) => `${name}.md` === state.env?.relativePath))
      .map(({ id, title }) => `<a href="../#${id}" target="_self">${title}</a>`);
    if (links.length) state.src = state.src.replace(/^# .*\n/, `$&\n> See it live: ${links.join(' · ')}\n`);
  });
}

export default defineConfig({
  title: 'tweenwarp',
  description: 'Animations that combine instead of fighting, computed in WebAssembly SIMD.',
  appearance: 'dark',
  metaChunk: true,
  markdown: {
    anchor: { slugify },
    // Braces in these pages are JavaScript, and never attributes.
    attrs: { disable: true },
    theme: { light: 'github-light-default', dark: 'github-dark-default' },
    config: linkToScenes,
  },
  // The search index is large, but is fetched only for a search.
  vite: { build: { chunkSizeWarningLimit: 2000 } },
  transformHead: ({ siteData }) => [['link', { rel: 'icon', href: `${siteData.base}../icon.svg` }]],
  transformPageData({ relativePath, frontmatter }) {
    if (relativePath.startsWith('reference/'))
      Object.assign(frontmatter, { pageClass: 'reference', prev: false, next: false });
  },
  themeConfig: {
    logo: '/../icon.svg',
    nav: [
      { text: 'Demo', link: '/../', target: '_self' },
      { text: 'Manual', link: '/', activeMatch: '^/(?!reference/)' },
      { text: 'Reference', link: '/reference/', activeMatch: '^/reference/' },
    ],
    sidebar,
    outline: [2, 3],
    search: { provider: 'local', options: { detailedView: true } },
  },
});
