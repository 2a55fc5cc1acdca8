import { parseSheet } from 'tweenwarp';
import { dice } from '../hardening/fuzz/dice.js';
import { damagedSheetText } from '../hardening/fuzz/sheet-files.js';
import { exported, picturesOf } from './aseprite-exporter.js';
import { upTo } from './sheets.js';

const LENGTHS = ['x', 'y', 'width', 'height', 'left', 'top', 'sourceWidth', 'sourceHeight'];

function isSound({ frames, clips, images }) {
  const isPlaced = (frame) =>
    images[frame.page] &&
    [...LENGTHS.map((key) => frame[key]), frame.pivot.x, frame.pivot.y].every(Number.isFinite);
  return (
    frames.every(isPlaced) && Object.values(clips).every((clip) => clip.frames.every((at) => frames[at]))
  );
}

test('a damaged file of any format gives a sound sheet or a clear error', () => {
  const faults = [];
  let read = 0;
  for (let seed = 1; seed <= 1500; seed++) {
    try {
      if (!isSound(parseSheet(damagedSheetText(dice(seed))))) faults.push(`seed ${seed}: unsound`);
      read++;
    } catch (error) {
      const isAccident = /Cannot (read|convert|destructure)|not (a function|iterable)/.test(error.message);
      if (isAccident || !/^(Type|Range)Error: parseSheet: /.test(`${error}`))
        faults.push(`seed ${seed}: ${error}`);
    }
  }
  expect(faults).toEqual([]);
  expect(read).toBeGreaterThan(500);
});

// A reader whose cost grew with the square of these would not end.
describe('long files', () => {
  const LONG = 1_000_000;
  const atlas = (inner) => `<TextureAtlas>${inner}</TextureAtlas>`;
  const subTexture = (name) => `<SubTexture name="${name}" x="0" y="0" width="1" height="1" pivotX="1"/>`;

  test.each([
    ['a tag', () => atlas(`<${'a'.repeat(LONG)}`)],
    ['spaces in a tag', () => atlas(`<SubTexture ${' '.repeat(LONG)}x/>`)],
    ['quotes', () => atlas(`<SubTexture ${'"'.repeat(LONG + 1)}/>`)],
    ['comments left open', () => atlas('<!--'.repeat(LONG / 4))],
    ['blank lines', () => `a${'\n '.repeat(LONG / 2)}b`],
    ['commas', () => `a.png\na\nbounds:${','.repeat(LONG)}`],
  ])('are refused: %s', (_, make) => {
    expect(() => parseSheet(make())).toThrow(/^parseSheet: /);
  });

  test('are read: digits, brackets and marks in names', () => {
    expect(parseSheet(atlas(subTexture(`${'1'.repeat(LONG)}a`))).frames).toHaveLength(1);
    const title = ' #('.repeat(LONG / 3);
    expect(parseSheet(exported([{ title, length: 2, tags: [['go', 0, 1]] }])).clips.go.frames).toEqual([
      0, 1,
    ]);
  });

  test('are read: many regions, files and tags', () => {
    const count = 10_000;
    expect(parseSheet(atlas(upTo(count, (at) => subTexture(`a${at}b0`)).join(''))).frames).toHaveLength(
      count,
    );
    const regions = upTo(count, (at) => `a\nbounds:0,0,1,1\nindex:${count - at}\n`).join('');
    expect(parseSheet(`a.png\n${regions}`).clips.a.frames[0]).toBe(count - 1);
    const files = upTo(count / 2, (at) => ({ title: `f${at}`, length: 2, tags: [['go', 0, 1]] }));
    for (const splitTags of [false, true])
      expect(picturesOf(parseSheet(exported(files, { splitTags })), 'f7/go')).toEqual([70_000, 70_001]);
  });
});
