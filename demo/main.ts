// The menu, the links to scenes, and the page's keys.
import scenes from 'site:catalog';
import { element } from './kit/dom.js';
import { listing } from './shell/listing.js';
import { page } from './shell/page.js';
import { openScene, setPaused } from './shell/player.js';

const links = scenes.map(({ id, title }) => element('a', { href: `#${id}` }, title));
// What follows a slash is the scene's own.
const linkedIndex = () =>
  Math.max(
    scenes.findIndex(({ id }) => `#${id}` === location.hash.split('/')[0]),
    0,
  );

function showLinkedScene(): void {
  const index = linkedIndex();
  const entry = scenes[index];
  links.forEach((link, other) => (link.ariaCurrent = other === index ? 'page' : null));
  page.menu.scrollLeft = links[index].offsetLeft - (page.menu.clientWidth - links[index].offsetWidth) / 2;
  document.title = `${entry.title} · tweenwarp`;
  page.title.textContent = entry.title;
  page.summary.textContent = entry.summary;
  page.pages.replaceChildren(...entry.pages.map(({ title, href }) => element('a', { href }, title)));
  page.code.replaceChildren(...entry.listings.map(({ file, text }) => listing(file, text).figure));
  page.code.scrollTop = 0;
  void openScene(entry);
}

function onKey(event: KeyboardEvent): void {
  const { key, target, metaKey, ctrlKey, altKey, repeat } = event;
  // Control and Alt together are AltGr, with which many keyboards type brackets.
  if (metaKey || (ctrlKey && !altKey) || repeat) return;
  if ((target as Element).matches('textarea, input[type=text]')) return;
  const step = { '[': -1, ']': 1 }[key];
  if (step) location.hash = scenes.at((linkedIndex() + step) % scenes.length)!.id;
  else if (key.toLowerCase() === 'p') setPaused();
  else return;
  // A dropdown would also take the key, to choose an option by its first letter.
  event.preventDefault();
}

const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
reducedMotion.addEventListener('change', () => setPaused(reducedMotion.matches));
setPaused(reducedMotion.matches);
page.pause.addEventListener('click', () => setPaused());
page.menu.append(...links);
addEventListener('keydown', onKey);
addEventListener('hashchange', showLinkedScene);
showLinkedScene();
