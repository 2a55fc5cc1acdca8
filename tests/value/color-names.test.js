import { colorsNamed } from 'culori';
import { Tween, colorTo } from 'tweenwarp';

function halfway(from, to) {
  const object = { color: from };
  new Tween(object).to({ color: to }, 100).start(0).update(50);
  return object.color;
}

test('every name of CSS has its colour', () => {
  expect(Object.keys(colorsNamed)).toHaveLength(148);
  for (const [name, rgb] of Object.entries(colorsNamed)) {
    const hexadecimal = `#${rgb.toString(16).padStart(6, '0')}`;
    // Between two equal colours, a tween shows the text of its goal.
    expect(halfway(hexadecimal, name)).toBe(name);
  }
});

test.each(['apjj', 'constructor', '__proto__', 'valueOf', 'redd'])('%s is no colour', (word) => {
  expect(() => colorTo(word)).toThrow(word);
  expect(halfway('black', word)).toBe('black');
});
