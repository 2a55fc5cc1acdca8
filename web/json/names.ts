// The names by which a file refers to what it cannot hold, and errors for names that are not known.
import { isList, isObject, show, wrongType } from '../runtime/checks.js';
import { innerTarget } from '../timeline/extend.js';

const MOST_LISTED = 60;

/** Whether the words differ only in case, or by one letter added, dropped or changed, or two swapped. */
function isNear(typed: string, known: string): boolean {
  const [a, b] = [typed.toLowerCase(), known.toLowerCase()];
  let start = 0;
  while (start < a.length && a[start] === b[start]) start++;
  const agree = (skipA: number, skipB: number) => a.slice(start + skipA) === b.slice(start + skipB);
  const swapped = a[start] === b[start + 1] && a[start + 1] === b[start] && agree(2, 2);
  return swapped || agree(1, 0) || agree(0, 1) || agree(1, 1);
}

/** `kind` is a noun, such as "key". */
export function unknownName(kind: string, name: string, known: readonly string[], remedy = ''): TypeError {
  const nearest = name.length > 2 && known.find((each) => isNear(name, each) || each.endsWith(`.${name}`));
  const hint = nearest ? ` (did you mean ${show(nearest)}?)` : '';
  const listed = known.slice(0, MOST_LISTED).join(', ') + (known.length > MOST_LISTED ? ', …' : '');
  const choices = known.length ? `the ${kind}s are ${listed}` : `there are no ${kind}s`;
  return new TypeError(`unknown ${kind} ${show(name)}${hint}; ${choices}${remedy}`);
}

/** The caller's `targets` or `functions`. Only their own keys count, so no name reaches a prototype. */
export class Names {
  private readonly byName: Map<string, object>;
  private readonly byValue = new Map<unknown, string>();

  constructor(
    private readonly kind: 'target' | 'function',
    given: unknown = {},
    caller: string,
  ) {
    const name = `${caller}: ${kind}s`;
    if (!isObject(given) || isList(given)) throw wrongType(name, `an object of ${kind}s by name`, given);
    const isMap = given[Symbol.toStringTag] === 'Map';
    this.byName = new Map(
      isMap ? (given as unknown as Map<string, object>) : Object.entries(given as object),
    );
    for (const [key, value] of this.byName) {
      // A motion keeps what a public object stands for, and not the object.
      for (const each of isObject(value) ? [value, innerTarget(value)] : [value])
        if (!this.byValue.has(each)) this.byValue.set(each, key);
    }
  }

  find(name: string): object {
    const { kind, byName } = this;
    if (!byName.has(name))
      throw unknownName(kind, name, [...byName.keys()], `; add it to the option ${kind}s`);
    const value = byName.get(name);
    if (kind === 'target' ? isObject(value) : typeof value === 'function') return value as object;
    throw wrongType(`${kind}s[${show(name)}]`, kind === 'target' ? 'an object' : 'a function', value);
  }

  has(value: unknown): boolean {
    return this.byValue.has(value);
  }

  nameOf(value: unknown): string {
    const name = this.byValue.get(value);
    if (name !== undefined) return name;
    const { kind } = this;
    const what = kind === 'target' ? `the target, ${show(value)},` : 'the function';
    const isPoint = isObject(value) && (value.isVector2 || value.isVector3);
    const orElse = isPoint ? ', or for a fixed point pass an array of its numbers' : '';
    throw new TypeError(`${what} has no name; give it one in the option ${kind}s${orElse}`);
  }
}
