// The part of a tween that is a function of time: what it moves, along which curve, on which schedule.
import { type SlotUser, blendAlone, evaluateAlone, holdResults, releaseResults } from './alone.js';
import type { EasingFunction } from './easing.js';
import { type Field, type Loose, findFields, followGoals, goalsOf } from './fields.js';
import { EasingCode, InterpolationKind, Mark, ResultField } from './generated.js';
import { type ListReader, FieldLayout, write } from './field-layout.js';
import { VALUES_OFFSET } from './record.js';
import type { RowOwner, GroupEntry } from './table.js';

/** A mark is 2k during run k, and 2k + 1 from its end until the next run begins. */
export const runOf = (mark: number): number => Math.floor(mark / 2);

/** Tween.js takes numeric text, null and the like for numbers. */
export const atLeastZero = (value: unknown): number => Math.max(Number(value) || 0, 0);

export const wholeRuns = (value: unknown): number => Math.ceil(atLeastZero(value));

export abstract class TweenSchedule implements RowOwner, SlotUser {
  ticket = 0;
  entry: GroupEntry | undefined = undefined;

  // The schedule. Run 0 is the one in which it was last changed.
  origin = 0;
  duration = 1000;
  gap = 0;
  repeats = 0;
  shifts = 0;
  yoyo = false;
  reversed = false;
  /** The mark that is shown. */
  mark = Mark.NotStarted;
  /** The runs that have ended and given way to another. */
  ended = 0;
  /** Set by every change of the schedule. */
  retimed = false;

  delay = 0;
  repeatDelay: number | undefined = undefined;
  initialRepeats = 0;
  dynamic = false;
  /** Called only where there is no `easingCode`. */
  easing: EasingFunction | undefined = undefined;
  easingCode: number | undefined = EasingCode.Linear;
  interpolationCode = InterpolationKind.Linear;
  readList: ListReader | undefined = undefined;

  layout: FieldLayout | undefined = undefined;
  /** What `to` was given, until a start finds its fields. */
  newGoals: Loose = undefined;
  hasNewGoals = true;
  /** The goals of a dynamic tween. */
  liveGoals: Loose = undefined;
  private firstStarts: Map<Field['key'], unknown> | undefined = undefined;

  constructor(
    /** The public object: `this` in users' functions. */
    readonly tween: Loose,
    public object: Loose,
  ) {}

  abstract leaveSteady(): void;

  batchedLayout(): FieldLayout | undefined {
    return this.easingCode === undefined ? undefined : this.layout;
  }

  /** To be called on any change of what a record says, or of whether the tween plays. */
  changed(): void {
    this.ticket = 0;
    this.entry?.table!.drop(this.entry);
  }

  /** Makes the current run the first, so that a change of the schedule counts from there. */
  rebase(): this {
    this.changed();
    const { ended } = this;
    this.retimed = true;
    if (!ended) return this;
    this.origin += ended * (this.duration + this.gap);
    this.repeats -= ended;
    this.reversed = this.isReversed(ended);
    if (!this.yoyo) this.shifts += ended;
    this.mark -= 2 * ended;
    this.ended = 0;
    return this;
  }

  setDelays(delay: unknown, repeatDelay: number | undefined): void {
    this.rebase().gap = atLeastZero(repeatDelay ?? delay);
    this.delay = Number(delay) || 0;
    this.repeatDelay = repeatDelay;
  }

  isReversed(run: number): boolean {
    return this.reversed !== (this.yoyo && run % 2 === 1);
  }

  endOf(run: number): number {
    // Summed as in the core, so that a chained tween never starts after the update that hands over to it.
    return this.origin + (run ? run * (this.duration + this.gap) + this.duration : this.duration);
  }

  /** The value of `ended` that goes with the mark. */
  endedByMark(): number {
    return Math.min(Math.max(runOf(this.mark + 1), 0), this.repeats);
  }

  isAtEnd(): boolean {
    return this.mark === 2 * this.repeats + 1;
  }

  /** Finds the fields, if the goals are new or the start values are to be. */
  prepare(fromCurrentValues: boolean): void {
    if (!this.hasNewGoals && !fromCurrentValues) return;
    const former = this.layout?.fields() ?? [];
    const goals = this.hasNewGoals ? this.newGoals : (this.liveGoals ?? goalsOf(former));
    // As in Tween.js, the object's own properties keep their first start values from one `to` to the next.
    for (const { key, start, fields } of former) {
      if (!fields) (this.firstStarts ??= new Map()).set(key, start);
    }
    const kept = fromCurrentValues ? undefined : this.firstStarts;
    this.layout = new FieldLayout(findFields('', this.object, goals, this.dynamic, kept), this.dynamic);
    this.liveGoals = this.dynamic ? goals : undefined;
    this.newGoals = undefined;
    this.hasNewGoals = false;
  }

  /** Its result at `time`, at the start of an array that is good until users' code runs. */
  evaluate(time: number): Float64Array {
    if (this.liveGoals) {
      followGoals(this.layout!.root, this.liveGoals);
      this.layout!.encode();
      this.ticket = 0;
    }
    return evaluateAlone(this, time);
  }

  /** The mark of the result at `at`. Where runs cannot be counted, each update ends one. */
  markIn(results: Float64Array, at: number): number {
    const mark = results[at + ResultField.Mark];
    return mark < Infinity ? mark : 2 * this.ended + 1;
  }

  /** Writes a result into the object. */
  show(results: Float64Array, at: number): void {
    const { layout } = this;
    const mark = (this.mark = this.markIn(results, at));
    if (this.easingCode === undefined) {
      results = blendAlone(this, this.easing!.call(this.tween, results[at + ResultField.Elapsed]), mark);
      at = 0;
    }
    if (!layout) return;
    const held = holdResults(results);
    write(this.object, layout.root, results, at + VALUES_OFFSET, this.readList);
    if (held) releaseResults(results);
  }
}
