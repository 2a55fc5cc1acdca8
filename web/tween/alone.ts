// Evaluates one tween by itself. The core has a few slots, in which small records stay from call to call.
import { addressOfDouble, heap, withBytes } from '../runtime/memory.js';
import { tweenCore } from './core.js';
import type { FieldLayout } from './field-layout.js';
import { type Header, recordLength, resultLength, writeRecord } from './record.js';

// See cpp/bindings/tween.cpp.
const SLOTS = 64;
const SLOT_LENGTH = 32;

export interface SlotUser extends Header {
  layout: FieldLayout | undefined;
  /** Names its record while that is unchanged, and is 0 otherwise. */
  ticket: number;
}

const tickets = /* @__PURE__ */ new Float64Array(SLOTS);
let lastTicket = 0;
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

/** `at` is where the record lies, in doubles. */
function callAt(at: number, layout: FieldLayout | undefined, value: number, mark: number | undefined) {
  const skip = recordLength(layout);
  if (mark === undefined) tweenCore().evaluateTweenRecords(addressOfDouble(at), skip, value);
  else tweenCore().blendTweenRecord(addressOfDouble(at), skip, value, mark);
  const { f64 } = heap();
  const length = resultLength(layout);
  const results = spare && spare.length >= length ? spare : (spare = new Float64Array(2 * length));
  for (let index = 0; index < length; index++) results[index] = f64[at + skip + index];
  return results;
}

function lendRoom(length: number, tween: SlotUser, value: number, mark: number | undefined): Float64Array {
  return withBytes(8 * length, (address) => {
    writeRecord(address >> 3, tween, tween.layout);
    return callAt(address >> 3, tween.layout, value, mark);
  });
}

/** The tween's result at the time `value`; or, given a `mark`, just its values at the eased share `value`. */
export function evaluateAlone(tween: SlotUser, value: number, mark?: number): Float64Array {
  const { layout, ticket } = tween;
  let slot = ticket & (SLOTS - 1);
  if (!ticket || tickets[slot] !== ticket) {
    const length = recordLength(layout) + resultLength(layout);
    if (length > SLOT_LENGTH) return lendRoom(length, tween, value, mark);
    slot = ++lastTicket & (SLOTS - 1);
    tickets[slot] = tween.ticket = lastTicket;
    writeRecord((firstSlot ||= tweenCore().tweenSlotsAddress() >> 3) + SLOT_LENGTH * slot, tween, layout);
  }
  return callAt(firstSlot + SLOT_LENGTH * slot, layout, value, mark);
}

/** Where in wasm memory, in doubles, the result at `time` lies. 0 if the tween has lost its slot. */
export function evaluateInSlot({ layout, ticket }: SlotUser, time: number): number {
  const slot = ticket & (SLOTS - 1);
  if (tickets[slot] !== ticket) return 0;
  const at = firstSlot + SLOT_LENGTH * slot;
  tweenCore().evaluateTweenRecords(addressOfDouble(at), recordLength(layout), time);
  return at + recordLength(layout);
}
