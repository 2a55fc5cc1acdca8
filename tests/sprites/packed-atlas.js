// In a browser: an atlas of noise, and its data in each kind of file.
import { seeded } from '../support/random.js';

export const FRAMES = 6;
export const [WIDTH, HEIGHT] = [24, 16];
const ATLAS = { w: 256, h: 32 };

export const pen = (width, height) =>
  Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');

/** Noise in a rectangle of each original, packed trimmed, with every other one turned: clockwise, unless said. */
export function pack({ anticlockwise = false } = {}) {
  const random = seeded(11);
  const atlas = pen(ATLAS.w, ATLAS.h);
  const frames = Array.from({ length: FRAMES }, (_, index) => {
    const [left, top, w, h] = [
      random.integer(0, 7),
      random.integer(0, 5),
      random.integer(11, 17),
      random.integer(5, 10),
    ];
    const original = pen(WIDTH, HEIGHT);
    for (let at = 0; at < w * h; at++) {
      original.fillStyle = `rgb(${[0, 1, 2].map(() => 51 * random.integer(0, 5))})`;
      original.fillRect(left + (at % w), top + Math.floor(at / w), 1, 1);
    }
    const [x, y, rotated] = [3 + 30 * index, 1 + index, index % 2 === 1];
    const turn = anticlockwise ? [0, -1, 1, 0, x, y + w] : [0, 1, -1, 0, x + h, y];
    atlas.setTransform(...(rotated ? turn : [1, 0, 0, 1, x, y]));
    atlas.drawImage(original.canvas, left, top, w, h, 0, 0, w, h);
    const anchor = { x: random.integer(0, 4) / 4, y: random.integer(0, 4) / 4 };
    return { name: `a_go_${index}`, original: original.canvas, x, y, w, h, left, top, rotated, anchor };
  });
  return { atlas: atlas.canvas, frames };
}

const byName = (frames, describe) => Object.fromEntries(frames.map((frame) => [frame.name, describe(frame)]));

export const asJson = (frames) => ({
  frames: byName(frames, ({ x, y, w, h, left, top, rotated, anchor }) => ({
    frame: { x, y, w, h },
    rotated,
    trimmed: true,
    spriteSourceSize: { x: left, y: top, w, h },
    sourceSize: { w: WIDTH, h: HEIGHT },
    anchor,
  })),
  meta: { size: ATLAS, scale: '1' },
});

export const asPlist = (frames) => ({
  frames: byName(frames, ({ x, y, w, h, left, top, rotated, anchor }) => ({
    textureRect: `{{${x},${y}},{${w},${h}}}`,
    textureRotated: rotated,
    spriteSize: `{${w},${h}}`,
    spriteOffset: `{${left + w / 2 - WIDTH / 2},${HEIGHT / 2 - top - h / 2}}`,
    spriteSourceSize: `{${WIDTH},${HEIGHT}}`,
    anchor: `{${anchor.x},${1 - anchor.y}}`,
  })),
  metadata: { format: 3 },
});

export function asStarling(frames) {
  const subTextures = frames.map(
    ({ name, x, y, w, h, left, top, rotated, anchor }) =>
      `<SubTexture name="${name}" x="${x}" y="${y}" width="${rotated ? h : w}" height="${rotated ? w : h}"
        rotated="${rotated}" frameX="${-left}" frameY="${-top}" frameWidth="${WIDTH}" frameHeight="${HEIGHT}"
        pivotX="${anchor.x * WIDTH}" pivotY="${anchor.y * HEIGHT}"/>`,
  );
  return `<TextureAtlas>${subTextures.join('')}</TextureAtlas>`;
}

export function asLibgdx(frames) {
  const regions = frames.map(
    ({ x, y, w, h, left, top, rotated }, index) =>
      `a_go\nindex:${index}\nbounds:${[x, y, w, h]}\noffsets:${[left, HEIGHT - top - h, WIDTH, HEIGHT]}\nrotate:${rotated}`,
  );
  return ['atlas.png', ...regions].join('\n');
}
