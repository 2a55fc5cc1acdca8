// Evaluates one tween by itself. The core has a few slots, in which small records stay from call to call.
import { addressOfDouble, heap, withBytes } from '../runtime/memory.js';
import { tweenCore } from './core.js';
import type { FieldLayout } from './field-layout.js';
import { Slots } from './generated.js';
import { type Header, recordLength, resultLength, writeRecord } from './record.js';

export interface SlotUser extends Header {
  layout: FieldLayout | undefined;
  /** Names its record while that is unchanged, and is 0 otherwise. Tickets are given the slots in turn. */
  ticket: number;
}

/** The ticket whose record each slot holds. */
const tickets = /* @__PURE__ */ new Float64Array(Slots.Count);
let lastTicket = 0;
/** Where the slots start, in doubles, or 0 until the core has been asked. */
let firstSlot = 0;

// Results leave wasm memory before users' code can run. One array serves for all tweens, but for those updated
// by a setter while it is being read.
let spare: Float64Array | undefined;

/** Keeps `results` from being reused until `releaseResults`. Returns whether that call is due. */
export function holdResults(results: Float64Array): boolean {
  if (results !== spare) return false;
  spare = undefined;
  return true;
}

export function releaseResults(results: Float64Array): void {
  spare = results;
}

/** Where the tween's record lies, in doubles, or 0 if it has no slot. */
function slotOf({ ticket }: SlotUser): number {
  const slot = ticket % Slots.Count;
  return ticket && tickets[slot] === ticket ? firstSlot + Slots.Length * slot : 0;
}

const roomFor = ({ layout }: SlotUser) => recordLength(layout) + resultLength(layout);

/** Takes over the slot that was given out longest ago. Returns 0 if the tween is too large for one. */
function takeSlot(tween: SlotUser): number {
  if (roomFor(tween) > Slots.Length) return 0;
  firstSlot ||= tweenCore().tweenSlotsAddress() >> 3;
  tween.ticket = ++lastTicket;
  tickets[lastTicket % Slots.Count] = lastTicket;
  const at = slotOf(tween);
  writeRecord(at, tween, tween.layout);
  return at;
}

/** Copies out the result that lies after the record at `at`. */
function resultAfter(at: number, layout: FieldLayout | undefined): Float64Array {
  const { f64 } = heap();
  const first = at + recordLength(layout);
  const length = resultLength(layout);
  if (!spare || spare.length < length) spare = new Float64Array(2 * length);
  for (let index = 0; index < length; index++) spare[index] = f64[first + index];
  return spare;
}

function evaluateRecord(at: number, { layout }: SlotUser, time: number): Float64Array {
  tweenCore().evaluateTweenRecords(addressOfDouble(at), recordLength(layout), time);
  return resultAfter(at, layout);
}

function blendRecord(at: number, { layout }: SlotUser, share: number, mark: number): Float64Array {
  tweenCore().blendTweenRecord(addressOfDouble(at), share, mark);
  return resultAfter(at, layout);
}

/** Does `work` on a record that is too large for a slot, in memory that is lent for the call. */
function inLentRoom(work: typeof blendRecord, tween: SlotUser, value: number, mark = 0): Float64Array {
  return withBytes(8 * roomFor(tween), (address) => {
    writeRecord(address >> 3, tween, tween.layout);
    return work(address >> 3, tween, value, mark);
  });
}

/** The tween's result at `time`. */
export function evaluateAlone(tween: SlotUser, time: number): Float64Array {
  const at = slotOf(tween) || takeSlot(tween);
  return at ? evaluateRecord(at, tween, time) : inLentRoom(evaluateRecord, tween, time);
}

/** A result that has only the tween's values, at the eased `share` of the run that `mark` names. */
export function blendAlone(tween: SlotUser, share: number, mark: number): Float64Array {
  const at = slotOf(tween) || takeSlot(tween);
  return at ? blendRecord(at, tween, share, mark) : inLentRoom(blendRecord, tween, share, mark);
}

/** Where in wasm memory, in doubles, the result at `time` lies. 0 if the tween has lost its slot. */
export function evaluateInSlot(tween: SlotUser, time: number): number {
  const at = slotOf(tween);
  if (!at) return 0;
  const length = recordLength(tween.layout);
  tweenCore().evaluateTweenRecords(addressOfDouble(at), length, time);
  return at + length;
}
