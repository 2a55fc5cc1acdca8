// Objects with a `type`, each of which stands for a call of a builder: motions, curves and staggers.
import { wrongType } from '../runtime/checks.js';
import { type Codec, type Codecs, fields, isUntagged, words } from './codec.js';
import type { Cursor } from './cursor.js';
import { unknownName } from './names.js';

/** A builder's arguments, under their keys in a file. */
export type Parts = Record<string, unknown>;

export interface Builder {
  readonly type: string;
  /** Builders that share a type are told apart by this, which a file gives as the key `step`. */
  readonly step?: string;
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

/** The schema of an object that has these words at these keys. */
function having(tags: Record<string, string>): object {
  const entries = Object.entries(tags).map(([key, word]) => [key, { const: word }]);
  return { required: Object.keys(tags), properties: Object.fromEntries(entries) };
}

/** `describe` takes a value apart, and gives nothing for one that none of the builders made. */
export function built(
  wanted: string,
  builders: readonly Builder[],
  describe: (value: unknown) => ({ type: string } & Parts) | undefined,
): Codec {
  const types = [...new Set(builders.map(({ type }) => type))];
  const forms = builders.map((builder) => {
    const { type, step, keys, required = [] } = builder;
    const tags: Record<string, string> = step ? { type, step } : { type };
    const tagCodecs = Object.fromEntries(Object.entries(tags).map(([key, word]) => [key, words([word])]));
    return { builder, tags, form: fields({ ...tagCodecs, ...keys }, [...Object.keys(tags), ...required]) };
  });
  const byType = new Map(types.map((type) => [type, forms.filter(({ builder }) => builder.type === type)]));
  const stepsOf = (type: string) => byType.get(type)?.flatMap(({ builder }) => builder.step ?? []) ?? [];

  function find(parts: Parts, cursor: Cursor) {
    const choices = byType.get(parts.type as string);
    const found = choices?.find(({ builder: { step } }) => !step || step === parts.step);
    if (found) return found;
    const [key, known] = choices ? ['step', stepsOf(parts.type as string)] : ['type', types];
    const given = parts[key];
    cursor.keys.push(key);
    if (typeof given === 'string') throw unknownName(key, given, known);
    throw wrongType('it', `a builder’s name, such as "${known[0]}"`, given);
  }

  return {
    wanted,
    reads: isUntagged,
    read(json, cursor) {
      const { builder, form } = find(json as Parts, cursor);
      const parts = form.read(json, cursor) as Parts;
      delete parts.type;
      if (builder.step) delete parts.step;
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
      return find(parts, cursor).form.write(parts, cursor);
    },
    // With `if`, an editor offers the keys of the type that was written, and reports only its faults.
    schema: (definitions) => ({
      type: 'object',
      required: ['type'],
      properties: { type: { enum: types } },
      allOf: [
        ...forms.map(({ tags, form }) => ({ if: having(tags), then: form.schema(definitions) })),
        ...types
          .filter((type) => stepsOf(type).length)
          .map((type) => ({
            if: having({ type }),
            then: { required: ['step'], properties: { step: { enum: stepsOf(type) } } },
          })),
      ],
    }),
  };
}
