// Finds a sheet's frames by name, by name prefix and by split layer. What is found is shared by all groups.
import { show } from '../runtime/checks.js';
import { indexByName } from './sheet/draft.js';
import type { Sheet, SheetClip } from './sheet/types.js';

/** In a clip's frames: an empty cel. */
export const NO_PICTURE = -1;

/** A layer's clips. */
export interface ClipSource {
  readonly names: readonly string[];
  find(name: string): SheetClip | undefined;
}

/** `find`, run once for each key. */
function remembered<K, V>(find: (key: K) => V): (key: K) => V {
  const found = new Map<K, V>();
  return (key) => {
    if (!found.has(key)) found.set(key, find(key));
    return found.get(key) as V;
  };
}

const MOST_NAMES_LISTED = 100;

export function unknownName(
  where: string,
  kind: string,
  name: unknown,
  known: readonly string[],
): RangeError {
  const listed = known.slice(0, MOST_NAMES_LISTED).map(show);
  if (known.length > MOST_NAMES_LISTED) listed.push('…');
  return new RangeError(
    `${where}: unknown ${kind} ${show(name)}; the ${kind}s are ${listed.join(', ') || 'none'}`,
  );
}

/** A frame's name, or one of its aliases. */
interface FrameName {
  readonly name: string;
  readonly frame: number;
  /** Its place among all the names, in file order. */
  readonly order: number;
}

const PLACEHOLDER = '{clip}';

function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

/** Padded numbers sort as text. */
const numericKey = (name: string) => name.replace(/\d+/g, (digits) => digits.padStart(16, '0'));

/**
 * Matches the names that go on after `prefix` with a number, or just an extension, so that `hit_` leaves out
 * `hit_hard_1`. Its first group is what `{clip}` stood for.
 */
function matcherOf(prefix: string): RegExp {
  const [first, ...rest] = prefix
    .split(PLACEHOLDER)
    .map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  const start = rest.length ? `${first}(?<clip>.{1,99}?)${rest.join('\\k<clip>')}` : first;
  return RegExp(`^${start}(?:\\P{L}*\\d|(?:\\.\\w+)?$)`, 'u');
}

export class Catalogue {
  /** Each name's and alias's index in the sheet's frames. */
  readonly indexes: Map<unknown, number>;
  readonly ownClips: ClipSource;
  /** The clips whose frames' names start with a pattern. One without `{clip}` shows the same frames in every clip. */
  readonly patternClips = remembered((pattern: string) => this.findPatternClips(pattern));
  /** The sheet's own clips, as each of its split layers shows them. */
  readonly splitLayers = new Map<unknown, ClipSource>();
  private sortedNames?: FrameName[];

  constructor(private readonly sheet: Sheet) {
    const { frames, clips, layers } = sheet;
    this.indexes = indexByName(frames);
    this.ownClips = {
      names: Object.keys(clips),
      // Before any clip has played, a sheet without clips shows its first picture.
      find: (name) => clips[name] ?? (name ? undefined : { frames: [0] }),
    };
    const celsByLayer = new Map<unknown, Map<unknown, number>>(layers.map((layer) => [layer, new Map()]));
    frames.forEach(({ layer, cel }, index) => celsByLayer.get(layer)?.set(cel, index));
    for (const [layer, cels] of celsByLayer) {
      const find = (name: string) => {
        const clip = this.ownClips.find(name);
        return (
          clip && { ...clip, frames: clip.frames.map((index) => cels.get(frames[index].cel) ?? NO_PICTURE) }
        );
      };
      this.splitLayers.set(layer, { names: this.ownClips.names, find: remembered(find) });
    }
  }

  private findPatternClips(pattern: string): ClipSource {
    const find = (name: string) => {
      const found = this.withPrefix(pattern.split(PLACEHOLDER).join(name));
      const keyed = found.map(({ name, frame }) => ({ key: numericKey(name), frame }));
      keyed.sort((a, b) => compareText(a.key, b.key));
      return keyed.length ? { frames: keyed.map(({ frame }) => frame) } : undefined;
    };
    return { names: [...new Set(this.withPrefix(pattern).map(({ clip }) => clip))], find: remembered(find) };
  }

  /** The names that match, in file order, each with what `{clip}` stood for. */
  private withPrefix(prefix: string): (FrameName & { clip: string })[] {
    const matcher = matcherOf(prefix);
    const found = this.startingWith(prefix.split(PLACEHOLDER)[0]).flatMap((frameName) => {
      const match = matcher.exec(frameName.name);
      return match ? [{ ...frameName, clip: match[1] ?? '' }] : [];
    });
    return found.sort((a, b) => a.order - b.order);
  }

  private startingWith(start: string): FrameName[] {
    const names = (this.sortedNames ??= this.sheet.frames
      .flatMap(({ name, aliases = [] }, frame) => [name, ...aliases].map((name) => ({ name, frame })))
      .map(({ name, frame }, order) => ({ name, frame, order }))
      .sort((a, b) => compareText(a.name, b.name)));
    let first = 0;
    for (let high = names.length; first < high;) {
      const middle = (first + high) >> 1;
      if (names[middle].name < start) first = middle + 1;
      else high = middle;
    }
    let end = first;
    while (end < names.length && names[end].name.startsWith(start)) end++;
    return names.slice(first, end);
  }
}

const catalogues = /* @__PURE__ */ new WeakMap<Sheet, Catalogue>();

export function catalogueOf(sheet: Sheet): Catalogue {
  const catalogue = catalogues.get(sheet) ?? new Catalogue(sheet);
  catalogues.set(sheet, catalogue);
  return catalogue;
}
