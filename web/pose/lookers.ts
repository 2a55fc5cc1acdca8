// Aims a track's lookAt steps once everything else has been written, and writes again what that has turned. The numbers
// are worked out in cpp/pose/aim.cpp.
import { isObject } from '../runtime/checks.js';
import type { Handle } from '../runtime/handles.js';
import { heap } from '../runtime/memory.js';
import {
  type LateWriter,
  type Output,
  type Scheduler,
  type Track,
  isDestroyed,
  writeLate,
} from '../timeline/extend.js';
import { aimCore } from './core.js';
import { frontOf } from './front.js';
import { AimRequest, AimSize, Sight, lookAtKernel } from './generated.js';
import { isFlatObject, isSpatialObject } from './object-io.js';
import { outputOf } from './object-output.js';
import type { PoseOperation } from './operation.js';
import { type Coordinates, type Vector, isContainer, isObject3D, parentOf, spaceOf } from './scene.js';

export interface LookOperation extends PoseOperation {
  /** Coordinates, or something with a position. */
  readonly subject: object;
  readonly up: Coordinates | undefined;
}

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const TRANSLATION = 12;
const ORIGIN = { x: 0, y: 0 };
const Y = { x: 0, y: 1, z: 0 };
const Z = { x: 0, y: 0, z: 1 };

/** An object of a track, or all its instances. */
interface Looker {
  /** Its one output, in the list that a writer takes. */
  readonly outputs: readonly [Output];
  readonly stacks: readonly Handle<'Stack'>[];
  /** None for instances. */
  readonly object: object | undefined;
  /** The last pass in which it was aimed. */
  pass: number;
}

function put(numbers: Float64Array, at: number, { x, y, z = 0 }: Coordinates): void {
  numbers[at] = x;
  numbers[at + 1] = y;
  numbers[at + 2] = z;
}

function putList(numbers: Float64Array, at: number, list: ArrayLike<number>): void {
  for (let index = 0; index < list.length; index++) numbers[at + index] = list[index];
}

function coordinatesOf(subject: object): Coordinates {
  const { position } = subject as { position?: Coordinates };
  return isObject(position) ? position : (subject as Coordinates);
}

/** Has the lookers among `node` and its ancestors aimed, since their turns carry what lies beneath them. */
function aimAncestors(node: object | null | undefined, scheduler: Scheduler): void {
  for (; node; node = parentOf(node)) {
    const output = outputOf(node);
    if (output?.scheduler === scheduler) writeLate(output);
  }
}

class TrackAimer implements LateWriter {
  private readonly lookers: readonly Looker[];
  private readonly byOutput = new Map<Output, Looker>();
  /** The core takes a limited number of steps at a time. */
  private readonly requests: Float64Array[] = [];
  /** Room for a subject's place in a 2D parent, and in a mesh. */
  private readonly flatPoint = { x: 0, y: 0 };
  private meshPoint: Vector | undefined = undefined;

  constructor(
    private readonly track: Track,
    private readonly steps: readonly LookOperation[],
  ) {
    this.lookers = track.outputs.map((output, index) => {
      const member = track.members[index];
      const object = isSpatialObject(member) || isFlatObject(member) ? member : undefined;
      const looker: Looker = { outputs: [output], stacks: output.stacksOf(track), object, pass: 0 };
      this.byOutput.set(output, looker);
      return looker;
    });
    for (let first = 0; first < steps.length; first += AimSize.Sights) {
      const count = Math.min(steps.length - first, AimSize.Sights);
      const request = new Float64Array(AimRequest.Sizeof + count * Sight.Sizeof);
      request[AimRequest.First] = first;
      request[AimRequest.Count] = count;
      this.requests.push(request);
    }
  }

  write(output?: Output): void {
    if (output) return this.aim(this.byOutput.get(output) as Looker);
    for (let index = 0; index < this.lookers.length; index++) this.aim(this.lookers[index]);
  }

  private aim(looker: Looker): void {
    const { track, steps, requests } = this;
    const output = looker.outputs[0];
    const pass = track.scheduler.latePass;
    // What has been stopped keeps the aim that it shows, but `finish` may have moved things.
    if (looker.pass === pass || output.gone || (track.ended && track.play.state !== 'finished')) return;
    looker.pass = pass;
    try {
      const parent = looker.object ? parentOf(looker.object) : spaceOf(track.target, 0);
      aimAncestors(parent, track.scheduler);
      for (let index = 0; index < steps.length; index++) aimAncestors(steps[index].subject, track.scheduler);
      let turned = false;
      for (let index = 0; index < requests.length; index++) {
        this.read(looker, parent, requests[index]);
        if (this.send(looker, requests[index])) turned = true;
      }
      if (turned) output.writer(looker.outputs, track.scheduler);
    } catch (error) {
      track.scheduler.fail(error);
    }
  }

  private read({ object }: Looker, parent: unknown, request: Float64Array): void {
    const flat = isFlatObject(object);
    request[AimRequest.Now] = this.track.scheduler.now;
    putList(request, AimRequest.Front, frontOf(object ?? this.track.target));
    const placed = object && isObject3D(parent);
    if (placed) parent.updateWorldMatrix(true, false);
    putList(request, AimRequest.Parent, placed ? parent.matrixWorld.elements : IDENTITY);
    const ownUp = isObject3D(object) ? object.up : undefined;
    let step = request[AimRequest.First];
    for (let at = AimRequest.Sizeof; at < request.length; at += Sight.Sizeof) {
      const { subject, up = ownUp ?? Y } = this.steps[step++];
      put(request, at + Sight.Up, flat ? Z : up);
      this.readSubject(subject, placed ? undefined : parent, request, at + Sight.Subject);
      if (flat) request[at + Sight.Subject + 2] = 0;
    }
  }

  /** In world space, or else in that of `space`: a 2D parent, or the mesh of instances. */
  private readSubject(subject: object, space: unknown, numbers: Float64Array, at: number): void {
    if (isDestroyed(subject)) {
      // It has no place, and the looker stays as it was.
      numbers[at] = Infinity;
    } else if (isObject3D(subject)) {
      subject.updateWorldMatrix(true, false);
      const { elements } = subject.matrixWorld;
      if (isObject3D(space)) {
        const point = (this.meshPoint ??= space.position.clone()).fromArray(elements, TRANSLATION);
        return put(numbers, at, space.worldToLocal(point));
      }
      for (let axis = 0; axis < 3; axis++) numbers[at + axis] = elements[TRANSLATION + axis];
    } else if (isContainer(space)) {
      const from = isContainer(subject) ? subject : undefined;
      put(numbers, at, space.toLocal(from ? ORIGIN : coordinatesOf(subject), from, this.flatPoint));
    } else {
      put(numbers, at, coordinatesOf(subject));
    }
  }

  private send({ stacks }: Looker, request: Float64Array): boolean {
    const { f64, scratch } = heap();
    f64.set(request, scratch >> 3);
    let turned = false;
    for (let index = 0; index < stacks.length; index++)
      if (aimCore().aimTrack(stacks[index], this.track.handle, scratch)) turned = true;
    return turned;
  }
}

const isLook = (operation: PoseOperation): operation is LookOperation => operation.kernel === lookAtKernel;

export function startAiming(track: Track, operations: readonly PoseOperation[]): void {
  track.polled = true;
  track.lateWriter ??= new TrackAimer(track, operations.filter(isLook));
}
