// Places a group's children in its time.
import { outOfRange, show } from '../../runtime/checks.js';
import type { Timing } from './timing.js';

interface Child {
  readonly name: string;
  readonly timing: Timing;
  readonly endless: boolean;
  readonly label: string | undefined;
}

/** Milliseconds, unless they follow from a length that is not known yet. */
type Time = number | undefined;

/** Forgives a negative delay that undoes a sum of fractions. */
const START_SLACK = 1e-9;

const MOST_NAMES_LISTED = 20;

export function unknownLabel(
  where: string,
  name: unknown,
  known: Iterable<string>,
  scope: string,
): RangeError {
  const names = [...known];
  const listed = names.slice(0, MOST_NAMES_LISTED).map(show).join(', ');
  const choices = names.length
    ? `there are ${listed}${names.length > MOST_NAMES_LISTED ? ', …' : ''}`
    : 'there are none';
  return new RangeError(`${where}: no label ${scope} is called ${show(name)}; ${choices}`);
}

/** The start of a child whose delay counts from `origin`. */
function startOf(groupName: string, { name, timing }: Child, origin: number): number {
  const start = origin + timing.delay;
  if (start === Infinity)
    throw new RangeError(`${groupName}: ${name} can never start after an endless child`);
  if (start >= -START_SLACK) return Math.max(start, 0);
  throw outOfRange(
    `${groupName}: the start of ${name}`,
    'no earlier than its group’s (check its delay)',
    start,
  );
}

/** Returns the children's latest end. `place` is told each one's start, and returns its total length. */
export function layOut<Node extends Child>(
  name: string,
  { children, sequential }: { readonly children: readonly Node[]; readonly sequential?: boolean },
  place: (child: Node, start: number) => Time,
): Time {
  let labels: Map<string, Time> | undefined;
  let previousStart: Time = 0;
  /** Where a child without `at` counts from. */
  let next: Time = 0;
  let latest: Time = 0;
  for (const child of children) {
    const { at } = child.timing;
    let origin: Time;
    if (typeof at !== 'string') origin = at ?? next;
    else if (at === '<') origin = previousStart;
    else if (labels?.has(at)) origin = labels.get(at);
    else
      throw unknownLabel(`${name}: at of ${child.name}`, at, labels?.keys() ?? [], 'earlier in this group');

    const start: Time = origin === undefined ? undefined : startOf(name, child, origin);
    const total: Time = start === undefined ? undefined : place(child, start);
    const known: Time = start === undefined || total === undefined ? undefined : start + total;
    const end: Time = child.endless ? Infinity : known;
    if (latest === Infinity || end === Infinity) latest = Infinity;
    else latest = latest === undefined || end === undefined ? undefined : Math.max(latest, end);
    if (sequential) next = at === undefined ? end : latest;
    previousStart = start;
    const { label } = child;
    if (label !== undefined && !labels?.has(label)) (labels ??= new Map()).set(label, start);
  }
  return latest;
}
