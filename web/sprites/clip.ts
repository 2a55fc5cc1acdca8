import { callable, finite, isList, outOfRange, positive, show, whole, wrongType } from '../runtime/checks.js';
import {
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
import { checkName } from './catalogue.js';
import { SpriteGroup } from './group.js';
import { ClipMixer, mixers } from './clip-mixer.js';
import { MAX_CLIP_FRAMES, entriesOf } from './sheet/fields.js';
import type { SheetClip } from './sheet/types.js';

/** `count` is how often the frame was entered in this update; `data` is the sheet's notification for it. */
export type ClipEvent = (count: number, data: unknown) => void;

export interface ClipOptions extends Omit<TimingOptions, 'accumulate'> {
  /** Frames a second. By default the sheet's own durations count, or else 12. */
  fps?: number;
  /** Each frame's length, in milliseconds. */
  durations?: ArrayLike<number>;
  /** Plays over the base clip and then uncovers it, instead of replacing it. */
  restore?: boolean;
  /** Callbacks for when playback enters a frame, by its index. */
  events?: Record<number, ClipEvent>;
}

const DEFAULT_FPS = 12;
/** A frame counts as reached this much early, in milliseconds. */
const SLACK = 1e-6;

const family: StepFamily = {
  ordered: true,
  count(target) {
    if (target instanceof SpriteGroup) return target.count;
    throw wrongType('clip: the target', 'a SpriteGroup', target);
  },
  attach(track, operations) {
    const group = track.target as SpriteGroup;
    (mixers.get(group) ?? new ClipMixer(track.scheduler, group)).add(track, operations);
  },
};

function lowerClip(group: SpriteGroup, name: string, settings: ClipOptions): Operation {
  const where = `clip ${show(name)}`;
  const [{ clips, sheet }] = group.frames.layers;
  const found = clips[1](name) as SheetClip;
  if (!found) checkName('play', 'clip', name, clips[0]);
  const count = whole(found.frames.length, `${where}: the number of frames`, 1, MAX_CLIP_FRAMES);
  const { fps, durations = fps ? undefined : found.durations, restore = found.restore } = settings;
  if (durations && durations.length !== count)
    throw outOfRange(`${where}: durations`, `${count}, one for each frame`, durations);
  const lengths = found.frames.map(
    (frame, index) =>
      durations?.[index] ?? (fps ? 1000 / fps : (sheet.frames[frame]?.duration ?? 1000 / DEFAULT_FPS)),
  );
  const even = lengths.every((length) => length === lengths[0]);
  // Each frame's start, and then the last one's end. Even frames are multiplied out, so that no error adds up.
  const starts = [0];
  lengths.forEach((length, index) => starts.push(even ? (index + 1) * length : starts[index] + length));
  const markers = Object.entries(settings.events ?? {}).flatMap(([key, callback]): Marker[] => {
    const index = whole(+key, `${where}: an event’s frame`, 0, count - 1);
    const fire: Marker['fire'] = ({ count: times, play, instant, now }) => {
      // Of several crossings in one update, the first or the last may have been in the open.
      const shows = (at: number) => mixers.get(group)?.shows(operation, play, at);
      if (shows(instant) || (times > 1 && shows(now))) callback(times, found.events?.[index]);
    };
    // Going backwards, playback enters a frame at its end.
    return [Direction.Forward, Direction.Backward].map((direction) => {
      const edge = direction === Direction.Forward ? index : index + 1;
      return { time: Math.max(starts[edge] - (edge < count ? SLACK : 0), 0), direction, fire };
    });
  });
  const operation: Operation = {
    name: 'clip',
    family,
    // See ClipParams in cpp/sprite/frames.hpp.
    params: [group.frames.firstIdOf(name), +!!restore, count, +even, ...(even ? [] : starts)],
    markers,
    duration: finite(starts[count], `${where}: duration`),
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

const CLIP: StepType<string, ClipOptions> = {
  name: 'clip',
  family,
  value: ['name', { form: 'string', check: checkClipName }],
  options: {
    fps: { form: 'number', check: positive },
    durations: { form: 'numbers', check: checkDurations },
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
  lower: ({ value, options }, { target }) => [lowerClip(target as SpriteGroup, value, options)],
};

/** A step that shows the frames of a `SpriteGroup`'s clip, on all its layers at once. */
export function clip(name: string, options?: ClipOptions): Motion {
  return stepMotion(CLIP, name, options);
}
