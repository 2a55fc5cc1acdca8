// A track is what one play does to one target in one family. Its twin in the core is in cpp/timing/track.hpp.
import { core } from '../../runtime/core.js';
import { type Handle, NO_HANDLE } from '../../runtime/handles.js';
import { allocated, heap, withBytes } from '../../runtime/memory.js';
import type { Program } from '../compile/program.js';
import { timingCore } from '../core.js';
import { ClockField, Tier, TrackFlag, TrackState } from '../generated.js';
import { BLOCK_LANES, type Places, writeLanes } from '../instances/blocks.js';
import { targetWithin } from '../instances/instance-arrays.js';
import { hasMembers } from '../instances/members.js';
import type { Selection } from '../instances/selection.js';
import type { Clock } from './clock.js';
import { InstanceNumbers } from './instance-numbers.js';
import {
  type LateWriter,
  type Output,
  type Outside,
  type Scheduler,
  type StepFamily,
  type Track,
  type TrackOwner,
  anotherAnimator,
  describePlay,
} from './output.js';

/** A track in the core, owned by the scheduler. */
export function openTrack(
  scheduler: Scheduler,
  program: Program,
  tier = Tier.Base,
  flags = 0,
  id = 0,
): Handle<'Track'> {
  const row = program.acquire();
  const track = timingCore().newTrack(row, tier, flags, id);
  core().releaseHandle(row);
  return scheduler.handles.own(track);
}

const NO_OUTPUTS: Output[] = [];

export class PlayTrack<Owner extends TrackOwner = TrackOwner> implements Track {
  handle: Handle<'Track'> = NO_HANDLE;
  state = TrackState.Hidden;
  outputs = NO_OUTPUTS;
  polled = false;
  lateWriter: LateWriter | undefined = undefined;
  beforeChange: (() => void) | undefined = undefined;
  covered = false;
  /** Rises from each track of an animator to the next. */
  readonly id: number;
  /** The channels that it drives, once it has been attached. */
  changes = 0;
  /** A copy, if the target is an array, which its owner may change. */
  private readonly selected: readonly object[] | undefined;
  /** It has had layers in stacks, and so can be covered. */
  layered = false;
  /** Kept only until it has been attached. */
  numbers: InstanceNumbers | undefined;

  /** Calls users' per-instance functions, and changes nothing. */
  constructor(
    /** A chase hands its track on to the next. */
    public play: Owner,
    readonly scheduler: Scheduler,
    readonly family: StepFamily,
    readonly target: object,
    readonly selection: Selection,
    readonly tier: Tier,
    { amounts }: Program,
  ) {
    this.id = scheduler.coverage.newId();
    const varies = amounts || selection.stagger || selection.stretch;
    this.numbers = varies ? new InstanceNumbers(target, selection, amounts) : undefined;
    this.selected = hasMembers(target)
      ? (selection.only?.map((index) => target[index]) ?? [...target])
      : undefined;
  }

  get members(): readonly object[] {
    return this.selected ?? [this.target];
  }

  get ended(): boolean {
    return this.state >= TrackState.Frozen;
  }

  get outside(): Outside {
    return this.play.outside ?? this.scheduler.outside;
  }

  attach(program: Program): void {
    const { stagger, stretch } = this.selection;
    const { outside } = this;
    const flags =
      (outside === 'base' ? TrackFlag.OutsideIsBase : 0) |
      (outside === 'ignore' ? TrackFlag.IgnoresOutside : 0) |
      (this.play.outside ? TrackFlag.NamesOutside : 0) |
      (this.play.persists ? TrackFlag.Persists : 0) |
      (stagger ? TrackFlag.Staggered : 0) |
      (stretch ? TrackFlag.Stretched : 0);
    this.handle = openTrack(this.scheduler, program, this.tier, flags, this.id);
    this.changes = program.changes;
    this.scheduler.coverage.watch(this);
    this.family.attach(this, program.operations);
    this.numbers = undefined;
    if (outside === 'base' && this.layered) this.polled = true;
    if ((stagger || program.amounts?.some((amount) => amount.byIndex)) && targetWithin(this.target)) {
      this.scheduler.warn(
        'whole object',
        `${describePlay(this.play)} has a stagger or a function of the index, but its target counts as one object; ` +
          'for each of its parts, play on points(cloud) or instances(mesh) from tweenwarp/three, ' +
          'or on PixiJS’s particleChildren',
      );
    }
  }

  join(output: Output): void {
    if (output.scheduler !== this.scheduler) throw anotherAnimator();
    if (output.tracks.has(this)) return;
    output.tracks.add(this);
    // If its target has been destroyed, this play too must hear of it.
    output.gone = false;
    // Most tracks have one output, and an array that has been pushed to keeps room for sixteen more.
    if (this.outputs.length) this.outputs.push(output);
    else this.outputs = [output];
  }

  addLayer(stack: Handle<'Stack'>, places: Places): void {
    const { numbers } = this;
    const lanes = typeof places === 'number' ? BLOCK_LANES : places.length;
    withBytes(8 * (1 + (numbers ? numbers.columnCount * lanes : 0)), (address) => {
      const { f64, i32 } = heap();
      writeLanes(i32, address >> 2, places);
      numbers?.write(f64, (address >> 3) + 1, places);
      allocated(timingCore().addLayer(stack, this.handle, address));
    });
    this.layered = true;
  }

  /** Tells the core. With `skipFinite`, all but its endless steps show as ended. */
  set(state: TrackState, clock: Clock, skipFinite: boolean): void {
    this.state = state;
    // The core takes no notice of a track until it is shown.
    if (!this.handle || state === TrackState.Hidden) return;
    this.beforeChange?.();
    const { fade } = clock;
    const drifts = fade && fade.start < Infinity && fade.drift !== 0 && this.family.movesWhileFading;
    const { f64, scratch } = heap();
    const at = scratch >> 3;
    f64[at + ClockField.Since] = drifts ? fade.start : clock.since;
    f64[at + ClockField.Base] = clock.base;
    f64[at + ClockField.Speed] = drifts ? fade.drift : clock.rate;
    f64[at + ClockField.EndsAt] = clock.endsAt;
    f64[at + ClockField.FinalTime] = clock.stopAt ?? (clock.rate < 0 ? -Infinity : Infinity);
    f64[at + ClockField.Duration] = clock.duration;
    f64[at + ClockField.Weight] = clock.weight;
    f64[at + ClockField.FadeStart] = fade ? fade.start : Infinity;
    f64[at + ClockField.FadeDuration] = fade ? fade.duration : 0;
    f64[at + ClockField.Drift] = clock.drift;
    timingCore().setTrack(this.handle, scratch, state, skipFinite);
  }

  /** Its outputs have settled it. */
  release(): void {
    this.scheduler.coverage.forget(this);
    this.scheduler.handles.release(this.handle);
    this.handle = NO_HANDLE;
    this.outputs = NO_OUTPUTS;
  }
}
