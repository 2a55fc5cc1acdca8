// Objects with a `type`, each of which stands for a call of a builder: motions, curves and staggers.
import { wrongType } from '../runtime/checks.js';
import { type Codec, type Codecs, fields, isUntagged, words } from './codec.js';
import type { Cursor } from './cursor.js';
import { unknownName } from './names.js';

/** A builder's arguments, under their keys in a file. */
export type Parts = Record<string, unknown>;

export interface Builder {
  readonly type: string;
  readonly keys: Codecs;
  readonly required?: readonly string[];
  /** What the builder's own errors call the key `value`. */
  readonly valueName?: string;
  /** The parts have their forms, and the builder checks the rest. */
  build(parts: never, cursor: Cursor): unknown;
}

/** A builder's error starts with its name and then the argument's, which completes the path. */
function keyAtFault(error: unknown, builder: Builder, parts: Parts): string | undefined {
  const word = /^(?:[\w.]+: )?(\w+)/.exec((error as Error)?.message)?.[1] ?? '';
  if (word === builder.valueName) return 'value';
  return Object.hasOwn(parts, word) ? word : undefined;
}

/** `describe` takes a value apart, and gives nothing for one that none of the builders made. */
export function built(
  wanted: string,
  builders: readonly Builder[],
  describe: (value: unknown) => ({ type: string } & Parts) | undefined,
): Codec {
  const types = builders.map(({ type }) => type);
  const forms = new Map(
    builders.map((builder) => {
      const { type, keys, required = [] } = builder;
      return [type, { builder, form: fields({ type: words([type]), ...keys }, ['type', ...required]) }];
    }),
  );

  function find(type: unknown, cursor: Cursor) {
    const found = forms.get(type as string);
    if (found) return found;
    cursor.keys.push('type');
    if (typeof type === 'string') throw unknownName('type', type, types);
    throw wrongType('it', `a builder’s name, such as "${types[0]}"`, type);
  }

  return {
    wanted,
    reads: isUntagged,
    read(json, cursor) {
      const { builder, form } = find((json as Parts).type, cursor);
      const parts = form.read(json, cursor) as Parts;
      delete parts.type;
      try {
        return builder.build(parts as never, cursor);
      } catch (error) {
        const key = keyAtFault(error, builder, parts);
        if (key) cursor.keys.push(key);
        throw error;
      }
    },
    writes: (value) => !!describe(value),
    write(value, cursor) {
      const parts = describe(value) as Parts;
      return find(parts.type, cursor).form.write(parts, cursor);
    },
    // With `if`, an editor offers the keys of the type that was written, and reports only its faults.
    schema: (definitions) => ({
      type: 'object',
      required: ['type'],
      properties: { type: { enum: types } },
      allOf: [...forms].map(([type, { form }]) => ({
        if: { required: ['type'], properties: { type: { const: type } } },
        then: form.schema(definitions),
      })),
    }),
  };
}
