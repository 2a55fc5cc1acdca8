// The `.atlas` text of libGDX and Spine: a page's name and its `key: value` lines, and then those of its regions.
// The old form has `xy`, `size`, `offset` and `orig` where the new one has `bounds` and `offsets`.
import { oneOf, show, wrongType } from '../../runtime/checks.js';
import type { Draft } from './draft.js';
import { count, number, numeric, truth, within } from './fields.js';

interface Block {
  name: string;
  line: number;
  followsBlank: boolean;
  values: Map<string, string>;
}

/** Regions of one name, with their places in the animation and in the sheet. */
type Animations = Map<string, { index: number; frame: number }[]>;

const REGION_KEYS = ['bounds', 'xy', 'offsets', 'offset', 'orig', 'rotate', 'index'];

export const isLibgdxAtlas = (source: string) => /^[ \t]*(bounds|xy)[ \t]*:/m.test(source);

function* blocksOf(source: string): Generator<Block> {
  let block: Block | undefined;
  let followsBlank = true;
  for (const [at, untrimmed] of source.split(/\r\n?|\n/).entries()) {
    const line = untrimmed.trim();
    const colon = line.indexOf(':');
    if (colon >= 0) {
      const key = line.slice(0, colon).trim();
      if (block?.values.has(key))
        throw new TypeError(
          `line ${at + 1}: ${show(block.name)} has ${show(key)} twice; is a name missing, or has it a colon?`,
        );
      // What comes before the first name is a header, which the makers' loaders skip too.
      block?.values.set(key, line.slice(colon + 1).trim());
    } else if (line) {
      if (block) yield block;
      block = { name: line, line: at + 1, followsBlank, values: new Map() };
    }
    followsBlank = !line;
  }
  if (block) yield block;
}

/** A blank line should come before each page and nowhere else, but edits add and lose them. The keys are surer. */
function isPage({ values, followsBlank }: Block): boolean {
  return (
    !REGION_KEYS.some((key) => values.has(key)) &&
    (followsBlank || values.has('size') || values.has('filter'))
  );
}

/** The numbers under `key`, one for each of `names`. Without a fallback, they must be there. */
function tuple({ values }: Block, key: string, names: string[], fallback?: number[]): number[] {
  const value = values.get(key);
  if (value === undefined && fallback) return fallback;
  const parts = value?.split(',', names.length + 1);
  if (parts?.length !== names.length) throw wrongType(key, `"${names.join(', ')}"`, value);
  return names.map((name, at) =>
    number(parts[at], `${key}.${name}`, name === 'x' || name === 'y' ? undefined : 0),
  );
}

function readPage(draft: Draft, block: Block): void {
  // Old packers leave the size out, or write zeros.
  const size = tuple(block, 'size', ['width', 'height'], []);
  draft.addImage(block.name, size.includes(0) ? [] : size, block.values.get('scale'));
}

/** How far the picture is turned anticlockwise in the atlas. */
function readDegrees(value = 'false'): number {
  const degrees = numeric(value);
  if (typeof degrees === 'number') return oneOf(degrees, 'rotate', [0, 90, 180, 270]);
  return truth(value, 'rotate') ? 90 : 0;
}

function readRegion(draft: Draft, block: Block, animations: Animations): void {
  const { name, values } = block;
  if (!draft.sheet.images.length) throw new TypeError('the name of its image must come before it');
  const [x, y, width, height] = values.has('xy')
    ? [...tuple(block, 'xy', ['x', 'y']), ...tuple(block, 'size', ['width', 'height'])]
    : tuple(block, 'bounds', ['x', 'y', 'width', 'height']);
  const [left, bottom, ...original] = values.has('offsets')
    ? tuple(block, 'offsets', ['x', 'y', 'width', 'height'])
    : [...tuple(block, 'offset', ['x', 'y'], [0, 0]), ...tuple(block, 'orig', ['width', 'height'], [0, 0])];
  const [sourceWidth, sourceHeight] = original[0] || original[1] ? original : [width, height];
  const degrees = readDegrees(values.get('rotate'));
  const index = count(values.get('index') ?? -1, 'index', -1);
  if (index >= 0) {
    if (!animations.has(name)) animations.set(name, []);
    animations.get(name)?.push({ index, frame: draft.sheet.frames.length });
  }
  const frame = draft.addFrame({
    // The packer takes the index off the end of the picture's file name.
    name: index < 0 ? name : `${name}_${index}`,
    x,
    y,
    width,
    height,
    // A quarter turn anticlockwise is a quarter turn clockwise and a half turn.
    rotated: degrees === 90 || degrees === 270,
    halfTurn: degrees === 90 || degrees === 180,
    left,
    top: sourceHeight - height - bottom,
    sourceWidth,
    sourceHeight,
  });
  // Spine's frame-by-frame export tells where the skeleton stands, from the bottom left.
  if (values.has('origin') && sourceWidth && sourceHeight) {
    const [across, up] = tuple(block, 'origin', ['x', 'y']);
    frame.pivot = { x: across / sourceWidth, y: 1 - up / sourceHeight };
  }
}

export function readLibgdx(draft: Draft, source: string): void {
  const animations: Animations = new Map();
  for (const block of blocksOf(source)) {
    const place = `line ${block.line}`;
    if (isPage(block)) within(`${place}: image ${show(block.name)}`, () => readPage(draft, block));
    else within(`${place}: frame ${show(block.name)}`, () => readRegion(draft, block, animations));
  }
  for (const [name, regions] of animations) {
    within(`clip ${show(name)}`, () => draft.reserve(regions.length));
    regions.sort((a, b) => a.index - b.index);
    draft.sheet.clips[name] ??= { frames: regions.map(({ frame }) => frame) };
  }
}
