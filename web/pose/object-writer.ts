// Updates many objects with one call of the core: reads a batch of them, has it computed, and writes it back.
import type { Handle } from '../runtime/handles.js';
import { heap } from '../runtime/memory.js';
import { type Output, type Scheduler, isDestroyed } from '../timeline/extend.js';
import { poseCore } from './core.js';
import { type ObjectIo, type SpatialObject, ioFor, readParts, writeParts } from './object-io.js';
import { Channel, ObjectBatch, Slot, SlotFlag, StateField } from './generated.js';
import { type ThreeObject, readAngles, writeWithAngles } from './three-rotation.js';
import type { Rounding } from './rounding.js';

export interface WrittenObject extends Output {
  readonly object: SpatialObject;
  readonly stack: Handle<'Stack.Object'>;
  /** The listener by which three.js keeps `rotation` in step, or null. Undefined until a play turns it. */
  readonly rotationKeeper: unknown;
  /** Only once the object could not take the quick way. */
  io: ObjectIo | undefined;
  /** Only if it has setters. */
  readonly rounding: Rounding | undefined;
  /** A copy of the slot that a setter threw on. The core takes it to have been written. */
  unwritten: Float64Array | undefined;
}

/** Few enough that the objects are still in the cache when their results come back. */
export const BATCH = ObjectBatch.Slots;

/**
 * A third of the slots. A few objects need only one such piece; and above 2 kB, glibc copies in a way that some AMD
 * processors make twenty times as slow at unlucky addresses.
 */
const PIECE = ((ObjectBatch.Slots * Slot.Sizeof + 2) / 3) | 0;
const piecesOf = (array: Float64Array, at: number) =>
  [0, 1, 2].map((piece) => array.subarray(at + piece * PIECE, at + (piece + 1) * PIECE));

/** Testing it for truth would fetch the function from memory. */
const hasKeeper = ({ rotationKeeper }: WrittenObject) =>
  rotationKeeper !== undefined && rotationKeeper !== null;

type BatchWriter = (list: readonly WrittenObject[], first: number, end: number, scheduler: Scheduler) => void;

/**
 * Objects' getters and setters may use the library, so the slots are filled and emptied outside wasm memory. As a
 * constant of these closures, their address and length are compiled into each access.
 */
function newWriter(): BatchWriter {
  const slots = new Float64Array(3 * PIECE);
  const pieces = piecesOf(slots, 0);
  let mirrors: Float64Array[] | undefined;

  function read(entry: WrittenObject, at: number): void {
    const { object } = entry;
    if (object.matrixAutoUpdate === false) entry.io ??= ioFor(object);
    if (entry.io) slots.set(entry.io.read(), at + Slot.State);
    else readParts(object, slots, at + Slot.State);
    slots[at + Slot.Flags] = entry.io ? SlotFlag.HasShear : 0;
  }

  function compute(count: number, scheduler: Scheduler): void {
    const { f64, scratch } = heap();
    const used = (count * Slot.Sizeof) / PIECE;
    for (let piece = 0; piece < used; piece++) f64.set(pieces[piece], (scratch >> 3) + piece * PIECE);
    f64[(scratch >> 3) + ObjectBatch.Now] = scheduler.now;
    poseCore().evaluateObjectBatch(scratch, count);
    // Adopting a change can grow the memory, which leaves a view empty.
    if (!mirrors?.[0].length) mirrors = piecesOf(heap().f64, scratch >> 3);
    for (let piece = 0; piece < used; piece++) slots.set(mirrors[piece], piece * PIECE);
  }

  /** Writes the quaternion and the Euler angles directly. False if the object or the pose does not allow that. */
  function writeTurn(entry: WrittenObject, at: number): boolean {
    const { object, rotationKeeper } = entry;
    if (!hasKeeper(entry) || !(slots[at + Slot.Angles] < Infinity)) return false;
    const quaternionAt = at + Slot.State + StateField.Orientation;
    return writeWithAngles(object as ThreeObject, rotationKeeper, slots, quaternionAt, at + Slot.Angles);
  }

  function write(entry: WrittenObject, at: number, flags: number): void {
    const { object } = entry;
    if (flags & SlotFlag.HasShear) entry.io ??= ioFor(object);
    if (entry.io) return entry.io.write(slots, at + Slot.State, flags);
    const turned = flags & Channel.Orientation && writeTurn(entry, at);
    writeParts(object, slots, at + Slot.State, turned ? flags & ~Channel.Orientation : flags);
  }

  function writeAndReadBack(entry: WrittenObject, at: number): void {
    const flags = slots[at + Slot.Flags] | 0;
    write(entry, at, flags);
    const { rounding } = entry;
    if (!rounding) return;
    rounding.noteGiven(slots, at + Slot.State, flags);
    read(entry, at);
    rounding.noteHeld(slots, at + Slot.State, flags);
  }

  function fillSlot(entry: WrittenObject, at: number, scheduler: Scheduler): void {
    if (entry.io && isDestroyed(entry.object)) {
      slots[at + Slot.Stack] = 0;
      return scheduler.abandon(entry);
    }
    if (entry.unwritten) {
      slots.set(entry.unwritten, at);
      writeAndReadBack(entry, at);
      entry.unwritten = undefined;
      scheduler.wrote = true;
    }
    read(entry, at);
    if (hasKeeper(entry)) readAngles(entry.object as ThreeObject, slots, at + Slot.Angles);
    entry.rounding?.undo(slots, at + Slot.State);
    slots[at + Slot.Stack] = entry.stack;
  }

  return (list, first, end, scheduler) => {
    for (let index = first, at = 0; index < end; index++, at += Slot.Sizeof) {
      try {
        fillSlot(list[index], at, scheduler);
      } catch (error) {
        slots[at + Slot.Stack] = 0;
        scheduler.skip(list[index], error);
      }
    }
    compute(end - first, scheduler);
    for (let index = first, at = 0; index < end; index++, at += Slot.Sizeof) {
      const entry = list[index];
      const flags = slots[at + Slot.Flags] | 0;
      try {
        if (flags & ~SlotFlag.ChangedOutside) {
          scheduler.wrote = true;
          writeAndReadBack(entry, at);
        }
        if (entry.failing && slots[at + Slot.Stack]) entry.failing = false;
      } catch (error) {
        entry.unwritten = slots.slice(at, at + Slot.Sizeof);
        scheduler.skip(entry, error);
      }
      if (flags & SlotFlag.ChangedOutside) scheduler.adoptions++;
    }
  };
}

/** None while it is in use. */
let spare: BatchWriter | undefined;

/** Updates the objects from `first` up to `end`, at most BATCH. */
export const writeBatch: BatchWriter = (list, first, end, scheduler) => {
  const writer = spare ?? newWriter();
  spare = undefined;
  writer(list, first, end, scheduler);
  spare = writer;
};
