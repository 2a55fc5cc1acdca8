import { Animator, SpriteGroup, clip, parseSheet } from 'tweenwarp';
import { seeded } from '../support/random.js';
import { defaultName, exported, pictureAt, picturesOf } from './aseprite-exporter.js';
import { upTo } from './sheets.js';

const hero = {
  title: 'hero',
  length: 8,
  tags: [
    ['attack', 0, 3],
    ['windup', 0, 1],
    ['walk', 5, 7],
  ],
};
const heroClips = { attack: [0, 1, 2, 3], windup: [0, 1], walk: [5, 6, 7] };
const withoutGap = { ...hero, isEmpty: (frame) => frame === 4 };

function clipsOf(file) {
  const sheet = parseSheet(JSON.stringify(file));
  return Object.fromEntries(Object.keys(sheet.clips).map((name) => [name, picturesOf(sheet, name)]));
}

function showing(sheet, name, index) {
  const group = new SpriteGroup({ sheet });
  new Animator().play(group, clip(name, { fps: 1 }), { paused: true }).seek(1000 * index);
  return group;
}

describe('one file', () => {
  const tagFirst = ({ title, layer, tag, number }) => `${title} #${tag} (${layer}) ${number}.ase`;
  const tagAt = (frame) => (frame < 4 ? 'attack' : frame > 4 ? 'walk' : '');

  test.each([
    ['Ignore Empty', withoutGap, {}],
    [
      'Ignore Empty, with names that are numbers',
      withoutGap,
      { nameOf: ({ frame }) => `${frame}`, hash: true },
    ],
    ['Split Tags', hero, { splitTags: true }],
    ['Split Tags and Split Layers', { ...hero, layers: ['a', 'b (2)'] }, { splitTags: true }],
    ['the tag before the layer', { ...hero, layers: ['a', 'b'] }, { splitTags: true, nameOf: tagFirst }],
    ['one layer', { ...withoutGap, layers: ['a'] }, {}],
    ['a title with # and a number', { ...withoutGap, title: 'Sprite #1 2' }, {}],
    ['{frame1}', hero, { nameOf: ({ frame }) => `hero ${frame + 1}.aseprite` }],
    [
      '{frame001}',
      { ...hero, length: 12 },
      { nameOf: ({ frame }) => `hero ${`${frame + 1}`.padStart(3, 0)}.ase` },
    ],
    ['{tag} {frame}', hero, { nameOf: ({ frame }) => `${tagAt(frame)} ${frame}.aseprite` }],
    ['#{tag} {frame}', hero, { nameOf: ({ frame }) => `hero #${tagAt(frame)} ${frame}.aseprite` }],
    ['{tag} {tagframe}', hero, { nameOf: ({ frame }) => `${tagAt(frame)} ${frame % 5}.aseprite` }],
  ])('%s', (_, file, settings) => {
    expect(clipsOf(exported([file], settings))).toEqual(heroClips);
  });

  test('Ignore Empty may drop the first frame', () => {
    const file = { title: 'a', length: 4, tags: [['go', 1, 2]], isEmpty: (frame) => frame === 0 };
    expect(clipsOf(exported([file]))).toEqual({ go: [1, 2] });
  });

  test('the versions that renumber their tags after Ignore Empty', () => {
    const file = exported([withoutGap], { version: '1.2.25-x64' });
    Object.assign(file.meta.frameTags[2], { from: 4, to: 6 });
    expect(clipsOf(file)).toEqual(heroClips);
    for (const version of ['1.2.8', '1.2.40-x64', '1.3-beta21', '1.3.17'])
      expect(clipsOf(exported([withoutGap], { version }))).toEqual(heroClips);
  });

  test('one tag brings the tags inside it, and no others', () => {
    expect(clipsOf(exported([hero], { onlyTag: 'walk' }))).toEqual({ walk: [5, 6, 7] });
    expect(clipsOf(exported([hero], { onlyTag: 'attack' }))).toEqual({
      attack: [0, 1, 2, 3],
      windup: [0, 1],
    });
  });

  test('a tag of one frame has no number, and its name may end in one', () => {
    const tags = [
      ['hit', 0, 1],
      ['hit 2', 2, 2],
      ['hit (hard) #3', 3, 4],
    ];
    expect(clipsOf(exported([{ title: 'a', length: 5, tags }], { splitTags: true }))).toEqual({
      hit: [0, 1],
      'hit 2': [2],
      'hit (hard) #3': [3, 4],
    });
  });

  test('a hash whose keys a tool has sorted', () => {
    const file = exported([{ title: 'a', length: 12, tags: [['go', 1, 11]] }], { hash: true });
    file.frames = Object.fromEntries(Object.entries(file.frames).sort(([a], [b]) => (a < b ? -1 : 1)));
    expect(clipsOf(file).go).toEqual(upTo(11, (at) => at + 1));
  });

  test('the listed layers give the depths, whatever the order of a hash', () => {
    const file = exported([{ ...hero, layers: ['body', 'arm'] }], { hash: true });
    file.frames = Object.fromEntries(Object.entries(file.frames).reverse());
    file.meta.layers = [{ name: 'group' }, { name: 'body' }, { name: 'arm' }];
    expect(parseSheet(file).layers).toEqual(['body', 'arm']);
    expect(clipsOf(file)).toEqual(heroClips);
  });

  test.each([{}, { splitTags: true }, { onlyTag: 'walk' }])('slices follow the timeline: %j', (settings) => {
    const keys = upTo(8, (frame) => ({ frame, bounds: { x: frame, y: 0, w: 1, h: 1 } }));
    const sheet = parseSheet(exported([{ ...withoutGap, slices: [{ name: 'box', keys }] }], settings));
    expect(upTo(3, (index) => showing(sheet, 'walk', index).slice('box').x)).toEqual([5, 6, 7]);
  });

  test('a layer that the first tag leaves empty keeps its depth', () => {
    const file = { ...hero, layers: ['shadow', 'body'], isEmpty: (frame, depth) => depth === 0 && frame < 6 };
    const sheet = parseSheet(exported([file], { splitTags: true }));
    expect(sheet.layers).toEqual(['shadow', 'body']);
    expect(upTo(3, (index) => showing(sheet, 'walk', index).frame('shadow')?.x)).toEqual([undefined, 6, 7]);
  });
});

describe('several files', () => {
  const slime = { title: 'slime', length: 3, tags: [['walk', 0, 2]] };

  test.each([{}, { splitTags: true }])('a shared name also comes with each title: %j', (settings) => {
    expect(clipsOf(exported([hero, slime], settings))).toEqual({
      ...heroClips,
      'hero/walk': [5, 6, 7],
      'slime/walk': [10_000, 10_001, 10_002],
    });
  });

  test('one tag each', () => {
    const files = [6, 4, 4].map((length, at) => ({
      title: `f${at}`,
      length,
      tags: [[`t${at}`, 0, length - 1]],
    }));
    expect(Object.values(clipsOf(exported(files))).map(([first]) => first)).toEqual([0, 10_000, 20_000]);
  });
});

test.each([
  [
    'an empty frame in a tag',
    [{ ...hero, isEmpty: (frame) => frame === 6 }],
    {},
    /"walk": frame 6.*Ignore Empty/,
  ],
  ['an empty last frame', [{ ...hero, isEmpty: (frame) => frame === 7 }], {}, /"walk".*Ignore Empty/],
  [
    'one tag that the names leave out',
    [hero],
    { onlyTag: 'walk', nameOf: (parts) => defaultName({ ...parts, tag: undefined }) },
    /ambiguous.*Item Filename/,
  ],
  [
    'Split Tags with other names',
    [{ ...hero, tags: hero.tags.slice(0, 2) }],
    { splitTags: true, nameOf: ({ tag, number }) => tag + number },
    /ambiguous.*without Split Tags/,
  ],
  ['layers of one name', [{ ...hero, layers: ['a', 'b', 'a'] }], {}, /two layers are called "a"/],
  ['tags that fit either file', [hero, { ...hero, title: 'b', tags: [] }], {}, /ambiguous.*--split-tags/],
  [
    'several files with other names',
    [hero, { ...hero, title: 'b' }],
    { nameOf: ({ title, frame }) => title + frame },
    /several files.*Item Filename/,
  ],
  [
    'slices of several files',
    [hero, { ...hero, title: 'b', slices: [{ name: 's' }] }],
    {},
    /slice "s".*--list-slices/,
  ],
])('refused, with the setting to change: %s', (_, files, settings, message) => {
  expect(() => parseSheet(exported(files, settings))).toThrow(message);
});

test('in any mix of export modes, each layer shows its own cels', () => {
  const random = seeded(16);
  function randomFile(file, layers) {
    const length = random.integer(2, 9);
    const tags = [];
    for (let from = 0; from < length; from = tags.at(-1)[2] + random.integer(1, 2))
      tags.push([`t${file}.${from}`, from, random.integer(from, length - 1)]);
    const isTagged = (frame) => tags.some(([, from, to]) => frame >= from && frame <= to);
    const lacking = random.integer(0, 12);
    const isEmpty = (frame, depth) => !isTagged(frame) || (depth === 1 && frame === lacking && frame > 0);
    return { title: `f${file}`, length, tags, layers, isEmpty: random.chance(0.5) ? isEmpty : undefined };
  }

  let refused = 0;
  for (let round = 0; round < 150; round++) {
    const layers = random.pick([undefined, ['body', 'hat']]);
    const files = upTo(random.integer(1, 3), (file) => randomFile(file, layers));
    const settings = { splitTags: random.chance(0.5), hash: random.chance(0.5) };
    let sheet;
    try {
      sheet = parseSheet(exported(files, settings));
    } catch (error) {
      expect([files.length > 1 && !settings.splitTags, error.message]).toEqual([
        true,
        expect.stringMatching(/ambiguous/),
      ]);
      refused++;
      continue;
    }
    files.forEach(({ tags, isEmpty }, file) => {
      for (const [name, from, to] of tags) {
        expect(picturesOf(sheet, name)).toEqual(upTo(to - from + 1, (at) => pictureAt(file, 0, from + at)));
        if (layers)
          expect(showing(sheet, name, to - from).frame('hat')?.x).toBe(
            isEmpty?.(to, 1) ? undefined : pictureAt(file, 1, to),
          );
      }
    });
  }
  expect(refused).toBeLessThan(15);
});
