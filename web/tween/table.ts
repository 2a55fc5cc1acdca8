// A group's records in wasm memory, so that one call evaluates them all.
//
// The table is only a cache. Rows are appended and never edited: whatever changes a tween drops its row, so a
// result is good for as long as its row stands, and a tween without a row is evaluated alone.
import { type Handle, Handles, NO_HANDLE } from '../runtime/handles.js';
import { addressOfDouble, heap } from '../runtime/memory.js';
import { tweenCore } from './core.js';
import type { Field, Loose } from './fields.js';
import type { FieldLayout } from './field-layout.js';
import { type Header, recordLength, resultLength, writeRecord } from './record.js';

/** A `steadyMark` that no result has. */
export const UNSTEADY = -2;

export interface RowOwner extends Header {
  /** The entry that has its row. */
  entry: GroupEntry | undefined;
  /** Makes the group take the full path at its next update, and catches up with the runs that have passed. */
  leaveSteady(): void;
  /** The layout, if the core can apply it without the help of a user's easing. */
  batchedLayout(): FieldLayout | undefined;
}

/**
 * A tween's place in a group. It has copies of all that a steady frame needs, since entries are small and are made
 * together, while fetching each tween's own state from memory would take longer than the rest of the frame.
 */
export class GroupEntry<T extends RowOwner = RowOwner> {
  /** Where its result starts. */
  at = 0;
  /** While the mark stays this, an update is no more than writing the values, and `onUpdate`. */
  steadyMark = UNSTEADY;
  /** Below this, the group may move `steadyMark` on by itself: nobody is listening for the ends of runs. */
  silentUntil = 0;
  places = 0;
  /** What is written where there are no `places`. */
  root: Field | undefined = undefined;
  object: Loose = undefined;
  onUpdate: ((object: Loose, elapsed: number) => void) | undefined = undefined;
  tween: unknown = undefined;
  /** Set while it has a row. */
  table: Table | undefined = undefined;
  /** The length of its record and its result together. */
  rowLength = 0;

  constructor(
    readonly id: number,
    readonly owner: T,
  ) {}
}

/** Room for rows to come, and the share of dropped rows that is put up with. */
const SLACK = 1.5;

const NO_RESULTS = /* @__PURE__ */ new Float64Array(1);

export class Table {
  private handles: Handles | undefined = undefined;
  private handle: Handle<'TweenTable'> = NO_HANDLE;
  // In doubles: where the first record is; and the lengths of the whole, of
  // the records, of all rows, and of the rows that have not been dropped.
  private first = 0;
  private capacity = 0;
  private recordsLength = 0;
  private usedLength = 0;
  private liveLength = 0;
  private results: Float64Array = NO_RESULTS;
  private view: Float64Array | undefined = undefined;

  /** Takes away a row. Dropping the last one frees the memory. */
  drop(entry: GroupEntry): void {
    entry.owner.leaveSteady();
    entry.table = entry.owner.entry = undefined;
    entry.at = 0;
    this.liveLength -= entry.rowLength;
    if (!this.liveLength) this.empty();
  }

  private empty(): void {
    this.handles?.release(this.handle);
    this.capacity = this.recordsLength = this.usedLength = this.liveLength = 0;
    this.results = NO_RESULTS;
  }

  /** The results at `time` of the entries that have a row. They are overwritten by the next call. */
  evaluate(time: number): Float64Array {
    if (this.capacity) {
      const { first, recordsLength } = this;
      tweenCore().evaluateTweenRecords(addressOfDouble(first), recordsLength, time);
      // A view is empty once memory has grown.
      if (!this.view?.length) this.view = heap().f64.subarray(first + recordsLength, first + this.usedLength);
      this.results.set(this.view);
    }
    return this.results;
  }

  /** Gives `newcomers` rows, and starts afresh in new memory if there is too little room or too much waste. */
  tidy(entries: GroupEntry[], newcomers?: GroupEntry[]): void {
    if (!newcomers && this.usedLength <= SLACK * this.liveLength) return;
    newcomers ??= [];
    let more = 0;
    for (const entry of newcomers) {
      const layout = entry.owner.batchedLayout();
      entry.rowLength = recordLength(layout) + resultLength(layout);
      more += entry.rowLength;
    }
    if (!more || this.usedLength + more > this.capacity) {
      const capacity = Math.ceil(SLACK * (this.liveLength + more));
      const handle = capacity && capacity < 2 ** 28 && tweenCore().createTweenTable(capacity);
      // Without that memory tweens play on, only slower.
      if (!handle) return;
      this.empty();
      this.handle = (this.handles ??= new Handles()).own(handle);
      this.first = tweenCore().tweenTableAddress(handle) >>> 3;
      this.capacity = capacity;
      // A result is shorter than its record.
      this.results = new Float64Array(capacity >> 1);
      newcomers = entries.filter(({ table }) => table).concat(newcomers);
    }
    for (const entry of newcomers) {
      const { owner } = entry;
      const layout = owner.batchedLayout();
      owner.entry = entry;
      entry.table = this;
      entry.at = this.usedLength - this.recordsLength;
      writeRecord(this.first + this.recordsLength, owner, layout);
      this.recordsLength += recordLength(layout);
      this.usedLength += entry.rowLength;
      this.liveLength += entry.rowLength;
    }
    this.view = undefined;
  }
}
