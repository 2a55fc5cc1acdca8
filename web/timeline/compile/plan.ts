// The second half of compiling: steps are lowered to operations, and those are sorted into one program for each target,
// family and tier. The result, a plan, is kept with the motion for its next play.
import { Direction } from '../generated.js';
import { hasMembers } from '../instances/members.js';
import { Holds, type MotionNode } from '../motion/node.js';
import type { Family, Marker, Operation, Step } from '../motion/step.js';
import { NO_TIMING } from '../motion/timing.js';
import { Labels } from './labels.js';
import { Program } from './program.js';
import { PLAY_START, Schedule, type ScheduledStep, type Span } from './schedule.js';
import type { TargetScope } from './target-scope.js';
import { lowerInTimeOrder } from './time-order.js';

/** What becomes one track of a play. */
export interface Part {
  readonly program: Program;
  readonly family: Family;
  /** None for the play's own target, so that a plan can be kept without keeping that alive. */
  readonly scope: TargetScope | undefined;
  /** It lies under an endless node that is an overlay. */
  readonly endlessOverlay: boolean;
}

/** A marker as the core counts it; see cpp/timing/crossings.hpp. */
export interface MarkerOperation extends Operation {
  readonly marker: Marker;
  /** It lies inside an endless repeat. */
  readonly endless: boolean;
}

/** The programs that later steps on one target may join without changing the order in which steps act. */
interface OpenPrograms {
  readonly scope: TargetScope;
  readonly base: Map<Family, Program>;
  overlays: Map<Family, Program> | undefined;
}

function outermost(span: Span): Span {
  return span.parent ? outermost(span.parent) : span;
}

export class Plan {
  readonly parts: Part[] = [];
  markers: Program<MarkerOperation> | undefined = undefined;
  readonly labels: Labels | undefined = undefined;
  /** The spans that repeat, and lie in no other that does. */
  repeating: Span[] | undefined = undefined;
  /** The end of the whole motion, and of the steps on the play's own target, both before the play's own stagger. */
  readonly end: number;
  ownEnd = 0;
  /** What became of the steps that depend on their target, among steps of these families. */
  private lowered: Map<Step, readonly Operation[]> | undefined = undefined;
  private readonly families: Family[];

  /** Without `infersOverlays`, endless steps stay in order among the others. */
  constructor(
    root: MotionNode,
    ownScope: TargetScope,
    readonly infersOverlays: boolean,
  ) {
    const { steps, end } = new Schedule(root, ownScope);
    const hasScopes = (root.holds & Holds.On) !== 0;
    const openByTarget = hasScopes ? new Map<unknown, OpenPrograms>() : undefined;
    let open: OpenPrograms | undefined;
    const assigns = steps.length > 1 && steps.some(({ step }) => step.type.assigns);
    for (const scheduled of assigns ? lowerInTimeOrder(steps) : steps) {
      const { step, span, scope, operations = step.type.lower(step, scope, span.duration) } = scheduled;
      const top = outermost(span);
      if (scope === ownScope) this.ownEnd = Math.max(this.ownEnd, top.start + top.total);
      this.noteRepeat(span);
      if (step.type.readsTarget && !hasScopes) (this.lowered ??= new Map()).set(step, operations);
      for (const operation of operations) {
        if (operation.markers) this.addMarkers(operation.markers, span, top.total === Infinity);
        if (!operation.family) continue;
        if (open?.scope !== scope) open = reopen(scope, openByTarget);
        const { family } = operation;
        const program = this.programFor(family, scheduled, open, scope === ownScope);
        const other = program === open.base.get(family) ? open.overlays : open.base;
        program.add(span, operation, other?.get(family)?.changes);
      }
    }
    this.end = hasScopes ? end : 0;
    if (!hasScopes) this.ownEnd = end;
    this.families = ownScope.families;
    if (!(root.holds & Holds.Label)) return;
    const labels = steps.filter(({ step }) => step.type.labels);
    this.labels = new Labels(labels.map(({ step, span }) => ({ name: step.value as string, span })));
  }

  /** Whether the motion would compile to the same on this target. Throws if it cannot play there. */
  suits(scope: TargetScope): boolean {
    if (!this.lowered) return true;
    const context = { target: scope.target, families: this.families };
    for (const [step, operations] of this.lowered) {
      scope.select(step.type.family as Family, step.type.name);
      if (!sameLists(step.type.lower(step, context), operations, sameOperation)) return false;
    }
    return true;
  }

  private noteRepeat(step: Span): void {
    let found;
    for (let span: Span | undefined = step; span; span = span.parent) if (span.timing.repeat) found = span;
    // The steps of one group come in a row.
    if (found && found !== this.repeating?.at(-1)) (this.repeating ??= []).push(found);
  }

  private programFor(family: Family, step: ScheduledStep, open: OpenPrograms, own: boolean): Program {
    const top = outermost(step.span);
    const endlessOverlay =
      this.infersOverlays && top.total === Infinity && !(top.holds & Holds.Grounded) && !family.ordered;
    const programs = endlessOverlay ? (open.overlays ??= new Map<Family, Program>()) : open.base;
    let program = programs.get(family);
    if (!program) {
      programs.set(family, (program = new Program(step.origin)));
      this.parts.push({ program, family, scope: own ? undefined : step.scope, endlessOverlay });
    }
    return program;
  }

  /** Each is a node of no length inside its step, which thus becomes a group. */
  private addMarkers(markers: readonly Marker[], parent: Span, endless: boolean): void {
    for (const marker of markers) {
      const start = marker.time;
      const span = {
        parent,
        start,
        timing: NO_TIMING,
        curve: undefined,
        holds: 0,
        inverted: false,
        duration: 0,
        natural: 0,
        total: 0,
      };
      const changes = marker.direction ?? Direction.Forward | Direction.Backward;
      this.markers ??= new Program(PLAY_START);
      this.markers.add(span, { name: 'marker', params: [], changes, marker, endless });
    }
  }
}

/** Goes on with the last programs on the scope's target, unless it is spread otherwise or another has come between. */
function reopen(scope: TargetScope, openByTarget: Map<unknown, OpenPrograms> | undefined): OpenPrograms {
  if (!openByTarget) return { scope, base: new Map(), overlays: undefined };
  const { target } = scope;
  // An array may share its objects with other targets.
  const keys = hasMembers(target) ? [target, ...target] : [target];
  const last = openByTarget.get(target);
  const goesOn =
    last &&
    (last.scope === scope || (last.scope.uniform && scope.uniform)) &&
    keys.every((key) => openByTarget.get(key) === last);
  const open = goesOn ? { ...last, scope } : { scope, base: new Map(), overlays: undefined };
  for (const key of keys) openByTarget.set(key, open);
  return open;
}

export function sameLists<T>(a: ArrayLike<T>, b: ArrayLike<T>, same: (a: T, b: T) => boolean): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (!same(a[index], b[index])) return false;
  return true;
}

function sameOperation(a: Operation, b: Operation): boolean {
  return (
    a.family === b.family &&
    a.kernel === b.kernel &&
    a.markers === b.markers &&
    a.duration === b.duration &&
    a.repeat === b.repeat &&
    sameLists(a.params, b.params, Object.is)
  );
}

/** Compiles a motion for the play's own scope, or reuses the plan from an earlier play. */
export function planFor(root: MotionNode, ownScope: TargetScope, infersOverlays: boolean): Plan {
  const kept = root.compiled as Plan | undefined;
  if (kept?.infersOverlays === infersOverlays && kept.suits(ownScope)) return kept;
  const plan = new Plan(root, ownScope, infersOverlays);
  // The targets of `on` are read afresh at each play.
  if (!(root.holds & Holds.On)) root.compiled = plan;
  return plan;
}
