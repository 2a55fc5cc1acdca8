// What each `Form` of web/timeline/motion/arguments.ts is in a file. Files are kept for ever, so a form may come to
// accept more, but never less, and never something else.
import { isObject } from '../runtime/checks.js';
import type { Form } from '../timeline/extend.js';
import type { Center } from '../warps/arguments.js';
import {
  type Codec,
  anyOf,
  defined,
  fields,
  isPlain,
  list,
  literal,
  nameIn,
  number,
  record,
  tagged,
  typedArray,
  words,
} from './codec.js';
import { easeCodec } from './eases.js';
import { goalsCodec, isFloatArray } from './goals.js';

type Word = Extract<Form, string>;

const EULER_ORDERS = ['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX'];
const PER_INSTANCE = 'or for each instance { "$function": name } or { "$float32": […] }';

const ofType = (type: string, wanted: string) => literal(wanted, { type }, (value) => typeof value === type);

/** An object with a number for each letter. */
function components(letters: string, required = letters, more = {}): Codec {
  return fields({ ...Object.fromEntries([...letters].map((key) => [key, number()])), ...more }, [
    ...required,
  ]);
}

function numbersOr(object: Codec, least: number, most = least): Codec {
  const count = least === most ? least : `${least} or ${most}`;
  return anyOf([list(number(), `an array of ${count} numbers`, least, most), object]);
}

/** The codecs of the forms. Motions are made of forms and may be an argument too, so their codec is passed in. */
export class Forms {
  private readonly made = new Map<Word, Codec>();
  private readonly typedArray = defined('typedArray', typedArray);

  constructor(private readonly motion: Codec) {}

  of(form: Form): Codec {
    if (typeof form === 'string') return this.ofWord(form);
    if ('words' in form) return words(form.words);
    if ('list' in form) return list(this.of(form.list));
    if ('amount' in form) {
      const one = this.of(form.amount);
      const codec = anyOf([this.typedArray, this.of('function'), one], `${one.wanted}, ${PER_INSTANCE}`);
      return typeof form.amount === 'string' ? defined(`${form.amount}Amount`, () => codec) : codec;
    }
    if ('record' in form) {
      const item = this.of(form.record);
      return form.keys ? fields(Object.fromEntries(form.keys.map((key) => [key, item]))) : record(item);
    }
    const choices = form.map((each) => this.of(each));
    return anyOf(form.includes('target') ? [this.namedTarget(), ...choices] : choices, anyOf(choices).wanted);
  }

  /** It comes before other choices, since a target may look like one of them, such as a point. */
  private namedTarget(): Codec {
    return { ...this.of('target'), writes: (value, { targets }) => isObject(value) && targets.has(value) };
  }

  private ofWord(word: Word): Codec {
    if (word === 'number') return number();
    if (word === 'boolean') return ofType('boolean', 'true or false');
    if (word === 'string') return ofType('string', 'text');
    if (word === 'motion') return this.motion;
    let codec = this.made.get(word);
    if (!codec) this.made.set(word, (codec = defined(word, () => this.make(word))));
    return codec;
  }

  private make(word: Exclude<Word, 'number' | 'boolean' | 'string' | 'motion'>): Codec {
    switch (word) {
      case 'numbers':
        return anyOf([this.typedArray, list(number())], 'an array of numbers');
      case 'vector':
        return numbersOr(components('xyz'), 3);
      case 'axes':
        return numbersOr(components('xyz', ''), 2, 3);
      case 'orientation':
        return numbersOr(components('xyzw', 'xyz', { order: words(EULER_ORDERS) }), 3, 4);
      case 'color':
        return anyOf([ofType('string', 'a CSS colour'), number(), numbersOr(components('rgb'), 3)]);
      case 'center':
        return this.center();
      case 'function':
        return tagged('$function', nameIn('functions'), 'name');
      case 'target':
        return tagged('$target', nameIn('targets'), 'name');
      case 'ease':
        return easeCodec(this.of('ease'), this.of('function'));
      case 'goals':
        return goalsCodec('goal', this.of({ amount: 'number' }), false);
      case 'values':
        return goalsCodec('value', this.assignable(), true);
    }
  }

  /** An unnamed `{ x, y }` is taken for a fixed point. An object of a class, such as a `Vector2`, needs a name. */
  private center(): Codec {
    const point = numbersOr(components('xy'), 2);
    const target = this.of('target');
    return {
      ...anyOf([point, target]),
      write(center, cursor) {
        const { x, y, live } = center as Center;
        const isLive = live && (cursor.targets.has(live) || !isPlain(live));
        return isLive ? target.write(live, cursor) : point.write(live ?? [x, y], cursor);
      },
    };
  }

  /** What `set` may give a property. */
  private assignable(): Codec {
    const nothing = literal('null', { type: 'null' }, (value) => value === null);
    const floats = { ...this.typedArray, writes: isFloatArray };
    const others = this.of(['number', 'string', 'boolean', 'function']);
    // Without a name, an array or a plain object is written out.
    const isOfClass = (value: unknown) => isObject(value) && !isPlain(value) && !Array.isArray(value);
    const target = { ...this.of('target'), writes: isOfClass };
    const wanted = 'a number, text, true, false, null, or a reference';
    return anyOf([others, nothing, this.namedTarget(), floats, target], wanted);
  }
}
