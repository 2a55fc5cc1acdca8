// A `set` may swap an object that later steps of its play reach through, such as a mesh's material. Those steps find
// their outputs when the play starts, so they must see the target as it will be by then.
import type { StepContext, StepFamily } from '../timeline/extend.js';
import type { Holder } from './access.js';

/** Paths may come from data, so the cache is bounded. Steps that miss it play as separate tracks. */
const MOST_FAMILIES = 100_000;

/** A way to read targets: as they are, or in a subclass, after some swaps. */
export class Lookup {
  private readonly families = new Map<string, StepFamily>();

  read(holder: object, key: string | number): unknown {
    return (holder as Holder)[key];
  }

  /** The family called `id` that finds its outputs in this way. */
  family(id: string, make: () => StepFamily): StepFamily {
    const { families } = this;
    const family = families.get(id) ?? make();
    if (families.size > MOST_FAMILIES) families.clear();
    families.set(id, family);
    return family;
  }
}

export const UNSWAPPED = /* @__PURE__ */ new Lookup();

/** By holder and key, the objects put there in turn, each with its place among all the swaps. */
type History = WeakMap<object, Map<string, { readonly place: number; readonly value: object }[]>>;

class SwappedLookup extends Lookup {
  /** It sees the swaps up to the one at `place`. */
  constructor(
    private readonly history: History,
    readonly place: number,
  ) {
    super();
  }

  override read(holder: object, key: string | number): unknown {
    const swaps = this.history.get(holder)?.get(`${key}`) ?? [];
    for (let index = swaps.length; index--;) if (swaps[index].place <= this.place) return swaps[index].value;
    return super.read(holder, key);
  }
}

/** The swaps of one motion, so far. */
export class Swaps {
  private readonly history: History = new WeakMap();
  private readonly latestByKey = new Map<string, SwappedLookup>();
  private count = 0;

  add(holders: readonly object[], key: string, value: object): void {
    const { history } = this;
    const place = this.count++;
    for (const holder of holders) {
      let byKey = history.get(holder);
      if (!byKey) history.set(holder, (byKey = new Map()));
      const swaps = byKey.get(key);
      if (swaps) swaps.push({ place, value });
      else byKey.set(key, [{ place, value }]);
    }
    this.latestByKey.set(key, new SwappedLookup(history, place));
  }

  /** It changes only with a swap at one of `keys`, so that other swaps do not split a family in two. */
  lookupFor(keys: readonly string[]): Lookup {
    let latest: SwappedLookup | undefined;
    for (const key of keys) {
      const lookup = this.latestByKey.get(key);
      if (lookup && (!latest || lookup.place > latest.place)) latest = lookup;
    }
    return latest ?? UNSWAPPED;
  }
}

export const SWAPS = 'swaps';

/** For a step that reaches its outputs through `keys`. */
export function lookupIn({ shared }: StepContext, keys: readonly string[]): Lookup {
  return (shared?.get(SWAPS) as Swaps | undefined)?.lookupFor(keys) ?? UNSWAPPED;
}
