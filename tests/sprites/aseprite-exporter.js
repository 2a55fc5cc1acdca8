// Writes sheets as Aseprite's exporter does: files, then tags, then layers, each numbered from 0.
import { upTo } from './sheets.js';

/** A picture is known by its x, which tells its file, its layer and its frame on the timeline. */
export const pictureAt = (file, layer, frame) => 10_000 * file + 100 * layer + frame;

export const picturesOf = (sheet, clip) => sheet.clips[clip].frames.map((index) => sheet.frames[index].x);

export function defaultName({ title, layer, tag, number }) {
  const parts = [title, layer && `(${layer})`, tag && `#${tag}`, number];
  return `${parts.filter((part) => part !== undefined).join(' ')}.aseprite`;
}

/**
 * Each file is `{ title, length, tags: [[name, from, to]], layers?, isEmpty?(frame, layerIndex), slices? }`. With
 * `layers`, it is exported with Split Layers, and with `isEmpty`, with Ignore Empty.
 */
export function exported(files, { splitTags, onlyTag, nameOf = defaultName, hash, version } = {}) {
  const frames = files.flatMap(({ title, length, tags, layers = [undefined], isEmpty }, file) => {
    const chosen = tags.filter(([name]) => splitTags || name === onlyTag);
    return (chosen.length ? chosen : [[undefined, 0, length - 1]]).flatMap(([tag, from, to]) =>
      layers.flatMap((layer, depth) =>
        upTo(to - from + 1)
          .filter((place) => !isEmpty?.(from + place, depth))
          .map((place) => ({
            filename: nameOf({
              title,
              layer,
              tag,
              number: to > from ? place : undefined,
              frame: from + place,
            }),
            frame: { x: pictureAt(file, depth, from + place), y: 0, w: 1, h: 1 },
            duration: 10 + from + place,
          })),
      ),
    );
  });
  return {
    frames: hash ? Object.fromEntries(frames.map(({ filename, ...rest }) => [filename, rest])) : frames,
    meta: {
      version,
      frameTags: files.flatMap(({ tags }) => tags.map(([name, from, to]) => ({ name, from, to }))),
      slices: files.flatMap(({ slices = [] }) => slices),
    },
  };
}
