import { matrixOutputOf } from '../pose/matrix-output.js';
import { isFloat32Array, isObject, outOfRange, whole, wrongType } from '../runtime/checks.js';
import { INSTANCES, Tier, hasMembers, innerTarget, isInstances, syncArrays } from '../timeline/extend.js';
import { tracksOn } from '../timeline/output/drivers.js';
import type { PlayTrack } from '../timeline/output/track.js';
import type { Animator } from '../timeline/playback/animator.js';
import type { Play } from '../timeline/playback/play.js';
import type { PlayScheduler } from '../timeline/playback/scheduler.js';
import { type ExplainedLayer, type ExplainedState, type Explanation, tableOf } from './explanation.js';
import { blockSources, matrixPose, objectPose, objectSources } from './poses.js';
import { type Reading, type Source, readLayers } from './source.js';
import { fieldSources, valueSources } from './values.js';

/** A layer of one stack, and its place among those of all the target's stacks. */
interface Placed extends Reading {
  readonly play: Play | undefined;
  readonly tier: Tier;
  readonly serial: number;
}

function checkIndex(index: number, count: number): void {
  if (whole(index, 'explain: index', 0) < count) return;
  throw outOfRange('explain: index', `below ${count}, the number of instances`, index);
}

/** The stacks of one instance, and its pose as the target holds it. */
function find(target: object, index: number, scheduler: PlayScheduler): [Source[], ExplainedState] {
  if (isInstances(target)) {
    checkIndex(index, target.count);
    const { matrices } = target[INSTANCES];
    // Asking the target for its colours would make some, so they are found through its plays.
    const outputs = new Set([...tracksOn([target], scheduler)].flatMap((track) => track.outputs));
    const sources = [...outputs].flatMap((output) => [
      ...blockSources(output, index),
      ...fieldSources(output, index),
    ]);
    return [sources, matrices ? matrixPose(matrices.array, index) : {}];
  }
  if (isFloat32Array(target) && target.length % 16 === 0) {
    checkIndex(index, target.length / 16);
    return [
      [...blockSources(matrixOutputOf(target), index), ...valueSources(target, scheduler)],
      matrixPose(target, index),
    ];
  }
  checkIndex(index, hasMembers(target) ? target.length : 1);
  const member = hasMembers(target) ? target[index] : target;
  if (!isObject(member)) throw wrongType(`explain: object ${index} of the target`, 'an object', member);
  return [[...objectSources(member), ...valueSources(member, scheduler)], objectPose(member)];
}

const tracksOf = ({ output }: Source) => [...output.tracks] as PlayTrack<Play>[];

/** Every stack is in order of tier and then of play, so all fit in one list. A layer with no play stays behind the last. */
function place(source: Source, readings: Reading[]): Placed[] {
  const tracks = new Map(tracksOf(source).map((track) => [track.id, track]));
  let last: PlayTrack<Play> | undefined;
  return readings.map((reading) => {
    const track = tracks.get(reading.trackId);
    last = track ?? last;
    const serial = (last?.play.serial ?? 0) + (track ? 0 : 0.5);
    return { ...reading, play: track?.play, tier: last?.tier ?? Tier.Base, serial };
  });
}

/** Makes one layer of all that a play does in a tier. */
function join(placed: Placed[], rest: ExplainedState): ExplainedLayer[] {
  const layers: ExplainedLayer[] = [];
  let after = rest;
  placed.sort((a, b) => a.tier - b.tier || a.serial - b.serial);
  placed.forEach(({ play, tier, serial, channels, state }, at) => {
    const continues = at > 0 && placed[at - 1].tier === tier && placed[at - 1].serial === serial;
    const earlier = (continues && layers.pop()?.channels) || [];
    after = { ...after, ...state };
    const overlay = tier !== Tier.Base;
    layers.push({
      playback: play?.playback,
      overlay,
      channels: [...new Set([...earlier, ...channels])],
      after,
    });
  });
  return layers;
}

/**
 * Tells how a target, or one instance or member of it, comes to be as it is: its rest state, and the state after each
 * play. `String(…)` of the result is a short table.
 */
export function explain(animator: Animator, target: object, index = 0): Explanation {
  if (!isObject(animator) || !animator.animatorState)
    throw wrongType('explain: animator', 'an Animator', animator);
  if (!isObject(target)) throw wrongType('explain: target', 'an object or an array', target);
  const { scheduler } = animator.animatorState();
  syncArrays(innerTarget(target));
  const [found, held] = find(innerTarget(target), index, scheduler);
  const sources = found.filter(({ output }) => output.scheduler === scheduler);
  let rest = held;
  const placed: Placed[] = [];
  scheduler.act(() => {
    // This takes in what others have written since the last update, as the next one would.
    scheduler.writes.write([...new Set(sources.flatMap(tracksOf))]);
    syncArrays(innerTarget(target));
    for (const source of sources) {
      const [first, ...readings] = readLayers(source);
      // The core knows nothing of an instance that no play touches.
      if (!readings.length) continue;
      rest = { ...rest, ...first.state };
      for (const layer of place(source, readings)) placed.push(layer);
    }
  });
  const layers = join(placed, rest);
  const explanation = { rest, layers, shown: layers[layers.length - 1]?.after ?? rest };
  return Object.defineProperty(explanation, 'toString', { value: () => tableOf(explanation) });
}
