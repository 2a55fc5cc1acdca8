// Stores numbers into users' objects, which is most of the cost of an update.
//
// JavaScript engines make a store fast by remembering the one key that each place in the code has seen. A
// single `target[key] = value` sees every key and is several times slower, so each key gets a place of its own
// in the switch below, first come first served.

export type Target = Record<string | number, unknown>;

/** An enum, since a bundler makes a variable of a constant, which each store would have to load. */
export const enum Places {
  Count = 24,
  Bits = 5,
  Mask = (1 << Bits) - 1,
  /** As many as fit in a small integer. */
  MostPacked = 6,
  X = 1,
  Xyz = X | (2 << Bits) | (3 << (2 * Bits)),
}

const keys = ['x', 'y', 'z', 'opacity'];

/** The place that stores `key`, or 0 if there is none left. */
export function placeOf(key: string): number {
  return keys.indexOf(key) + 1 || (keys.length < Places.Count ? keys.push(key) : 0);
}

export function keysOf(places: number): string[] {
  return places ? [keys[(places & Places.Mask) - 1], ...keysOf(places >> Places.Bits)] : [];
}

/** Whether `store` has read all the values before any setter can run. */
export const isReadAtOnce = (places: number): boolean =>
  places === Places.Xyz || (places > 0 && places <= Places.Count);

/** Stores the values from `at` on, one through each of the packed `places`. */
export function store(target: Target, places: number, values: Float64Array, at: number): void {
  // Vectors and their x are what is tweened most, and this much is small enough to be inlined.
  if (places === Places.Xyz) {
    const y = values[at + 1];
    const z = values[at + 2];
    target.x = values[at];
    target.y = y;
    target.z = z;
  } else if (places === Places.X) target.x = values[at];
  else storeEach(target, places, values, at);
}

function storeEach(target: Target, places: number, values: Float64Array, at: number): void {
  for (; places; places >>= Places.Bits) {
    const value = values[at++];
    // prettier-ignore
    switch (places & Places.Mask) {
      case 1: target.x = value; break;
      case 2: target.y = value; break;
      case 3: target.z = value; break;
      case 4: target.opacity = value; break;
      case 5: target[keys[4]] = value; break;
      case 6: target[keys[5]] = value; break;
      case 7: target[keys[6]] = value; break;
      case 8: target[keys[7]] = value; break;
      case 9: target[keys[8]] = value; break;
      case 10: target[keys[9]] = value; break;
      case 11: target[keys[10]] = value; break;
      case 12: target[keys[11]] = value; break;
      case 13: target[keys[12]] = value; break;
      case 14: target[keys[13]] = value; break;
      case 15: target[keys[14]] = value; break;
      case 16: target[keys[15]] = value; break;
      case 17: target[keys[16]] = value; break;
      case 18: target[keys[17]] = value; break;
      case 19: target[keys[18]] = value; break;
      case 20: target[keys[19]] = value; break;
      case 21: target[keys[20]] = value; break;
      case 22: target[keys[21]] = value; break;
      case 23: target[keys[22]] = value; break;
      case 24: target[keys[23]] = value; break;
    }
  }
}
