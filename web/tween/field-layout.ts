// Turns a tween's fields into the sections of its record, and the core's values back into properties.
import { parseColor } from '../runtime/colors.js';
import { formatColor } from './colors.js';
import { Field, Kind, type Loose, isRelative } from './fields.js';
import { Section, Tag } from './generated.js';
import { Places, keysOf, placeOf, store } from './stores.js';

/** Gives the value of a list, from the share that the core passes on in its place. */
export type ListReader = (list: number[], share: number) => unknown;

/** The places of `fields` in one number, or 0 unless they are a few plain numbers. */
function packPlaces(fields: Field[]): number {
  let packed = 0;
  let count = 0;
  for (const { kind, place } of fields) {
    if (kind === Kind.None) continue;
    if (kind !== Kind.Number || !place || count === Places.MostPacked) return 0;
    packed |= place << (Places.Bits * count++);
  }
  return packed;
}

export class FieldLayout {
  /** The record's body: the first `length` of these. */
  numbers: number[] = [];
  length = 0;
  /** How many values the core gives for them. */
  values = 0;
  private lastTag = -1;

  constructor(
    readonly root: Field,
    dynamic: boolean,
  ) {
    this.encode();
    // An array that has grown keeps room to spare, and its copy does not.
    this.numbers = this.numbers.slice();
    // The fields of a few plain numbers can be rebuilt from the places and the body, which saves a quarter of the memory.
    if (!dynamic && root.place && this.numbers[0] === Tag.PerNumber * (this.length - 1))
      root.fields = undefined;
  }

  /** The fields of the object itself. */
  fields(): Field[] {
    const { root, numbers } = this;
    return (
      root.fields ??
      keysOf(root.place).map((key, n) => new Field(key, numbers[2 * n + 1], numbers[2 * n + 2]))
    );
  }

  /** Writes the body, from the fields' goals as they are now. */
  encode(): void {
    this.length = this.values = 0;
    this.lastTag = -1;
    this.add(this.root);
  }

  private begin(section: Section): void {
    this.lastTag = this.length++;
    this.numbers[this.lastTag] = section;
  }

  private push(number: number): void {
    this.numbers[this.lastTag] += Tag.PerNumber;
    this.numbers[this.length++] = number;
  }

  private pushPair(section: Section, start: unknown, goal: number): void {
    if (this.lastTag < 0 || this.numbers[this.lastTag] % Tag.PerNumber !== section) this.begin(section);
    this.push(Number(start) || 0);
    this.push(goal);
    this.values++;
  }

  private add(field: Field): void {
    const { fields, key, kind: formerKind } = field;
    field.at = this.values;
    const kind = (field.kind = fields ? this.addNested(field.start, fields) : this.addValue(field));
    if (kind === Kind.Nested) {
      field.place = packPlaces(fields!);
    } else if (kind !== formerKind) {
      field.place = kind === Kind.Number && typeof key === 'string' ? placeOf(key) : 0;
    }
  }

  private addNested(object: Loose, fields: Field[]): Kind {
    if (object?.isQuaternion && fields.length === 4 && fields.every(({ goal }) => typeof goal === 'number')) {
      this.begin(Section.Turn);
      for (const { start, goal } of fields) this.pushPair(Section.Turn, start, goal);
      return Kind.Turn;
    }
    for (const field of fields) this.add(field);
    return Kind.Nested;
  }

  private addValue({ start, goal, list }: Field): Kind {
    if (typeof goal === 'number') {
      this.pushPair(Section.Numbers, start, goal);
      return Kind.Number;
    }
    if (list) {
      this.begin(Section.List);
      for (const value of list) this.push(Number(value));
      this.values++;
      return Kind.List;
    }
    if (typeof goal !== 'string') return Kind.None;
    const number = parseFloat(goal);
    if (!isNaN(number)) {
      this.pushPair(isRelative(goal) ? Section.Relative : Section.Numbers, start, number);
      return Kind.Number;
    }
    const from = parseColor(start);
    const to = parseColor(goal);
    if (!from || !to) return Kind.None;
    to.forEach((channel, index) => this.pushPair(Section.Numbers, from[index], channel));
    return Kind.Color;
  }
}

/** At either end a colour is the user's own text. */
function colorText({ start, goal }: Field, values: Float64Array, at: number): string {
  const isAt = (text: string) => parseColor(text)!.every((channel, index) => channel === values[at + index]);
  return [goal, start].find(isAt) ?? formatColor(values, at);
}

/** Writes a nested field, or a layout's root, into `target`. The tween's values start at `first`. */
export function write(
  target: Loose,
  parent: Field,
  values: Float64Array,
  first: number,
  readList?: ListReader,
): void {
  let at = first + parent.at;
  if (parent.place) return store(target, parent.place, values, at);
  if (parent.kind === Kind.Turn)
    return target.set(values[at], values[at + 1], values[at + 2], values[at + 3]);
  for (const field of parent.fields!) {
    const { key, kind } = field;
    at = first + field.at;
    if (field.fields) {
      if (field.fields.length) write(target[key], field, values, first, readList);
    } else if (field.place) store(target, field.place, values, at);
    else if (kind === Kind.Color) target[key] = colorText(field, values, at);
    else if (kind === Kind.List && readList) target[key] = readList(field.list!, values[at]);
    else if (kind !== Kind.None) target[key] = values[at];
  }
}
