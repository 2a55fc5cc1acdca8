// Gathers the objects for which nothing but time is changing into troupes; see cpp/pose/troupe.hpp.
import type { Handle } from '../runtime/handles.js';
import type { Output, Scheduler } from '../timeline/extend.js';
import { poseCore } from './core.js';
import type { SpatialObject } from './object-io.js';
import { BATCH, type WrittenObject, writeBatch } from './object-writer.js';

type Member = Output & WrittenObject;

/** A troupe is not worth its memory in a small scene, or for a rare shape. */
const LEAST_OBJECTS = 16;
const LEAST_SIGHTINGS = 8;
const MOST_SHAPES = 256;
const MOST_SEATS = 1024;

/** A copy of what a frame needs of a member. */
class Seat implements WrittenObject {
  /** The troupe has no use for the member's handle, so this only tells whether it is still here. */
  stack = 0;
  io = undefined;
  object!: SpatialObject;
  rotationKeeper: unknown;
  member?: Member;

  constructor() {
    this.take();
  }

  take(member?: Member): void {
    this.member = member;
    this.object = member?.object as SpatialObject;
    this.rotationKeeper = member?.rotationKeeper;
    this.stack = member ? 1 : 0;
  }

  /** A member that has left is forgotten only here, as a setter may make it leave with its pose still to write. */
  disturb(): void {
    if (this.stack) this.member?.disturb();
    this.take();
  }
}

interface Troupe {
  readonly handle: Handle;
  /** Made together, so that they lie together in memory. None is used twice. */
  readonly seats: Seat[];
  admitted: number;
  present: number;
}

/** One animator's troupes. */
export class Troupes {
  private readonly all = new Set<Troupe>();
  /** By shape: the troupe being filled, or how often the shape has been seen without one. */
  private readonly filling = new Map<number, Troupe | number>();

  constructor(private readonly scheduler: Scheduler) {}

  /** For a member that has just been drawn, as one of `loose` objects outside any troupe. */
  admit(member: Member, loose: number): void {
    const { stack } = member;
    const { writes, handles, now } = this.scheduler;
    const shape = !member.io && (this.all.size || loose >= LEAST_OBJECTS) && poseCore().troupeShape(stack);
    const troupe = shape && this.withRoom(shape);
    if (!troupe) return;
    const { handle, seats, admitted: place } = troupe;
    const closeIfEmpty = () => {
      if (troupe.present) return;
      handles.release(handle);
      this.all.delete(troupe);
      if (this.filling.get(shape) === troupe) this.filling.delete(shape);
    };
    // A troupe only saves time, so without the memory for one its members do without.
    if (!poseCore().admitToTroupe(handle, place, stack, now)) return closeIfEmpty();
    seats[troupe.admitted++].take(member);
    troupe.present++;
    writes.lend(member, () => {
      poseCore().dismissFromTroupe(handle, place, stack);
      seats[place].stack = 0;
      troupe.present--;
      closeIfEmpty();
    });
  }

  paint(): void {
    this.all.forEach(this.paintTroupe, this);
  }

  private paintTroupe({ seats, admitted, present, handle }: Troupe): void {
    // The members of a troupe that has thinned out go on to fuller ones.
    if (2 * present < admitted) return seats.forEach((seat) => seat.disturb());
    for (let next = 0; next < admitted; next += BATCH)
      writeBatch(seats, next, Math.min(next + BATCH, admitted), this.scheduler, handle);
  }

  private withRoom(shape: number): Troupe | undefined {
    const { filling } = this;
    const known = filling.get(shape) ?? 0;
    let length = BATCH;
    if (filling.size > MOST_SHAPES) filling.clear();
    if (typeof known !== 'number') {
      if (known.admitted < known.seats.length) return known;
      length = Math.min(2 * known.present, MOST_SEATS);
    } else if (known < LEAST_SIGHTINGS) {
      filling.set(shape, known + 1);
      return undefined;
    }
    const handle = poseCore().newTroupe(length);
    if (!handle) return undefined;
    const seats = Array.from({ length }, () => new Seat());
    const troupe = { handle: this.scheduler.handles.own(handle), seats, admitted: 0, present: 0 };
    filling.set(shape, troupe);
    this.all.add(troupe);
    return troupe;
  }
}
