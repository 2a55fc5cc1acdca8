import { readFileSync } from 'node:fs';
import { listScenes } from '../../scripts/site/catalog.js';
import { textOf, useSite, watchCanvas } from './site.js';
import { phone } from './stepped.js';

const open = useSite();

/** Runs in the page: what is too small for a finger, lies over the canvas, or is cut short. */
function layoutFaults() {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
  const box = (node) => node.getBoundingClientRect();
  const texts = (nodes) => nodes.map((node) => node.textContent || node.outerHTML);
  const targets = all('a, button, select, .switch, input:not([type=checkbox])');
  const canvas = box(document.querySelector('canvas'));
  const pause = box(document.querySelector('#pause'));
  return {
    small: texts(targets.filter((node) => Math.min(box(node).width, box(node).height) < 44)),
    covering: texts(all('#pause, .readout').filter((node) => box(node).bottom > canvas.top)),
    cut: texts(
      all('.readout *').filter((node) => node.scrollWidth > node.clientWidth || box(node).right > pause.left),
    ),
  };
}

test.each(listScenes())(
  '$id draws and moves beside its own code, and fits a phone',
  async ({ id, title, code }) => {
    const page = await open(id, { viewport: phone });
    expect(await textOf(page, '#notice p')).toBe('');
    expect(await textOf(page, '#title')).toBe(title);
    expect(await watchCanvas(page)).toEqual({ drawn: true, moved: true });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(phone.width);
    expect(await page.evaluate(layoutFaults)).toEqual({ small: [], covering: [], cut: [] });

    const listings = await page.$$eval('#code code', (nodes) => nodes.map((node) => node.textContent));
    listings.slice(-code.length).forEach((text, index) => {
      const source = readFileSync(`demo/scenes/${id}/${code[index]}`, 'utf8');
      expect(text.length).toBeGreaterThan(100);
      expect(text.split('\n').filter((line) => !source.includes(line))).toEqual([]);
    });
  },
);
