// The second half of compiling: a schedule is split into one program for each target, family and tier.
import type { TargetScope } from './target-scope.js';
import { hasMembers } from '../output/drivers.js';
import type { MarkerStep } from '../playback/markers.js';
import { Holds, type Motion } from '../motion/motion.js';
import { type Entry, Program } from './program.js';
import { type Scheduled, type ScheduledStep, schedule } from './schedule.js';
import type { StepFamily, Step } from '../motion/step.js';

export interface Part {
  readonly program: Program;
  readonly family: StepFamily;
  /** None for the play's own target, so that a plan can be kept without keeping that alive. */
  readonly scope?: TargetScope;
  /** It lies under an endless node that is an overlay. */
  readonly endlessOverlay: boolean;
}

export interface Plan {
  parts: readonly Part[];
  markers?: Program<MarkerStep>;
  /** The end of the steps under an `on`, and of those on the play's own target before its stagger. */
  end: number;
  ownEnd: number;
  /** What each step that depends on its target became, among steps of `families`. */
  readonly resolved: Map<Step, readonly Step[]>;
  readonly families?: ReadonlySet<StepFamily>;
}

/** Steps on one target that may share programs without changing the order in which steps act. */
interface Run {
  readonly scope: TargetScope;
  /** The steps of each family: those beneath the overlays, and those that are endless overlays. */
  readonly tiers: readonly Map<StepFamily, Entry[]>[];
}

/** Goes on with the last run on the scope's target, unless it is spread otherwise or another has come between. */
function nextRun(runs: Map<unknown, Run>, scope: TargetScope, singleScope: boolean): Run {
  const { target } = scope;
  // An array may share its objects with other targets.
  const keys = !singleScope && hasMembers(target) ? [target, ...target] : [target];
  const last = runs.get(target);
  const goesOn =
    last &&
    (last.scope === scope || (last.scope.plain && scope.plain)) &&
    keys.every((key) => runs.get(key) === last);
  const run: Run = { scope, tiers: goesOn ? last.tiers : [new Map(), new Map()] };
  for (const key of keys) runs.set(key, run);
  return run;
}

const plans = /* @__PURE__ */ new WeakMap<Motion, Plan>();

const outermost = (node: Scheduled): Scheduled => (node.group ? outermost(node.group) : node);

function compile(motion: Motion, ownScope: TargetScope): Plan {
  const scheduled: ScheduledStep[] = [];
  const end = schedule(motion, ownScope, scheduled);
  const singleScope = !(motion.holds & Holds.Scope);
  const plan: Plan = {
    parts: [],
    end: singleScope ? 0 : end,
    ownEnd: singleScope ? end : 0,
    resolved: new Map(),
    families: scheduled[0]?.families,
  };
  const runs = new Map<unknown, Run>();
  let run: Run | undefined;
  const partMakers: (() => Part)[] = [];
  const markerEntries: Entry<MarkerStep>[] = [];
  for (const {
    step: given,
    node,
    scope,
    families,
    steps = given.resolve?.(scope.target, families),
  } of scheduled) {
    const top = outermost(node);
    const endless = top.total === Infinity;
    if (scope === ownScope) plan.ownEnd = Math.max(plan.ownEnd, top.start + top.total);
    if (steps) plan.resolved.set(given, steps);
    for (const step of steps ?? [given]) {
      const { family, markers = [] } = step;
      for (const { time: start, direction: changes = 3, fire } of markers)
        markerEntries.push([
          { group: node, start },
          { name: '', params: [0, 0, 0], changes, fire, endless },
        ]);
      if (!family) continue;
      const endlessOverlay = endless && !(top.motion.holds & Holds.Grounded) && !family.ordered;
      if (run?.scope !== scope) run = nextRun(runs, scope, singleScope);
      const tier = run.tiers[+endlessOverlay];
      if (tier.get(family)?.push([node, step])) continue;
      const entries: Entry[] = [[node, step]];
      tier.set(family, entries);
      partMakers.push(() => ({
        program: new Program(entries, scope),
        family,
        scope: scope === ownScope ? undefined : scope,
        endlessOverlay,
      }));
    }
  }
  plan.parts = partMakers.map((make) => make());
  if (markerEntries.length) plan.markers = new Program(markerEntries, ownScope);
  if (singleScope) plans.set(motion, plan);
  return plan;
}

function stillFits({ resolved, families }: Plan, scope: TargetScope): boolean {
  for (const [step, steps] of resolved) {
    scope.select(step.family!, step.name);
    if (step.resolve?.(scope.target, families!) !== steps) return false;
  }
  return true;
}

/** Compiles a motion for the play's own `scope`, or reuses the plan from an earlier play. */
export function planFor(motion: Motion, scope: TargetScope): Plan {
  const kept = plans.get(motion);
  return kept && stillFits(kept, scope) ? kept : compile(motion, scope);
}
