// Sorts Aseprite's frames into the runs in which it exported them.
//
// The exporter goes through each file, within it each tag (with Split Tags, or for one tag), and within that each
// layer (with Split Layers). It numbers each layer's frames from 0, and Ignore Empty leaves gaps in the numbers.
import { show } from '../../runtime/checks.js';
import { type FrameName, type TagLengths, readFrameName } from './aseprite-names.js';

export interface TagRange {
  name: string;
  from: number;
  to: number;
}

/** Consecutive frames of one file's timeline: all of it, or one tag. */
export interface Run {
  title: string;
  tag?: string;
  /** For each split layer, or just for `undefined`: the index of the frame at each place in the run. */
  layers: Map<string | undefined, Map<number, number>>;
  length: number;
}

export const lastTagged = (tags: TagRange[]) => tags.reduce((last, { to }) => Math.max(last, to), -1);

const newRun = (title: string, tag?: string): Run => ({ title, tag, layers: new Map(), length: 0 });

/** Without a `place`, the frame follows its layer's last. */
function addFrame(run: Run, layer: string | undefined, index: number, place?: number): void {
  const frames = run.layers.get(layer) ?? new Map<number, number>();
  place ??= frames.size;
  run.layers.set(layer, frames.set(place, index));
  run.length = Math.max(run.length, place + 1);
}

/** `layers` has each frame's split layer. */
export function runInFileOrder(layers: (string | undefined)[]): Run {
  const run = newRun('');
  layers.forEach((layer, index) => addFrame(run, layer, index));
  return run;
}

/** Each frame's name in parts, with a `layer` or a `tag` only where the export was split by it. */
export function readFrameNames(names: string[], tags: TagRange[]): FrameName[] | undefined {
  const lengths: TagLengths = new Map();
  for (const { name, from, to } of tags) lengths.set(name, Math.max(to - from + 1, lengths.get(name) ?? 0));
  const parts = names.map((name) => readFrameName(name, lengths));
  if (!parts.every((part) => part !== undefined)) return;
  const splitByLayer =
    parts.every(({ layer }) => layer) && parts.some(({ layer }) => layer !== parts[0].layer);
  // A chosen format may name each frame's tag, and yet count along the whole timeline.
  const splitByTag = parts.every(
    ({ tag, number = 0 }) => tag === undefined || number < (lengths.get(tag) ?? Infinity),
  );
  for (const part of parts) {
    if (!splitByTag) part.tag = undefined;
    if (splitByLayer || part.layer === undefined) continue;
    part.title += ` (${part.layer})`;
    part.layer = undefined;
  }
  return parts;
}

/** Names from a format such as `{frame1}` do not count from 0. Gives the number of the timeline's first frame. */
function firstNumber(names: FrameName[], tags: TagRange[]): number {
  if (names.some(({ title, tag }) => tag !== undefined || title !== names[0].title)) return 0;
  const numbers = [...new Set(names.map(({ number = 0 }) => number))].sort((a, b) => a - b);
  const hasGaps = numbers[numbers.length - 1] - numbers[0] >= numbers.length;
  const tagsSpanAll = tags.some(({ from }) => from === 0) && lastTagged(tags) === numbers.length - 1;
  return !hasGaps && (tagsSpanAll || !names[0].isDefault) ? numbers[0] : 0;
}

export interface Ordering {
  /** The frames are in a list. A hash has no order to keep: tools sort its keys. */
  isList: boolean;
  /** The tags count only the frames that were exported, so gaps in the numbers mean nothing. */
  tagsSkipEmpty: boolean;
}

/** `undefined` if the names are not as the exporter would have numbered them. */
export function runsByName(names: FrameName[], tags: TagRange[], ordering: Ordering): Run[] | undefined {
  const first = firstNumber(names, tags);
  const runs: Run[] = [];
  const latest = new Map<string, Run>();
  for (const [index, { title, tag, layer, number = 0, isDefault }] of names.entries()) {
    const key = JSON.stringify([title, tag]);
    const place = number - first;
    let run = latest.get(key);
    const isRepeat = run?.layers.get(layer)?.has(place) && !ordering.tagsSkipEmpty;
    if (isRepeat && tag === undefined) {
      if (layer === undefined || !isDefault) return;
      throw new RangeError(`it is ambiguous: two layers are called ${show(layer)}; rename one of them`);
    }
    // Two tags may have the same name.
    if (!run || isRepeat) {
      run = newRun(title, tag);
      runs.push(run);
      latest.set(key, run);
    }
    const wasRearranged = place < run.length && layer === undefined && (ordering.isList || !isDefault);
    if (wasRearranged) return;
    addFrame(run, layer, index, ordering.tagsSkipEmpty ? undefined : place);
  }
  return runs;
}
