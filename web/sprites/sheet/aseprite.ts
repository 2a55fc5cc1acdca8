// What Aseprite adds to the frames: split layers, tags and slices, which all count frames of its timeline.
import { oneOf, show } from '../../runtime/checks.js';
import { type Run, type TagRange, readFrameNames } from './aseprite-runs.js';
import { NAMING_ADVICE, type Timeline, timelineByName, timelineInFileOrder } from './aseprite-timeline.js';
import type { Draft } from './draft.js';
import { type Fields, count, fields, forEachNamed, list, numbers, text, within } from './fields.js';
import type { SheetClip, SheetFrame, SheetOptions, SheetSlice } from './types.js';

const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'] as const;
/** 1.2.14 to 1.2.34, and the betas of 1.3 that came out beside them, renumber tags after Ignore Empty. */
const RENUMBERS_TAGS = /^1\.(2\.(1[4-9]|2\d|3[0-4])|3-beta(\d|1[0-4]))(?!\d)/;

interface Tag extends TagRange {
  direction: (typeof DIRECTIONS)[number];
  /** 0 if the tag has no repeat count. */
  passes: number;
}

function readTags(items: unknown): Tag[] {
  const tags: Tag[] = [];
  forEachNamed(items ?? [], 'tag', (item, name) => {
    const from = count(item.from, 'from');
    const to = count(item.to, 'to', from);
    const direction = oneOf(item.direction ?? 'forward', 'direction', DIRECTIONS);
    tags.push({ name, from, to, direction, passes: count(item.repeat ?? 0, 'repeat') });
  });
  return tags;
}

function findTimeline(frames: SheetFrame[], tags: Tag[], root: Fields, { layerOf }: SheetOptions): Timeline {
  const names = frames.map(({ name }) => name);
  const parts = !layerOf && readFrameNames(names, tags);
  if (!parts) {
    const layers = names.map((name) => layerOf && text(layerOf(name), 'layerOf'));
    return timelineInFileOrder(layers, tags);
  }
  const { version } = Object(root.meta);
  const isOld = typeof version === 'string' && RENUMBERS_TAGS.test(version);
  // Even those versions leave the tags alone where it is a single layer's cel that is empty.
  const tagsSkipEmpty =
    isOld && parts.every(({ layer, title }) => layer === undefined && !title.endsWith(')'));
  return timelineByName(parts, tags, { isList: Array.isArray(root.frames), tagsSkipEmpty });
}

/** From the bottom up. Ignore Empty may leave a layer out of a run, so the fullest run comes first. */
function layersOf(runs: Run[], meta: Fields): string[] {
  const fullestFirst = [...runs].sort((a, b) => b.layers.size - a.layers.size);
  const found = new Set(
    fullestFirst.flatMap(({ layers }) => [...layers.keys()].flatMap((name) => name ?? [])),
  );
  const listed = Array.isArray(meta.layers) ? meta.layers.map((layer) => layer?.name) : [];
  const known = new Set(listed.filter((name) => found.has(name)));
  return [...(known.size === found.size ? known : found)];
}

/** Gives the page's frames their layers and cels. Several files' timelines follow one another. */
function placeFrames(draft: Draft, first: number, { runs, startOf }: Timeline): void {
  const fileStarts = new Map<string, number>();
  for (const run of runs) {
    const fileStart = fileStarts.get(run.title) ?? draft.nextCel;
    fileStarts.set(run.title, fileStart);
    const inFile = startOf.get(run);
    const start = inFile === undefined ? draft.nextCel : fileStart + inFile;
    draft.nextCel = Math.max(draft.nextCel, start + run.length);
    for (const [layer, indexes] of run.layers) {
      for (const [place, index] of indexes) {
        const frame = draft.sheet.frames[first + index];
        if (layer !== undefined) frame.layer = layer;
        if (layer !== undefined || start + place !== first + index) frame.cel = start + place;
      }
    }
  }
}

/** By place in the run, the index in the sheet of the lowest layer's frame that is there. */
function framesByPlace({ layers }: Run, first: number, depths: Map<unknown, number>): Map<number, number> {
  const topFirst = [...layers].sort(([a], [b]) => (depths.get(b) ?? 0) - (depths.get(a) ?? 0));
  const found = new Map<number, number>();
  for (const [, indexes] of topFirst) for (const [place, index] of indexes) found.set(place, first + index);
  return found;
}

function checkWithinFile({ from, to }: Tag, { length }: Run): void {
  if (to < length) return;
  const fault = from < length ? `to must be from ${from} to` : 'to must be at most';
  throw new RangeError(
    `${fault} ${length - 1}, but is ${to}, so it is ambiguous which frames were left out; ` +
      `export all frames without Ignore Empty, or use Split Tags and ${NAMING_ADVICE}`,
  );
}

function clipOf(draft: Draft, tag: Tag, frameAt: (timelineFrame: number) => number | undefined): SheetClip {
  const { from, to, direction, passes } = tag;
  const span = to - from;
  const bounces = direction.startsWith('pingpong') && span > 0;
  // A pass shares its turning frame with the next. Without a count, there and back is left open, to be looped.
  const bouncingLength = passes ? passes * span + 1 : 2 * span;
  const length = bounces ? bouncingLength : span + 1;
  draft.reserve(length);
  const frames = Array.from({ length }, (_, step) => {
    const fromFarEnd = span && Math.abs(span - (step % (2 * span)));
    const at = direction.endsWith('reverse') ? from + fromFarEnd : to - fromFarEnd;
    const index = frameAt(at);
    if (index !== undefined) return index;
    throw new RangeError(`frame ${at} is missing, and so is its duration; export without Ignore Empty`);
  });
  const clip: SheetClip = { frames };
  const durations = frames.map((index) => draft.sheet.frames[index].duration);
  if (durations.every((duration) => duration !== undefined)) clip.durations = durations;
  if (!bounces && passes) clip.repeat = passes - 1;
  return clip;
}

function addClips(draft: Draft, first: number, tags: Tag[], timeline: Timeline, layers: string[]): void {
  const { runs, runOf, startOf } = timeline;
  const depths = new Map(layers.map((layer, depth) => [layer, depth]));
  const { clips } = draft.sheet;
  const places = new Map(runs.map((run) => [run, framesByPlace(run, first, depths)]));
  /** By tag name, the first file that has it. */
  const owners = new Map<string, { title: string; clip: SheetClip }>();
  for (const tag of tags) {
    const run = runOf.get(tag);
    const owner = owners.get(tag.name);
    if (!run || owner?.title === run.title) continue;
    const clip = within(`tag ${show(tag.name)}`, () => {
      const start = startOf.get(run);
      if (start === undefined) checkWithinFile(tag, run);
      return clipOf(draft, tag, (at) => places.get(run)?.get(at - (start ?? 0)));
    });
    clips[tag.name] ??= clip;
    if (owner) {
      clips[`${owner.title}/${tag.name}`] ??= owner.clip;
      clips[`${run.title}/${tag.name}`] ??= clip;
    } else owners.set(tag.name, { title: run.title, clip });
  }
}

function readSliceKey(key: Fields, firstCel: number): SheetSlice {
  const [x, y, width, height] = numbers(key, 'bounds', 'xywh');
  const slice: SheetSlice = { frame: firstCel + count(key.frame ?? 0, 'frame'), x, y, width, height };
  if (key.pivot) {
    const [x, y] = numbers(key, 'pivot', 'xy');
    slice.pivot = { x, y };
  }
  return slice;
}

/** The page's frames have been read, and start at index `first`. */
export function readAseprite(draft: Draft, root: Fields, first: number, settings: SheetOptions): void {
  const { frames, slices } = draft.sheet;
  const meta = fields(root.meta ?? {}, 'meta');
  const tags = readTags(meta.frameTags);
  const timeline = findTimeline(frames.slice(first), tags, root, settings);
  const firstCel = (draft.nextCel = Math.max(draft.nextCel, first));
  placeFrames(draft, first, timeline);
  const layers = layersOf(timeline.runs, meta);
  for (const layer of layers) draft.layers.add(layer);
  addClips(draft, first, tags, timeline, layers);
  const severalFiles = timeline.runs.some(({ title }) => title !== timeline.runs[0].title);
  forEachNamed(meta.slices ?? [], 'slice', ({ keys }, name) => {
    if (severalFiles) {
      throw new RangeError(
        'it is ambiguous which file it belongs to; export without Slices (--list-slices), or each file to a sheet of its own',
      );
    }
    const read = list(keys ?? [], 'keys').map((key) => readSliceKey(fields(key, 'a key'), firstCel));
    slices[name] ??= read.sort((a, b) => a.frame - b.frame);
  });
}
