// A motion is baked by playing it on stand-ins for the scene's objects. So the scene never changes, and it may go on
// being driven by an Animator of its own. A stand-in is a proxy that reads through to its object and keeps what is
// written to it, which also tells what the motion changes, whatever its steps are.
import { Object3D } from 'three';
import { isList, isObject } from '../../runtime/checks.js';
import { Channel } from './channel.js';
import type { Place } from './places.js';

type Holder = Record<PropertyKey, unknown>;

/** What three.js derives from other properties, or keeps for itself. */
const BOOKKEEPING = /^_|^version$|needsUpdate$/i;
const POSE = ['position', 'quaternion', 'scale'] as const;

export class StandIns {
  /** It grows as the motion is played. */
  readonly channels: Channel[] = [];
  /** The first thing written that no track can hold. */
  private refused: string | undefined = undefined;
  /** The poses of nodes that are not under the root, which must stay as they are. */
  private readonly outside: Channel[] = [];
  private readonly names = new Set<string>();
  /** By the real object. A stand-in is its own. */
  private readonly made = new Map<object, object>();

  constructor(private readonly places: ReadonlyMap<unknown, Place>) {}

  /** What has been changed that no track can hold, if anything. */
  get fault(): string | undefined {
    const moved = this.outside.some((channel) => channel.read() !== channel.initial);
    return moved ? 'an object that is not under root' : this.refused;
  }

  of<T extends object>(real: T): T {
    // A node's position, for one, is made with the node.
    const owner = this.places.get(real)?.property?.owner;
    if (owner && !this.made.has(real)) this.of(owner);
    return (this.made.get(real) ?? this.make(real as Holder)) as T;
  }

  private keep<T extends object>(real: object, standIn: T): T {
    this.made.set(real, standIn).set(standIn, standIn);
    return standIn;
  }

  private make(real: Holder): object {
    // Matrices follow from other properties.
    if (real.isMatrix4 || real.isMatrix3) return this.keep(real, (real.clone as () => object)());
    const written = (isList(real) ? Array.from(real) : Object.create(real)) as Holder;
    if (real.isObject3D) this.givePose(real as unknown as Object3D, written);
    const standIn = new Proxy(written, {
      get: (_, key, receiver) => {
        const value = Reflect.get(written, key, receiver);
        return isObject(value) ? this.of(value) : value;
      },
      set: (_, key, value, receiver) => {
        if (value !== written[key] && typeof key === 'string') this.note(real, key, value);
        return Reflect.set(written, key, value, receiver);
      },
    });
    return this.keep(real, standIn);
  }

  /** A node's quaternion and Euler update each other through closures, so a stand-in needs a pair of its own. */
  private givePose(node: Object3D, written: Holder): void {
    const pose = new Object3D();
    pose.position.copy(node.position);
    pose.rotation.copy(node.rotation);
    pose.scale.copy(node.scale);
    if (!pose.quaternion.equals(node.quaternion)) pose.quaternion.copy(node.quaternion);
    if (!node.matrixAutoUpdate) node.matrix.decompose(pose.position, pose.quaternion, pose.scale);
    written.matrixAutoUpdate = true;
    for (const key of [...POSE, 'rotation'] as const)
      Object.defineProperty(written, key, { value: this.keep(node[key], pose[key]), configurable: true });
    const place = this.places.get(node);
    const channels = place ? this.channels : this.outside;
    for (const key of POSE) channels.push(new Channel(`${place?.prefix}.${key}`, () => pose[key]));
  }

  private note(real: Holder, key: string, value: unknown): void {
    const place = this.places.get(real);
    if (!place?.property && BOOKKEEPING.test(key)) return;
    const isHoldable = typeof value === typeof real[key] && /^(number|boolean)$/.test(typeof value);
    if (key === 'matrixAutoUpdate') {
      this.refused ??= 'a matrix in a way that position, quaternion and scale do not show';
    } else if (!place || !isHoldable) {
      this.refused ??= `the property ${key}`;
    } else {
      const property = place.property ?? { owner: real, key };
      const name = `${place.prefix}.${property.key}`;
      if (this.names.has(name)) return;
      const owner = this.of(property.owner) as Holder;
      this.names.add(name);
      this.channels.push(new Channel(name, () => owner[property.key]));
    }
  }
}
