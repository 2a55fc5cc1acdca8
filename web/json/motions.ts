// Steps and groups in a file: `type` is the builder's name, `value` its first argument, and the other keys its options.
import { keyframesType, takesKeys } from '../keyframes/keyframes.js';
import { type Argument, type StepType, type TimingOptions, stepMotion } from '../timeline/extend.js';
import { type GroupOptions, from, on, parallel, sequence } from '../timeline/motion/builders.js';
import { Motion } from '../timeline/motion/motion.js';
import { MotionNode } from '../timeline/motion/node.js';
import { NO_TIMING, type Timing } from '../timeline/motion/timing.js';
import { type Builder, type Parts, built } from './built.js';
import { type Codec, anyOf, defined, fields, list, literal, nameIn, nested, number } from './codec.js';
import { Forms } from './forms.js';
import { spreadKeys } from './spread.js';
import { stepTypes } from './step-types.js';

type TimingKeys = Record<keyof TimingOptions, Codec>;

function timingKeys(forms: Forms): TimingKeys {
  const endless: Codec = {
    ...literal('"Infinity"', { const: 'Infinity' }, (value) => value === 'Infinity' || value === Infinity),
    read: () => Infinity,
    write: () => 'Infinity',
  };
  return {
    duration: number(),
    delay: number(),
    at: defined('at', () => forms.of(['number', 'string'])),
    ease: forms.of('ease'),
    repeat: defined('repeat', () => anyOf([endless, number()], 'a number or "Infinity"')),
    repeatDelay: number(),
    yoyo: forms.of('boolean'),
    accumulate: forms.of('boolean'),
  };
}

function stepBuilder(stepType: StepType, type: string, forms: Forms, timing: TimingKeys): Builder {
  const keys: Record<string, Codec> = {};
  if (stepType.value) keys.value = forms.of(stepType.value[1].form);
  const kinds = (stepType.options ?? {}) as Record<string, Argument<unknown>>;
  for (const [key, { form }] of Object.entries(kinds)) keys[key] = forms.of(form);
  return {
    type,
    keys: { ...keys, ...(stepType.instant ? { delay: timing.delay, at: timing.at } : timing) },
    required: stepType.value ? ['value'] : [],
    valueName: stepType.value?.[0],
    build({ value, ...options }: Parts, cursor) {
      cursor.count('steps');
      return stepMotion(stepType, value, options);
    },
  };
}

/** Its first argument is called `keys`, and `step` says what they are keys of. */
function keyframesBuilder(inner: StepType, forms: Forms, timing: TimingKeys): Builder {
  const { keys, build } = stepBuilder(keyframesType(inner) as StepType, 'keyframes', forms, timing);
  const { value, ...options } = keys;
  return {
    type: 'keyframes',
    step: inner.name,
    keys: { keys: value, ...options },
    required: ['keys'],
    build: ({ keys, ...given }: Parts, cursor) => build({ value: keys, ...given } as never, cursor),
  };
}

function groupBuilders(motion: Codec, forms: Forms, timing: TimingKeys): Builder[] {
  const children = list(motion, 'an array of motions');
  const defaults = fields({ duration: timing.duration, ease: timing.ease });
  const group = (type: string, make: typeof sequence): Builder => ({
    type,
    keys: { ...timing, defaults, children },
    required: ['children'],
    build: ({ children, ...options }: GroupOptions & { children: Motion[] }) => make(children, options),
  });
  return [
    group('sequence', sequence),
    group('parallel', parallel),
    {
      type: 'from',
      keys: { ...timing, defaults, motion },
      required: ['motion'],
      build: ({ motion, ...options }: GroupOptions & { motion: Motion }) => from(motion, options),
    },
    {
      type: 'on',
      keys: { target: nameIn('targets'), ...spreadKeys(forms), ...timing, motion },
      required: ['target', 'motion'],
      build: ({ target, motion, ...options }: { target: object; motion: Motion }) =>
        on(target, motion, options),
    },
  ];
}

/** The timing options that differ from their defaults. */
function timingParts(timing: Timing): Parts {
  const parts: Parts = {};
  for (const key of Object.keys(NO_TIMING) as (keyof Timing)[])
    if (timing[key] !== NO_TIMING[key]) parts[key] = timing[key];
  return parts;
}

function describe({ name, timing, step, group }: MotionNode, types: Map<StepType, string>) {
  const parts = timingParts(timing);
  const inner =
    name === 'keyframes' &&
    [...types.keys()].find((type) => takesKeys(type) && keyframesType(type) === step?.type);
  if (inner) return { ...parts, ...step?.options, type: name, step: inner.name, keys: step?.value };
  if (step) return { ...parts, ...step.options, type: types.get(step.type) ?? name, value: step.value };
  const { children = [], defaults, target, spread } = group ?? {};
  // Each type writes only the keys that it has.
  return { ...parts, ...spread, type: name, children, motion: children[0], defaults, target };
}

/** It reads a `Motion`, and writes one or its node. */
export function motionCodec(): Codec {
  const motion: Codec = defined('motion', () => {
    const forms = new Forms(motion);
    const timing = timingKeys(forms);
    const types = stepTypes();
    const builders = [
      ...groupBuilders(motion, forms, timing),
      ...[...types].map(([stepType, type]) => stepBuilder(stepType, type, forms, timing)),
      ...[...types.keys()].filter(takesKeys).map((inner) => keyframesBuilder(inner, forms, timing)),
    ];
    const codec = built('a motion such as { "type": "wait", "value": 100 }', builders, (value) =>
      describe(value instanceof Motion ? value.node() : (value as MotionNode), types),
    );
    return nested('motions', {
      ...codec,
      read(json, cursor) {
        cursor.count('steps and groups');
        return codec.read(json, cursor);
      },
      writes: (value) => value instanceof MotionNode || value instanceof Motion,
    });
  });
  return motion;
}
