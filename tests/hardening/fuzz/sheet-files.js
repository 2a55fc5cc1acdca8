// Sheet files of every format, damaged at random.
import { readFileSync } from 'node:fs';
import { exported } from '../../sprites/aseprite-exporter.js';

const FIXTURES = ['fox.xml', 'fox.atlas', 'fox-old.atlas', 'knight.json', 'moth.plist'];
const texts = FIXTURES.map((name) =>
  readFileSync(new URL(`../../fixtures/${name}`, import.meta.url), 'utf8'),
);
const JUNK = [
  '',
  '\n',
  '\n\n',
  ':',
  ',',
  '"',
  '<',
  '>',
  '/',
  ' #',
  '-1',
  '0.5',
  '99999',
  '1e30',
  '1e999',
  'true',
];

function asepriteExport({ list, integer, pick, chance }) {
  const layers = pick([undefined, ['body', 'hat']]);
  const files = list(1, 3, () => ({
    title: pick(['a', 'b', 'c 1', 'd #go']),
    length: 6,
    tags: list(0, 3, () => [pick(['go', 'go 1', '__proto__']), integer(0, 2), integer(2, 5)]),
    layers,
    isEmpty: () => chance(0.05),
  }));
  return JSON.stringify(exported(files, { splitTags: chance(0.5), hash: chance(0.5) }));
}

export function damagedSheetText(random) {
  const { integer, pick, chance } = random;
  const tokens = (chance(0.3) ? asepriteExport(random) : pick(texts)).split(/(\n|[\w.]+)/);
  for (let edits = integer(0, 2); edits > 0; edits--)
    tokens[integer(0, tokens.length - 1)] = pick(chance(0.5) ? JUNK : tokens);
  return tokens.join('');
}
