// Starts a chase. A call may come for every object on every frame, so it first looks for an earlier chase that it
// can leave as it is, or whose track it can take, before it compiles anything.
import { Plan, sameLists } from '../compile/plan.js';
import { TargetScope } from '../compile/target-scope.js';
import { Tier } from '../generated.js';
import { hasMembers } from '../instances/members.js';
import { isUniform } from '../instances/selection.js';
import type { Param } from '../motion/amounts.js';
import { MotionNode } from '../motion/node.js';
import type { Operation, Step } from '../motion/step.js';
import { NO_TIMING } from '../motion/timing.js';
import { wholeDriversOf } from '../output/drivers.js';
import type { StepFamily, Track } from '../output/output.js';
import { PlayTrack } from '../output/track.js';
import { type ChaseOptions, listGoals, readSettings, sameSettings, thrownFamily } from './chase-options.js';
import { ChasePlay } from './chase-play.js';
import { finishedTwin, leads, sameGoal, sameKind, twinUnderWay } from './chase-repeats.js';
import type { Playback } from './playback.js';
import type { PlayScheduler } from './scheduler.js';
import { warnOfSpringInSeconds } from './spring-options.js';
import { attach } from './start.js';

const AT_ONCE = { duration: 0 };

/** It is the only track of a chase, on one instance, with goals that are plain numbers. */
function isLoneChase({ play, outputs, selection }: Track): boolean {
  if (!(play instanceof ChasePlay) || play.goals.length !== 1) return false;
  return outputs.length === 1 && selection.size === 1 && !play.goals[0].numbers;
}

const isNumber = (param: Param) => typeof param === 'number';
const hasPlainGoal = ({ params }: Operation) => params.every(isNumber);

/** The quick way, for one object that is already chasing goals of these kinds. */
function retarget(play: ChasePlay, target: object, steps: readonly Step[]): Playback | undefined {
  const { scheduler } = play;
  if (!steps.length || hasMembers(target) || !isUniform(play.settings.given)) return undefined;
  const { family, name } = steps[0].type;
  const drivers = wholeDriversOf(target, scheduler);
  const mayServe = (track: Track) => track.family === family && track.target === target && isLoneChase(track);
  if (!drivers?.find(mayServe) || family?.count(target, name) !== 1) return undefined;
  if (steps.some(({ type }) => type.family !== family)) return undefined;
  const context = { target, families: [family] };
  let operations = steps[0].type.lower(steps[0], context);
  for (let index = 1; index < steps.length; index++)
    operations = operations.concat(steps[index].type.lower(steps[index], context));
  if (!operations.every(hasPlainGoal)) return undefined;
  const serves = (track: Track) =>
    mayServe(track) && sameLists((track.play as ChasePlay).goals[0].operations, operations, sameKind);
  const earlier = drivers.find(serves)?.play as ChasePlay | undefined;
  if (!earlier || earlier.outside !== play.outside) return undefined;
  const same = sameLists(operations, earlier.goals[0].operations, sameGoal);
  if (same && sameSettings(play.settings, earlier.settings) && leads(earlier)) return earlier.playback;
  play.goals = [{ operations, numbers: undefined }];
  let succeeded = false;
  scheduler.act(() => (succeeded = play.succeed(earlier)));
  return succeeded ? play.playback : undefined;
}

function compileAndStart(play: ChasePlay, target: object, goals: MotionNode): Playback {
  const { scheduler } = play;
  const scope = new TargetScope(target, play.settings.given);
  // The plan is not kept with the motion, since a later chase may rewrite its rows.
  const root = new MotionNode('chase', NO_TIMING, undefined, { children: [goals], defaults: AT_ONCE });
  const plan = new Plan(root, scope, false);
  const tracks = (play.tracks = plan.parts.map(({ family, program }) => {
    const selection = scope.select(family, program.operations[0].name);
    return new PlayTrack(play, scheduler, family as StepFamily, target, selection, Tier.Base, program);
  }));
  play.goals = tracks.map(({ numbers }, index) => ({
    operations: plan.parts[index].program.operations,
    numbers,
  }));
  let twin = twinUnderWay(play);
  if (twin) return twin.playback;
  scheduler.act(() => {
    attach(play, plan);
    twin = play.start(finishedTwin(play));
    if (!play.over) for (const track of tracks) track.family.commit?.(track);
  });
  return (twin ?? play).playback;
}

export function startChase(
  scheduler: PlayScheduler,
  target: object,
  goals: MotionNode,
  given: ChaseOptions | undefined,
): Playback {
  const settings = readSettings(given);
  const steps = listGoals(goals, []);
  const play = new ChasePlay(scheduler, settings);
  if (settings.velocity) play.thrown = thrownFamily(settings, steps);
  const playback = retarget(play, target, steps) ?? compileAndStart(play, target, goals);
  warnOfSpringInSeconds(scheduler, settings.given);
  return playback;
}
