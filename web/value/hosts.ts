// What three.js and PixiJS need after one of their values has been written. Their objects are known by shape, once
// for each play, so a frame only queues what was found.
import { isObject, isTypedArray } from '../runtime/checks.js';
import type { Scheduler } from '../timeline/extend.js';
import type { Holder } from './access.js';

/** Work for after a write, which is done once however many outputs ask for it. */
export interface FollowUp {
  readonly host: Holder;
  readonly action: (host: Holder, scheduler: Scheduler) => void;
  queued: boolean;
}

/** Only its first `queueLength` entries count, since an array that is emptied gives up its memory. */
const queue: (FollowUp | undefined)[] = [];
let queueLength = 0;

export function queueFollowUp(followUp: FollowUp): void {
  if (followUp.queued) return;
  followUp.queued = true;
  queue[queueLength++] = followUp;
}

export function runFollowUps(scheduler: Scheduler): void {
  while (queueLength) {
    const followUp = queue[--queueLength] as FollowUp;
    queue[queueLength] = undefined;
    followUp.queued = false;
    try {
      followUp.action(followUp.host, scheduler);
    } catch (error) {
      scheduler.fail(error);
    }
  }
}

function updateProjection(camera: Holder): void {
  (camera.updateProjectionMatrix as () => void)();
}

function flagUpdate(host: Holder): void {
  host.needsUpdate = true;
}

/** While any ranges are listed, three.js uploads only those. */
function flagUpload(attribute: Holder): void {
  const ranges = attribute.updateRanges as { start: number; count: number }[] | undefined;
  const count = (attribute.array as ArrayLike<number>).length;
  if (ranges?.length && !ranges.some((range) => range.count >= count)) ranges.push({ start: 0, count });
  attribute.needsUpdate = true;
}

function updatePixiBuffer(buffer: Holder): void {
  (buffer.update as () => void)();
}

const NORMAL_BLENDING = 1;

function warnIfOpaque(material: Holder, scheduler: Scheduler): void {
  if (material.transparent || material.alphaHash || material.alphaToCoverage || material.alphaTest) return;
  if ((material.opacity as number) >= 1 || (material.blending as number) > NORMAL_BLENDING) return;
  scheduler.warn(
    'opaque material',
    '`opacity` was animated on a material that is not transparent, where it has no effect; ' +
      'use fadeTo, or set the material’s `transparent` to true',
  );
}

const PROJECTION = /^(fov|zoom|near|far|aspect|left|right|top|bottom|filmGauge|filmOffset|view)$/;

/** Those that three.js reads only when it builds a material's shader. */
const SHADER_SWITCHES =
  /^(transparent|side|blending|vertexColors|flatShading|wireframe|fog|alphaHash|alphaToCoverage|premultipliedAlpha|dithering|toneMapped|sizeAttenuation|combine|normalMapType|depthPacking|precision|glslVersion|vertexShader|fragmentShader|onBeforeCompile|defines|lights|clipping|matcap|map)$|(Map|Node)$/;

/** What must be done to `host` when its `key` has changed; or with `inside`, a property of what it has there. */
function actionFor(host: Holder, key: string, inside: boolean): FollowUp['action'] | undefined {
  if (typeof host.updateProjectionMatrix === 'function')
    return PROJECTION.test(key) ? updateProjection : undefined;
  if (host.isMaterial)
    return (inside ? key === 'defines' : SHADER_SWITCHES.test(key)) ? flagUpdate : undefined;
  if (key === 'array' && 'needsUpdate' in host) return flagUpload;
  if (key === 'data' && '_updateID' in host && inside) return updatePixiBuffer;
}

/** A host has one action, so its outputs can share a follow-up. */
const followUps = /* @__PURE__ */ new WeakMap<object, FollowUp>();

function sharedFollowUp(host: Holder, action: FollowUp['action'] | undefined): FollowUp | undefined {
  if (action && !followUps.has(host)) followUps.set(host, { host, action, queued: false });
  return action && followUps.get(host);
}

/** For the property at the end of `path`. Each of `holders` has the key at its place in the path. */
export function followUpFor(holders: readonly Holder[], path: readonly string[]): FollowUp | undefined {
  const last = path.length - 1;
  const holder = holders[last];
  if (path[last] === 'opacity' && holder.isMaterial)
    return { host: holder, action: warnIfOpaque, queued: false };
  const own = actionFor(holder, path[last], false);
  if (own || !last) return sharedFollowUp(holder, own);
  // The numbers of a data texture are at `image.data`.
  const texture = last > 1 && isTypedArray(holder) ? holders[last - 2] : undefined;
  if (texture?.isTexture) return sharedFollowUp(texture, flagUpdate);
  return sharedFollowUp(holders[last - 1], actionFor(holders[last - 1], path[last - 1], true));
}

/** It may be a PixiJS display object, which can be destroyed. */
export function isDisplayObject(value: unknown): boolean {
  return isObject(value) && 'destroyed' in value && 'position' in value;
}

/** The innermost display object among `holders`. A PixiJS point, such as a scale, knows its own as `_observer`. */
export function displayObjectAmong(holders: readonly Holder[]): Holder | undefined {
  for (let depth = holders.length; depth--;) if (isDisplayObject(holders[depth])) return holders[depth];
  const observer = holders[0]._observer;
  return isDisplayObject(observer) ? (observer as Holder) : undefined;
}
