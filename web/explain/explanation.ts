// What `explain` returns, and its table.
import type { Playback } from '../timeline/playback/playback.js';

/** A pose, if the target has one, and each colour and value that is being played, by its path from the target. */
export interface ExplainedState {
  /** x, y and z, in the parent's space. */
  readonly position?: number[];
  /** The orientation, as x, y, z and w. */
  readonly quaternion?: number[];
  /** The factors on x, y and z. */
  readonly scale?: number[];
  /** Linear red, green and blue. */
  readonly color?: number[];
  readonly [path: string]: unknown;
}

/** What one play does to the target. */
export interface ExplainedLayer {
  /** None for plays that have ended and for changes from outside, until they are folded into `rest`. */
  readonly playback: Playback | undefined;
  /** Whether it rides on top of the other plays. */
  readonly overlay: boolean;
  /** Such as `'position'`, `'scale.y'`, `'orientation'`, `'color'` or `'material.opacity'`. */
  readonly channels: string[];
  /** The state once this layer and all before it have acted. */
  readonly after: ExplainedState;
}

/** What `explain` returns: how a target gets from its rest state to what is shown. */
export interface Explanation {
  /** What the first layer starts from. */
  readonly rest: ExplainedState;
  /** In the order in which they act. */
  readonly layers: ExplainedLayer[];
  /** The state after the last layer. */
  readonly shown: ExplainedState;
  /** A short table. */
  toString(): string;
}

function format(value: unknown): string {
  if (typeof value === 'number') return `${+value.toFixed(3)}`;
  if (Array.isArray(value) && typeof value[0] === 'number') return value.map(format).join(' ');
  // Any object may be `set`, and not all of those can be made text.
  return Object(value) === value ? `(${typeof value})` : String(value);
}

function titleOf({ playback, overlay }: ExplainedLayer): string {
  if (!playback) return '(ended or outside)';
  const weight = playback.weight < 1 && `weight ${format(playback.weight)}`;
  const notes = [playback.state, overlay && 'overlay', weight].filter(Boolean);
  return `${playback.name ?? 'unnamed'} (${notes.join(', ')})`;
}

/** A layer's row has only what that layer drives. */
export function tableOf({ rest, layers, shown }: Explanation): string {
  const drives = ({ channels }: ExplainedLayer, key: string) =>
    channels.some((name) =>
      [name, name.replace(/\.[xyz]$/, '')].includes(key === 'quaternion' ? 'orientation' : key),
    );
  const keys = Object.keys(shown).filter(
    (key) => !layers.length || layers.some((layer) => drives(layer, key)),
  );
  const rows = [
    ['', ...keys],
    ['rest', ...keys.map((key) => format(rest[key]))],
    ...layers.map((layer) => [
      titleOf(layer),
      ...keys.map((key) => (drives(layer, key) ? format(layer.after[key]) : '')),
    ]),
    ['shown', ...keys.map((key) => format(shown[key]))],
  ];
  const widths = rows[0].map((_, column) =>
    rows.reduce((most, row) => Math.max(most, row[column].length), 0),
  );
  return rows
    .map((row) =>
      row
        .map((text, column) => text.padEnd(widths[column]))
        .join('   ')
        .trimEnd(),
    )
    .join('\n');
}
