// Makes independent objects follow a group.
import { isObject } from '../runtime/checks.js';
import type { SpritePoint } from './sheet/types.js';

/** A PixiJS container, a three.js object, another `SpriteGroup`, or anything else with a position. */
export interface Attachable {
  /** Set to the offset, as the group places it. */
  position: SpritePoint;
  /** Turned with the group: an angle in radians, or an Euler's `z`. */
  rotation?: number | { z: number };
  /** Multiplied by the group's scale. */
  scale?: SpritePoint;
  /** Mirrored with the group. */
  flipX?: boolean;
}

export interface Placed {
  readonly position: SpritePoint;
  readonly rotation: number;
  readonly scale: SpritePoint;
  readonly flipX: boolean;
}

const placement = [1, 0, 0, 1, 0, 0];

/** The map from a group's own space to its parent's: two columns and the origin. It is only lent. */
export function placementOf({ position, rotation, scale, flipX }: Placed): number[] {
  const cos = Math.cos(rotation);
  const sin = Math.sin(rotation);
  const across = flipX ? -scale.x : scale.x;
  placement[0] = across * cos;
  placement[1] = across * sin;
  placement[2] = -scale.y * sin;
  placement[3] = scale.y * cos;
  placement[4] = position.x;
  placement[5] = position.y;
  return placement;
}

/** `size` is the object's own scale. */
export function follow(object: Attachable, size: SpritePoint, group: Placed, offset: SpritePoint): void {
  const [a, b, c, d, x, y] = placementOf(group);
  const { position, rotation, scale } = object;
  position.x = x + a * offset.x + c * offset.y;
  position.y = y + b * offset.x + d * offset.y;
  if (isObject(rotation)) rotation.z = group.rotation;
  else if (rotation !== undefined) object.rotation = group.rotation;
  const flips = 'flipX' in object;
  if (flips) object.flipX = group.flipX;
  if (!isObject(scale)) return;
  scale.x = size.x * group.scale.x * (group.flipX && !flips ? -1 : 1);
  scale.y = size.y * group.scale.y;
}

/** Turns properties into accessors that report changes, and likewise the x and y of those that are points. */
export function watch(object: object, keys: string[], changed: () => void): void {
  for (const key of keys) {
    let value: unknown;
    const keep = (next: unknown) => {
      value = next;
      if (isObject(next)) watch(next, ['x', 'y'], changed);
    };
    keep((object as Record<string, unknown>)[key]);
    Object.defineProperty(object, key, {
      get: () => value,
      set(next) {
        if (next === value) return;
        keep(next);
        changed();
      },
    });
  }
}
