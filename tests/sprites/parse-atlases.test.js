import { SpriteGroup, parseSheet } from 'tweenwarp';
import { fixture, plist, upTo } from './sheets.js';

const trimmed = { width: 10, height: 5, left: 3, top: 2, sourceWidth: 20, sourceHeight: 12 };
const plain = { x: 30, y: 0, width: 8, height: 6, left: 0, top: 0, sourceWidth: 8, sourceHeight: 6 };
const centred = { pivot: { x: 0.5, y: 0.5 }, rotated: false, page: 0 };

/** Where in a 64 by 32 atlas the first frame's corners are: bottom-left, bottom-right, top-left, top-right. */
function cornersOf(file) {
  const { uvs } = new SpriteGroup({ sheet: parseSheet(file) });
  return upTo(4, (corner) => [64 * uvs[2 * corner], 32 * (1 - uvs[2 * corner + 1])]);
}
const CORNERS = [
  [0, 1],
  [1, 1],
  [0, 0],
  [1, 0],
];

describe('Starling XML', () => {
  test('trim, rotation, and a pivot that holds for the whole animation', () => {
    const { frames, images } = parseSheet(fixture('fox.xml'));
    const pivot = { x: 0.25, y: 1 };
    expect(frames).toEqual([
      { name: 'run0000', x: 3, y: 4, ...trimmed, ...centred, pivot },
      { name: 'run0001', x: 20, y: 4, ...trimmed, ...centred, pivot, rotated: true },
      { name: '狐 & a > b', ...plain, ...centred },
    ]);
    expect(images).toEqual([{ name: 'fox.png', width: 64, height: 32, scale: 1 }]);
  });

  test('a rotated frame maps (u, v) to (1 − v, u) of its region, as Starling’s SubTexture does', () => {
    const file = fixture('fox.xml').replace(/<SubTexture name="run0000".*/, '');
    expect(cornersOf(file)).toEqual(CORNERS.map(([u, v]) => [20 + 5 * (1 - v), 4 + 10 * u]));
  });

  test('reads the same in other styles of XML', () => {
    const source = fixture('fox.xml');
    const styles = [
      source.replaceAll('"', "'"),
      source.replaceAll('/>\n', '></SubTexture>\n'),
      source.replace(/" (\w+)=/g, '"\n\t$1 = '),
      source.replace(/" (\w+)=/g, '"$1='),
      source.replace('x="30"', 'x="30.0" frameX="" frameWidth="0" frameHeight="0" rotated="false" extra="1"'),
    ];
    for (const saved of styles) expect(parseSheet(saved)).toEqual(parseSheet(source));
  });

  test('is refused wherever it is cut short', () => {
    const source = fixture('fox.xml').trimEnd();
    for (let end = 0; end < source.length; end++)
      expect(() => parseSheet(source.slice(0, end))).toThrow(/^parseSheet: /);
  });
});

describe('libGDX and Spine atlases', () => {
  test.each(['fox.atlas', 'fox-old.atlas'])(
    '%s: offsets count from the bottom, and indexes make clips',
    (name) => {
      const { frames, images, clips } = parseSheet(fixture(name));
      expect(frames).toEqual([
        { name: 'run_10', x: 20, y: 4, ...trimmed, ...centred, rotated: true, halfTurn: true },
        { name: '狐/panel', ...plain, ...centred },
        { name: 'run_2', x: 3, y: 4, ...trimmed, ...centred, page: 1 },
      ]);
      expect(images).toEqual([
        { name: 'fox.png', width: 64, height: 32, scale: 1 },
        { name: 'fox2.png', scale: 1 },
      ]);
      expect({ ...clips }).toEqual({ run: { frames: [2, 0] } });
    },
  );

  // Where Spine's runtime puts the point (u, v) of a picture that is 10 by 5.
  test.each([
    ['false', (u, v) => [10 * u, 5 * v]],
    ['true', (u, v) => [5 * v, 10 * (1 - u)]],
    ['90', (u, v) => [5 * v, 10 * (1 - u)]],
    ['180', (u, v) => [10 * (1 - u), 5 * (1 - v)]],
    ['270', (u, v) => [5 * (1 - v), 10 * u]],
  ])('rotate: %s', (rotate, place) => {
    const expected = CORNERS.map(([u, v]) => place(u, v)).map(([x, y]) => [20 + x, 4 + y]);
    expect(cornersOf(`a.png\nsize:64,32\na\nbounds:20,4,10,5\nrotate:${rotate}`)).toEqual(expected);
  });

  test('a header is skipped, a scale is read, and a size of zero is none', () => {
    const { images } = parseSheet('version: 1\n\na.png\nsize: 0, 0\nscale: 0.5\na\nbounds: 0, 0, 1, 1');
    expect(images).toEqual([{ name: 'a.png', scale: 0.5 }]);
  });

  test('Spine’s origin is the pivot', () => {
    const [{ pivot }] = parseSheet('a.png\na\nbounds:0,0,4,4\noffsets:1,1,20,12\norigin:5,3').frames;
    expect(pivot).toEqual({ x: 0.25, y: 0.75 });
  });

  test('pages need no blank line between them', () => {
    const source = fixture('fox-old.atlas');
    expect(parseSheet(source.replaceAll('\n\n', '\n'))).toEqual(parseSheet(source));
  });
});

test.each(['fox.xml', 'fox.atlas', 'fox-old.atlas'])('%s reads the same as people save it', (name) => {
  const source = fixture(name);
  const endings = ['\r\n', '\r', '\r\r\n', ' \t\n', '\n\n', '\n\t'].map((end) =>
    source.replaceAll('\n', end),
  );
  for (const saved of [`\uFEFF${source}`, `\n\n${source}\n\n`, source.trim(), ...endings])
    expect(parseSheet(saved)).toEqual(parseSheet(source));
});

describe('trimmed: false', () => {
  const frame = { x: 30, y: 0, w: 8, h: 6 };

  test.each([
    { spriteSourceSize: frame, sourceSize: { w: 4096, h: 16 } },
    { spriteSourceSize: { x: 0, y: 0, w: 2, h: 0 }, sourceSize: { w: 2, h: 0 }, duration: 1 },
    { spriteSourceSize: { x: 0, y: 0, w: 6, h: 4 }, sourceSize: { w: 6, h: 4 } },
    { spriteSourceSize: 'none', sourceSize: { w: -1, h: null }, trimmed: 'false' },
  ])('ignores %j', (junk) => {
    expect(parseSheet({ frames: { a: { frame, trimmed: false, ...junk } } }).frames[0]).toMatchObject(plain);
  });

  test('keeps Aseprite’s inner padding out of the picture', () => {
    const sizes = { spriteSourceSize: { x: 0, y: 0, w: 8, h: 6 }, sourceSize: { w: 8, h: 6 } };
    const padded = { frame: { x: 28, y: -2, w: 12, h: 10 }, trimmed: false, ...sizes, duration: 100 };
    expect(parseSheet({ frames: [padded] }).frames[0]).toMatchObject(plain);
  });
});

describe('a PixiJS Spritesheet', () => {
  async function spritesheet(name, more) {
    // PixiJS reads it as it loads, and Node 20 has none.
    globalThis.navigator ??= { userAgent: '' };
    const { Spritesheet, Texture, TextureSource } = await import('pixi.js');
    const item = {
      frame: { x: 3, y: 4, w: 10, h: 5 },
      spriteSourceSize: { x: 3, y: 2, w: 10, h: 5 },
      sourceSize: { w: 20, h: 12 },
    };
    const texture = new Texture({ source: new TextureSource({ width: 64, height: 32 }) });
    const made = new Spritesheet(texture, { frames: { [name]: item }, meta: { scale: '2' }, ...more });
    await made.parse();
    return made;
  }

  test('gives what PixiJS read, in atlas pixels, and the size of its image', async () => {
    const source = await spritesheet('a');
    const { frames, images } = parseSheet(source);
    const { frame, trim, orig } = source.textures.a;
    const { x, width, left, top, sourceWidth } = frames[0];
    expect([x, width, left, top, sourceWidth]).toEqual(
      [frame.x, frame.width, trim.x, trim.y, orig.width].map((length) => 2 * length),
    );
    expect(images).toEqual([{ width: 64, height: 32, scale: 2 }]);
  });

  test('brings the pages that are linked to it, once each', async () => {
    const [first, second] = [
      await spritesheet('a', { animations: { go: ['b', 'a'] } }),
      await spritesheet('b'),
    ];
    first.linkedSheets = [second];
    second.linkedSheets = [first];
    expect(parseSheet(first).clips.go).toEqual({ frames: [1, 0] });
    expect(parseSheet([first, second])).toEqual(parseSheet(first));
  });

  test('is refused once destroyed', async () => {
    const source = await spritesheet('a');
    source.destroy();
    expect(() => parseSheet(source)).toThrow(/Spritesheet: it has been destroyed/);
  });
});

test.each([
  ['a Spine skeleton', '{"skeleton":{},"bones":[],"animations":{"walk":{"bones":{}}}}'],
  ['CreateJS', '{"images":["a.png"],"frames":[[0,0,8,8]],"animations":{"run":[0,1]}}'],
  ['a grid', { frames: { width: 8, height: 8 } }],
  ['glTF', { textures: [{ source: 0 }] }],
  ['an empty object', '{}'],
  ['a JSON list', '[{"name":"a"}]'],
  ['another property list', plist({ maxParticles: 10 })],
  ['a Tiled tile set', '<?xml version="1.0"?><tileset name="a"/>'],
  ['TexturePacker’s generic XML', '<TextureAtlas><sprite n="a" x="0" y="0" w="1" h="1"/></TextureAtlas>'],
  ['a binary property list', 'bplist00\u0001'],
  ['a bitmap font', 'info face="a" size=12\nchar id=32 x=0 y=0'],
  ['nothing', ''],
])('%s is of an unknown kind', (_, source) => {
  expect(() => parseSheet(source)).toThrow(/^parseSheet: .*of an unknown kind/);
});

test.each(
  [
    ['fox.xml', ' y="0"', '', /Starling XML: frame "狐 & a > b": y must be a number/],
    ['fox.xml', 'x="30"', 'x=30', /Starling XML: line 6: an attribute must be name="value"/],
    ['fox.xml', '"true"', '"sideways"', /frame "run0001": rotated must be true or false/],
    [
      'fox.atlas',
      '20,4,10,5',
      '20,4,10',
      /libGDX atlas: line 5: frame "run": bounds must be "x, y, width, height"/,
    ],
    ['fox.atlas', '30,0,8,6', '30,0,-8,6', /bounds.width must be at least 0/],
    ['fox.atlas', 'rotate:90', 'rotate:45', /rotate must be one of 0, 90, 180, 270/],
    ['fox.atlas', '狐/panel', 'ui:panel', /line 11: "run" has "bounds" twice/],
    ['fox.atlas', 'fox.png\n', '', /the name of its image must come before it/],
    ['fox-old.atlas', /\n {2}xy: 3, 4[^]*/, '', /line 28: frame "run": bounds/],
  ].map(([name, from, to, message]) => ({ source: fixture(name).replace(from, to), message })),
)('refused: $message', ({ source, message }) => {
  expect(() => parseSheet(source)).toThrow(message);
});

test.each(['fox.xml', 'fox.atlas', 'knight.json'])('%s in UTF-16 is told to be saved as UTF-8', (name) => {
  const misread = new TextDecoder().decode(Buffer.from(`\uFEFF${fixture(name)}`, 'utf16le'));
  expect(() => parseSheet(misread)).toThrow(/save it as UTF-8/);
});
