import { callable, finite, isList, outOfRange, positive, show, whole, wrongType } from '../runtime/checks.js';
import {
  Choice,
  Direction,
  FLAG,
  type Marker,
  type Motion,
  type Operation,
  type StepFamily,
  type StepType,
  type TimingOptions,
  stepMotion,
} from '../timeline/extend.js';
import { unknownName } from './catalogue.js';
import { SpriteGroup } from './group.js';
import { ClipMixer, mixers } from './clip-mixer.js';
import { Slack, clipKernel } from './generated.js';
import type { GroupState } from './group-state.js';
import { MAX_CLIP_FRAMES, entriesOf } from './sheet/fields.js';

/** `count` is how often the frame was entered in this update; `data` is the sheet's notification for it. */
export type ClipEvent = (count: number, data: unknown) => void;

/** The options of `clip`. */
export interface ClipOptions extends Omit<TimingOptions, 'accumulate'> {
  /** Frames a second. By default the sheet's own durations count, or else 12. */
  fps?: number;
  /** Each frame's length, in milliseconds. */
  durations?: ArrayLike<number>;
  /** `'pingpong'` runs there and back, and shows each end frame once, so that it loops evenly. */
  direction?: 'forward' | 'reverse' | 'pingpong';
  /** Plays over the base clip and then uncovers it, instead of replacing it. */
  restore?: boolean;
  /** Callbacks for when playback enters a frame, by its index. */
  events?: Record<number, ClipEvent>;
}

const DEFAULT_FPS = 12;

const family: StepFamily = {
  ordered: true,
  count(target) {
    if (target instanceof SpriteGroup) return target.count;
    const { toLocal, isObject3D } = Object(target);
    const shower = toLocal
      ? 'spriteView from tweenwarp/pixi'
      : isObject3D && 'spriteMesh from tweenwarp/three';
    throw wrongType(
      'clip: the target',
      shower ? `a SpriteGroup, which ${shower} shows` : 'a SpriteGroup',
      target,
    );
  },
  attach(track, operations) {
    const group = (track.target as SpriteGroup).state();
    (mixers.get(group) ?? new ClipMixer(track.scheduler, group)).add(track, operations);
  },
};

/** How a run goes through a clip's frames: `frameCount` of them, of which the one at `apex` has `lastIndex`. */
function runOf(count: number, direction: ClipOptions['direction']) {
  const lastIndex = count - 1;
  const frameCount = direction === 'pingpong' && count > 1 ? 2 * lastIndex : count;
  const apex = direction === 'reverse' ? 0 : lastIndex;
  const indexes = Array.from({ length: frameCount }, (_, position) => lastIndex - Math.abs(position - apex));
  return { frameCount, apex, lastIndex, indexes };
}

/** Each frame's start, and then the last one's end. Even frames are multiplied out, so that no error adds up. */
function startsOf(lengths: readonly number[], even: boolean): number[] {
  const starts = [0];
  lengths.forEach((length, position) =>
    starts.push(even ? (position + 1) * length : starts[position] + length),
  );
  return starts;
}

/** For entering the frame at a position in the run. Going backwards, playback enters it at its end. */
function markersAt(position: number, starts: readonly number[], fire: Marker['fire']): Marker[] {
  // A frame counts as reached slightly early, but a run does not end early.
  const timeOf = (edge: number) =>
    Math.max(starts[edge] - (edge < starts.length - 1 ? Slack.Milliseconds : 0), 0);
  return [
    { time: timeOf(position), direction: Direction.Forward, fire },
    { time: timeOf(position + 1), direction: Direction.Backward, fire },
  ];
}

function lowerClip(group: GroupState, name: string, settings: ClipOptions): Operation {
  const where = `clip ${show(name)}`;
  const { clips, sheet } = group.frames.lead;
  const found = clips.find(name);
  if (!found) throw unknownName('play', 'clip', name, clips.names);
  const count = whole(found.frames.length, `${where}: the number of frames`, 1, MAX_CLIP_FRAMES);
  const {
    fps,
    durations = fps ? undefined : found.durations,
    restore = found.restore,
    events = {},
  } = settings;
  if (durations && durations.length !== count)
    throw outOfRange(`${where}: durations`, `${count}, one for each frame`, durations);
  for (const key of Object.keys(events)) whole(Number(key), `${where}: an event’s frame`, 0, count - 1);

  const { indexes, ...run } = runOf(count, settings.direction);
  const lengths = indexes.map((index) => {
    if (durations) return durations[index];
    return fps ? 1000 / fps : (sheet.frames[found.frames[index]]?.duration ?? 1000 / DEFAULT_FPS);
  });
  const even = lengths.every((length) => length === lengths[0]);
  const starts = startsOf(lengths, even);
  const callbacks = new Map(Object.entries(events).map(([key, callback]) => [Number(key), callback]));
  const markers = indexes.flatMap((index, position) => {
    const callback = callbacks.get(index);
    if (!callback) return [];
    return markersAt(position, starts, ({ count: times, play, instant, now }) => {
      // Of several crossings in one update, the first or the last may have been in the open.
      const shows = (at: number) => mixers.get(group)?.shows(operation, play, at);
      if (shows(instant) || (times > 1 && shows(now))) callback(times, found.events?.[index]);
    });
  });
  const operation: Operation = {
    name: 'clip',
    family,
    kernel: clipKernel,
    params: clipKernel.params({
      ...run,
      firstId: group.frames.firstIdOf(name),
      restores: Boolean(restore),
      even,
      starts: even ? [] : starts,
    }),
    markers: markers.length ? markers : undefined,
    duration: finite(starts[run.frameCount], `${where}: duration`),
    repeat: settings.repeat === undefined ? found.repeat : undefined,
  };
  return operation;
}

function checkClipName(name: unknown, where: string): string {
  if (typeof name === 'string') return name;
  throw wrongType(where, 'a string', name);
}

function checkDurations(durations: unknown, name: string): number[] {
  if (!isList(durations)) throw wrongType(name, 'a list', durations);
  return Array.from(durations, (length) => finite(length, name, 0));
}

function checkEvents(events: unknown, name: string): Record<number, ClipEvent> {
  const entries = entriesOf(events, name);
  return Object.fromEntries(
    entries.map(([key, callback]) => [key, callable(callback as ClipEvent, `clip: event ${key}`)]),
  );
}

export const CLIP: StepType<string, ClipOptions> = {
  name: 'clip',
  family,
  value: ['name', { form: 'string', check: checkClipName }],
  options: {
    fps: { form: 'number', check: positive },
    durations: { form: 'numbers', check: checkDurations },
    direction: /* @__PURE__ */ new Choice(['forward', 'reverse', 'pingpong']),
    restore: FLAG,
    events: { form: { record: 'function' }, check: checkEvents },
    // It is checked as a timing option. It is kept here too, since the sheet's own repeat counts unless one is given.
    repeat: { form: 'number', check: (repeat) => repeat as number },
  },
  readsTarget: true,
  timedByTarget: true,
  check({ options: { fps, durations } }) {
    if (fps && durations) throw new TypeError('clip: give fps or durations, not both');
  },
  lower: ({ value, options }, { target }) => [lowerClip((target as SpriteGroup).state(), value, options)],
};

/** A step that shows the frames of a `SpriteGroup`'s clip, on all its layers at once. */
export function clip(name: string, options?: ClipOptions): Motion {
  return stepMotion(CLIP, name, options);
}
