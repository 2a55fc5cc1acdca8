// A plan is kept from play to play, but two things about its programs are known only once a play has chosen its
// instances and read their amounts: which axes those name, and which channels its earlier programs drive there.
import { hasMembers } from '../instances/members.js';
import type { Selection } from '../instances/selection.js';
import type { Family } from '../motion/step.js';
import type { Part } from './plan.js';
import type { Program } from './program.js';

/** Where a part is played. */
interface Place {
  readonly target: object;
  readonly members: readonly object[];
  readonly selection: Selection;
}

/** The channels of one object that have been driven so far: on any of its instances, on all, and on each. */
class Driven {
  private any = 0;
  private all = 0;
  private readonly each = new Map<number, number>();

  /** `only` are some instances, or none for all. */
  on(only: readonly number[] | undefined): number {
    return only?.reduce((channels, index) => channels | (this.each.get(index) ?? 0), this.all) ?? this.any;
  }

  add(only: readonly number[] | undefined, channels: number): void {
    this.any |= channels;
    if (!only) this.all |= channels;
    else for (const index of only) this.each.set(index, channels | (this.each.get(index) ?? 0));
  }
}

const mayHold = ({ program }: Part) => program.holds !== 0;

/** The program to play for each part. */
export function fitPrograms(parts: readonly Part[], places: readonly Place[]): Program[] {
  if (parts.length === 1 || !parts.some(mayHold)) return parts.map(({ program }) => program.fitted(0));
  const byFamily = new Map<Family, Map<object, Driven>>();
  return parts.map(({ program, family, endlessOverlay }, index) => {
    // Its steps are mingled with those of the part beside it, which the plan has allowed for.
    if (endlessOverlay) return program.fitted(0);
    const { target, members, selection } = places[index];
    const only = hasMembers(target) ? undefined : selection.only;
    const byMember = byFamily.get(family) ?? new Map<object, Driven>();
    byFamily.set(family, byMember);
    for (const member of members) if (!byMember.has(member)) byMember.set(member, new Driven());
    const records = members.map((member) => byMember.get(member) as Driven);
    const fitted = program.fitted(records.reduce((channels, record) => channels | record.on(only), 0));
    for (const record of records) record.add(only, fitted.changes);
    return fitted;
  });
}
