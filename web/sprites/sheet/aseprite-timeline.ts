// Finds the frames of each Aseprite tag. A tag counts frames on its own file's timeline, however they were exported,
// and does not say which file that is.
import type { FrameName } from './aseprite-names.js';
import {
  type Ordering,
  type Run,
  type TagRange,
  lastTagged,
  runInFileOrder,
  runsByName,
} from './aseprite-runs.js';

export interface Timeline {
  runs: Run[];
  /** The run that holds each tag's frames. A tag that was not exported has none. */
  runOf: Map<TagRange, Run>;
  /** Where on its file's timeline a tag's own run starts. */
  startOf: Map<Run, number>;
}

export const NAMING_ADVICE = 'set Item Filename to {title} ({layer}) #{tag} {frame}.{extension}';

/** Within a file, Aseprite lists tags by their first frame, and the longer first. */
const mayFollow = (before: TagRange, tag: TagRange) =>
  tag.from > before.from || (tag.from === before.from && tag.to < before.to);

function severalFiles(): RangeError {
  return new RangeError(
    'it is ambiguous: it seems to hold several files, and does not say which tags belong to which; ' +
      `export each file to a sheet of its own, or use Split Tags (--split-tags) and ${NAMING_ADVICE}`,
  );
}

function wholeFile(run: Run, tags: TagRange[]): Timeline {
  return { runs: [run], runOf: new Map(tags.map((tag) => [tag, run])), startOf: new Map() };
}

/** For names that tell nothing. `layers` has each frame's split layer. */
export function timelineInFileOrder(layers: (string | undefined)[], tags: TagRange[]): Timeline {
  const run = runInFileOrder(layers);
  const tagged = tags.reduce((sum, { from, to }) => sum + to - from + 1, 0);
  if (run.length === tagged && tagged > lastTagged(tags) + 1) {
    throw new RangeError(
      `it is ambiguous: the frames that tags share seem to be repeated; export without Split Tags, or ${NAMING_ADVICE}`,
    );
  }
  const startsAgain = tags.some((tag, at) => at && tag.from === 0 && tags[at - 1].from > 0);
  if (startsAgain && tags[0].from === 0 && run.length > lastTagged(tags) + 1) throw severalFiles();
  return wholeFile(run, tags);
}

/** After Split Tags, or the export of one tag. Tags of the same name come in the order of their runs. */
function matchTagRuns(runs: Run[], tags: TagRange[]): Timeline {
  const timeline: Timeline = { runs, runOf: new Map(), startOf: new Map() };
  const waiting = new Map<string | undefined, Run[]>();
  for (const run of runs) waiting.set(run.tag, []);
  for (const run of [...runs].reverse()) waiting.get(run.tag)?.push(run);
  for (const tag of tags) {
    const run = waiting.get(tag.name)?.pop();
    if (!run) continue;
    timeline.runOf.set(tag, run);
    timeline.startOf.set(run, tag.from);
  }
  if (tags.length && runs.some((run) => run.tag !== undefined && !timeline.startOf.has(run)))
    throw new RangeError('it is ambiguous: frames have the same name; give each layer a name of its own');
  if (timeline.runOf.size === 1) {
    // The tags inside the one that was exported are there too.
    const [[{ from, to }, run]] = timeline.runOf;
    for (const tag of tags) if (tag.from >= from && tag.to <= to) timeline.runOf.set(tag, run);
  }
  return timeline;
}

/** Gives each tag the first file that can hold it. `undefined` if the files run out. */
function firstFit(files: Run[], tags: TagRange[], shareFile: typeof mayFollow): Run[] | undefined {
  const found: Run[] = [];
  let at = 0;
  for (const [index, tag] of tags.entries()) {
    if (index && !shareFile(tags[index - 1], tag)) at++;
    while (at < files.length && tag.to >= files[at].length) at++;
    if (at >= files.length) return;
    found.push(files[at]);
  }
  return found;
}

/** Supposes that each file is tagged to its last frame, and that its first tag starts again from 0. */
function fitToEnds(files: Run[], tags: TagRange[]): Run[] | undefined {
  const found: Run[] = [];
  let at = 0;
  let isFull = false;
  for (const tag of tags) {
    if (isFull && tag.from === 0) {
      at++;
      isFull = false;
    }
    if (at >= files.length || tag.to >= files[at].length) return;
    isFull ||= tag.to === files[at].length - 1;
    found.push(files[at]);
  }
  return isFull && at === files.length - 1 ? found : undefined;
}

/** Each tag's file; `undefined` if the tags cannot be those of these files. */
function filesOfTags(files: Run[], tags: TagRange[]): Run[] | undefined {
  const earliest = firstFit(files, tags, mayFollow);
  if (!earliest) return;
  const latest = firstFit([...files].reverse(), [...tags].reverse(), (a, b) => mayFollow(b, a))?.reverse();
  if (earliest.every((file, index) => file === latest?.[index])) return earliest;
  const likely = fitToEnds(files, tags);
  if (likely) return likely;
  throw severalFiles();
}

function exportedLength({ layers }: Run): number {
  return [...layers.values()].reduce((most, { size }) => Math.max(most, size), 0);
}

export function timelineByName(names: FrameName[], tags: TagRange[], ordering: Ordering): Timeline {
  const layers = names.map(({ layer }) => layer);
  const runs = runsByName(names, tags, ordering);
  if (!runs) return timelineInFileOrder(layers, tags);
  if (runs.some(({ tag }) => tag !== undefined)) return matchTagRuns(runs, tags);
  if (runs.length === 1) return wholeFile(runs[0], tags);
  // Titles also differ where a chosen format puts the tag in them. Then the tags count through the whole sheet.
  const inOrder = tags.every((tag, at) => !at || tag.from >= tags[at - 1].from);
  const spanSheet =
    inOrder && lastTagged(tags) === runs.reduce((sum, run) => sum + exportedLength(run), 0) - 1;
  if (spanSheet || !names.every(({ isDefault }) => isDefault)) return timelineInFileOrder(layers, tags);
  const files = filesOfTags(runs, tags);
  if (!files) {
    const last = lastTagged(tags);
    const overrunsAll = runs.every(({ length }) => last >= length);
    if (inOrder && overrunsAll) return timelineInFileOrder(layers, tags);
    throw severalFiles();
  }
  return { runs, runOf: new Map(tags.map((tag, index) => [tag, files[index]])), startOf: new Map() };
}
