import {
  callable,
  finite,
  flag,
  isList,
  outOfRange,
  positive,
  show,
  whole,
  wrongType,
} from '../runtime/checks.js';
import {
  type Marker,
  type Motion,
  type Step,
  type StepFamily,
  type TimingOptions,
  stepMotion,
  stepOptions,
} from '../timeline/extend.js';
import { checkName } from './catalogue.js';
import { SpriteGroup } from './group.js';
import { ClipMixer, mixers } from './clip-mixer.js';
import { type Entry, MAX_CLIP_FRAMES, entriesOf } from './sheet/fields.js';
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
  attach(track) {
    const group = track.target as SpriteGroup;
    (mixers.get(group) ?? new ClipMixer(track.scheduler, group)).add(track);
  },
};

function resolveClip(group: SpriteGroup, name: string, settings: ClipOptions, events: Entry[]): Step {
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
  const markers = events.flatMap(([key, callback]): Marker[] => {
    const index = whole(+key, `${where}: an event’s frame`, 0, count - 1);
    const fire: Marker['fire'] = (times, play, instant) => {
      // Of several crossings in one update, the first or the last may have been in the open.
      if (
        [instant, times > 1 ? play.scheduler.now : instant].some((at) =>
          mixers.get(group)?.shows(step, play, at),
        )
      )
        (callback as ClipEvent)(times, found.events?.[index]);
    };
    // Going backwards, playback enters a frame at its end.
    return ([1, 2] as const).map((direction) => {
      const edge = index + direction - 1;
      return { time: Math.max(starts[edge] - (edge < count ? SLACK : 0), 0), direction, fire };
    });
  });
  const base = { name: 'clip', family, duration: finite(starts[count], `${where}: duration`) };
  const step: Step = {
    ...base,
    // See ClipParams in cpp/sprite/frames.hpp.
    params: [group.frames.firstIdOf(name), +!!restore, count, +even, ...(even ? [] : starts)],
    markers,
    retimed:
      found.repeat && settings.repeat === undefined
        ? stepMotion(base, { ...settings, repeat: found.repeat })
        : undefined,
  };
  return step;
}

/** A step that shows the frames of a `SpriteGroup`'s clip, on all its layers at once. */
export function clip(name: string, options?: ClipOptions): Motion {
  if (typeof name !== 'string') throw wrongType('clip: name', 'a string', name);
  const settings = { ...stepOptions(options, 'clip', ['fps', 'durations', 'restore', 'events']) };
  const { fps, durations, restore, events = {} } = settings;
  if (fps !== undefined) positive(fps, 'clip: fps');
  if (durations !== undefined) {
    if (fps) throw new TypeError('clip: give fps or durations, not both');
    if (!isList(durations)) throw wrongType('clip: durations', 'a list', durations);
    settings.durations = Array.from(durations, (length) => finite(length, 'clip: durations', 0));
  }
  flag(restore, 'clip: restore');
  const callbacks = entriesOf(events, 'clip: events');
  for (const [key, callback] of callbacks) callable(callback, `clip: event ${key}`);
  const resolve = (target: unknown) => [resolveClip(target as SpriteGroup, name, settings, callbacks)];
  return stepMotion({ name: 'clip', family, duration: NaN, resolve }, settings);
}
