// Plays a motion on stand-ins, and finds the step at fault when it does what a clip cannot hold.
import type { Object3D } from 'three';
import { isObject, show } from '../../runtime/checks.js';
import { Schedule, type ScheduledStep } from '../../timeline/compile/schedule.js';
import { TargetScope } from '../../timeline/compile/target-scope.js';
import { hasMembers } from '../../timeline/instances/members.js';
import { Motion } from '../../timeline/motion/motion.js';
import { type Group, MotionNode } from '../../timeline/motion/node.js';
import type { Step } from '../../timeline/motion/step.js';
import { NO_TIMING } from '../../timeline/motion/timing.js';
import { Animator } from '../../timeline/playback/animator.js';
import type { Playback } from '../../timeline/playback/playback.js';
import type { Goals } from '../../value/goals.js';
import type { Channel } from './channel.js';
import { type Place, placesUnder } from './places.js';
import { StandIns } from './stand-ins.js';

const cannotHold = (step: string, what: string) =>
  new TypeError(`toClip: ${step} changes ${what}, which a clip cannot hold; leave that step out`);

/** One paused play on stand-ins of its own. It is only ever sought, and a seek fires no `call`. */
class Take {
  readonly standIns: StandIns;
  readonly playback: Playback;

  constructor(
    private readonly places: ReadonlyMap<unknown, Place>,
    target: object,
    node: MotionNode,
  ) {
    this.standIns = new StandIns(places);
    const standIn = this.standIns.of(target);
    const motion = new Motion(this.recast(node));
    this.playback = new Animator().play(standIn, motion, { paused: true, persist: true });
  }

  /** The same motion, with stand-ins for its targets and for the objects that its steps watch. */
  private recast({ name, timing, step, group }: MotionNode): MotionNode {
    if (step) return new MotionNode(name, timing, this.recastStep(step));
    const { children, target } = group as Group;
    return new MotionNode(name, timing, undefined, {
      ...group,
      children: children.map((child) => this.recast(child)),
      target: target && this.standIns.of(target),
    });
  }

  private recastStep(step: Step): Step {
    const swap = (value: unknown) =>
      isObject(value) && (value.isObject3D || this.places.has(value)) ? this.standIns.of(value) : value;
    const options = Object.entries(step.options).map(([key, option]) => [key, swap(option)]);
    return { ...step, value: swap(step.value), options: Object.fromEntries(options) };
  }
}

export class Rehearsal {
  /** The steps that drive a target, with their times. */
  readonly steps: readonly ScheduledStep[];
  private readonly places: ReadonlyMap<unknown, Place>;
  private readonly take: Take;

  constructor(root: Object3D, node: MotionNode) {
    this.places = placesUnder(root);
    this.steps = new Schedule(node, new TargetScope(root, {})).steps.filter(({ step }) => step.type.family);
    for (const { step, scope } of this.steps) this.check(step, scope.target);
    this.take = new Take(this.places, root, node);
  }

  get duration(): number {
    return this.take.playback.duration;
  }

  get channels(): readonly Channel[] {
    return this.take.standIns.channels;
  }

  seek(ms: number): void {
    const { playback, standIns } = this.take;
    playback.seek(ms);
    const { fault } = standIns;
    if (fault)
      throw cannotHold(
        this.steps.find((each) => this.faultOf(each) === fault)?.step.type.name ?? 'a step',
        fault,
      );
  }

  /** Frees the play's memory in the core. */
  end(): void {
    this.take.playback.cancel();
  }

  private check({ type, value }: Step, target: unknown): void {
    for (const member of hasMembers(target) ? target : [target]) {
      if (!this.places.has(member))
        throw cannotHold(
          type.name,
          `something that is no node, material or property under root (${show(member)})`,
        );
    }
    // Stand-ins take writes to matrices for three.js's own bookkeeping.
    const goals = type.value?.[1].form === 'goals' || type.value?.[1].form === 'values';
    if (goals && (value as Goals).parts?.some(({ path }) => /matrix/i.test(path[0])))
      throw cannotHold(type.name, 'a matrix');
  }

  /** Plays a step alone. */
  private faultOf({ step, scope }: ScheduledStep): string | undefined {
    const node = new MotionNode(step.type.name, NO_TIMING, step);
    const { playback, standIns } = new Take(this.places, scope.target as object, node);
    playback.seek(playback.duration);
    const { fault } = standIns;
    playback.cancel();
    return fault;
  }
}
