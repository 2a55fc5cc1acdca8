// An object with a pose, as a stack in the core.
import { wrongType } from '../runtime/checks.js';
import type { Handle } from '../runtime/handles.js';
import { withDoubles } from '../runtime/memory.js';
import {
  type Locator,
  type WrittenNumber,
  locators,
  Output,
  type Scheduler,
  type Track,
  type Writer,
} from '../timeline/extend.js';
import { poseCore } from './core.js';
import { Channel } from './generated.js';
import {
  type ObjectIo,
  type SpatialObject,
  ioFor,
  isFlatObject,
  isSpatialObject,
  readParts,
} from './object-io.js';
import { BATCH, type WrittenObject, writeBatch } from './object-writer.js';
import type { PoseOperation } from './operation.js';
import { poseNumbers } from './pose-numbers.js';
import { type Rounding, roundingOf } from './rounding.js';
import { rotationKeeperOf } from './three-rotation.js';

const outputs = /* @__PURE__ */ new WeakMap<object, ObjectOutput | undefined>();

/** Making a typed array costs as much as the rest of starting a play, so one is kept for reading poses into. */
let spareRoom: Float64Array | undefined;

function checkFinite(pose: Float64Array): void {
  for (let index = 0; index < pose.length; index++) {
    if (Number.isFinite(pose[index])) continue;
    throw new RangeError(
      'play: an object’s position, rotation and scale must be finite numbers, and its own matrix affine, ' +
        `but they read ${pose.subarray(0, 10).join(' ')}`,
    );
  }
}

const locate: Locator = ({ owner, holder, key }, found) => {
  const output = outputs.get(holder) ?? (owner && outputs.get(owner));
  const own = output?.numbers().find((number) => number.holder === holder && number.key === key);
  if (output && own) found(output, own.channel);
};

class ObjectOutput extends Output implements WrittenObject {
  readonly stack: Handle<'Stack.Object'>;
  io: ObjectIo | undefined = undefined;
  rotationKeeper: unknown = undefined;
  readonly rounding: Rounding | undefined;
  unwritten: Float64Array | undefined = undefined;

  constructor(
    scheduler: Scheduler,
    readonly object: SpatialObject,
  ) {
    super(scheduler);
    this.rounding = roundingOf(object);
    if (isFlatObject(object) || object.matrixAutoUpdate === false) this.io = ioFor(object);
    // A getter may start another play, so the room is taken for as long as the object is being read.
    const room = spareRoom ?? new Float64Array(16);
    spareRoom = undefined;
    if (this.io) room.set(this.io.read());
    else readParts(object, room.fill(0), 0);
    checkFinite(room);
    this.stack = scheduler.handles.own(withDoubles(room, poseCore().newObjectStack));
    spareRoom = room;
    outputs.set(object, this);
    locators.add(locate);
  }

  get writer(): Writer {
    return writeObjects as unknown as Writer;
  }

  stacksOf(): readonly Handle<'Stack.Object'>[] {
    return [this.stack];
  }

  override numbers(): readonly WrittenNumber[] {
    return poseNumbers(this.object);
  }

  /** A 2D object has no z of its own, and counts its whole turns in its shear. */
  override channelsTaken(changes: number): number {
    if (!this.io || !isFlatObject(this.object)) return changes;
    let taken = changes & Channel.Orientation ? changes | Channel.Shear : changes;
    for (const x of [Channel.PositionX, Channel.ScaleX])
      if (changes & x && changes & (x << 1)) taken |= x << 2;
    return taken;
  }

  release(): void {
    this.scheduler.handles.release(this.stack);
    // Overwriting an entry is quicker than deleting it and adding it again for the next play.
    outputs.set(this.object, undefined);
  }
}

/** None unless pose steps are playing on the object. */
export const outputOf = (object: object): Output | undefined => outputs.get(object);

function writeObjects(outputs: readonly ObjectOutput[], scheduler: Scheduler): void {
  for (let next = 0; next < outputs.length; next += BATCH)
    writeBatch(outputs, next, Math.min(next + BATCH, outputs.length), scheduler);
}

const needsMatrix = (operation: PoseOperation) => operation.needsMatrix;
const changesOrientation = ({ changes = 0 }: PoseOperation) => changes & Channel.Orientation;

/** The track's target is an object, or an array of them. */
export function attachToObjects(track: Track, operations: readonly PoseOperation[]): void {
  const { target, selection, scheduler } = track;
  const demanding = operations.find(needsMatrix);
  const turns = operations.some(changesOrientation);
  for (let place = 0; place < selection.size; place++) {
    const index = selection.indexAt(place);
    const object = (Array.isArray(target) ? target[index] : target) as SpatialObject;
    if (!isSpatialObject(object) && !isFlatObject(object))
      throw wrongType(
        `play: object ${index} of the target`,
        'an object with position, scale and quaternion',
        object,
      );
    if (demanding && !object.matrix?.elements)
      throw new TypeError(
        `${demanding.name}: the target must have a matrix to show it in, as an Object3D has`,
      );
    const output = outputs.get(object) ?? new ObjectOutput(scheduler, object);
    if (output.tracks.has(track)) throw new RangeError(`play: object ${index} of the target is in it twice`);
    track.join(output);
    if (turns && output.rotationKeeper === undefined) output.rotationKeeper = rotationKeeperOf(object);
    track.addLayer(output.stack, [place]);
  }
}
