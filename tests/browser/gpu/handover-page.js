// The browser's half of gpu-handover.test.js.
import * as THREE from 'three';
import * as tw from 'tweenwarp';
import { gpuInstances, gpuMatrices } from 'tweenwarp/gpu';
import { instances } from 'tweenwarp/three';
import { spyOn } from './spy.js';
import {
  MatrixTwins,
  MeshTwins,
  errorOf,
  newContext,
  newRenderer,
  nextTask,
  scatteredMatrices,
  scatteredMesh,
} from './twins.js';

const COUNT = 300;
const ENDLESS = { repeat: Infinity, yoyo: true };

const gl = newContext();
const spy = spyOn(gl);
const renderer = newRenderer(gl);

const swirl = (angle = 3, duration = 900) =>
  tw.parallel([
    tw.orbit((index) => angle + index / 100, { duration, ease: 'sine.inOut', ...ENDLESS }),
    tw.colorTo('gold', { duration: 700, ...ENDLESS }),
  ]);

/** Twins on which a swirl has been playing for a while. */
function swirling(own = renderer) {
  const twins = new MeshTwins(own, COUNT);
  twins.both((animator, target, side) => (side.play = animator.play(target, swirl(), { stagger: 1 })));
  twins.update(0);
  twins.update(400);
  return twins;
}

function finish(twins, findings) {
  twins.gpu.dispose();
  return { frames: twins.frames, ...findings };
}

export function questions() {
  const twins = swirling();
  let time = 400;
  const ask = (question) => {
    twins.update((time += 130));
    const [expected, seen] = twins.sides.map(({ mesh, animator, target }) =>
      question(mesh, animator, target),
    );
    return { length: expected.length, error: errorOf(seen, expected) };
  };
  const aim = new THREE.Matrix4();
  const answers = {
    getMatrixAt: ask((mesh) => (mesh.getMatrixAt(290, aim), aim.toArray())),
    getColorAt: ask((mesh) => ((color) => (mesh.getColorAt(70, color), color.toArray()))(new THREE.Color())),
    raycast: ask((mesh) => {
      twins.meshes[0].getMatrixAt(123, aim);
      const above = new THREE.Vector3().setFromMatrixPosition(aim).setY(50);
      const hits = new THREE.Raycaster(above, new THREE.Vector3(0, -1, 0)).intersectObject(mesh);
      return hits.flatMap(({ instanceId, distance }) => [instanceId, distance]);
    }),
    box: ask((mesh) => (mesh.computeBoundingBox(), [...mesh.boundingBox.min, ...mesh.boundingBox.max])),
    sphere: ask(
      (mesh) => (mesh.computeBoundingSphere(), [...mesh.boundingSphere.center, mesh.boundingSphere.radius]),
    ),
    setFromObject: ask((mesh) => {
      if (mesh === twins.meshes[0]) mesh.computeBoundingBox();
      return new THREE.Box3().setFromObject(mesh).max.toArray();
    }),
    clone: ask((mesh) => mesh.clone().instanceMatrix.array),
    sync: ask(
      (mesh, _, target) => (target.sync?.(), [...mesh.instanceMatrix.array, ...mesh.instanceColor.array]),
    ),
    explain: ask((_, animator, target) => tw.explain(animator, target, 200).shown.position),
    staggerFromAPoint: ask((_, animator, target) => {
      const stagger = tw.stagger({ each: 10, from: [5, 0, 0] });
      return [animator.play(target, tw.scale(2), { stagger }).duration];
    }),
  };
  twins.update(time + 300);
  return finish(twins, { answers });
}

export function steadyFrame() {
  const twins = swirling();
  const [, { animator, target, play }] = twins.sides;
  const frame = spy.during(() => twins.both((own) => own.update(500)));
  const render = spy.during(() => renderer.render(twins.meshes[1], new THREE.PerspectiveCamera()));
  const controls = spy.during(() => {
    Object.assign(play, { weight: 0.5, speed: 2 }).pause().seek(300);
    animator.update(600);
  });
  const paused = spy.during(() => animator.update(700));
  const replay = spy.during(() => {
    animator.cancel();
    animator.play(target, swirl(1, 333), { stagger: 7 });
    animator.update(800);
  });
  const { mode } = target;
  animator.cancel();
  const chase = () => (animator.chase(target, tw.moveTo([1, 2, 3])), animator.advance(16));
  chase();
  const sameChase = spy.during(chase);
  return finish(twins, { frame, render, controls, paused, replay, mode, sameChase });
}

export function hover() {
  const twins = swirling();
  const grow = tw.parallel([tw.scale(2), tw.colorTo('red')], { duration: 200 });
  const start = spy.during(() => {
    twins.both(
      (animator, target, side) => (side.hover = animator.play(target, grow, { only: 100, persist: true })),
    );
    twins.both((animator) => animator.update(450));
  });
  twins.compare();
  const frame = spy.during(() => twins.both((animator) => animator.update(550)));
  twins.compare();
  twins.both((_, __, side) => side.hover.reverse());
  twins.update(600);
  twins.both((_, __, side) => side.hover.cancel());
  twins.update(700);
  const afterwards = spy.during(() => twins.both((animator) => animator.update(800)));
  twins.compare();
  // One that finishes becomes part of the rest pose.
  twins.both((animator, target) => animator.chase(target, tw.scaleTo(3), { only: 200, duration: 100 }));
  for (const time of [850, 2000, 2100]) twins.update(time);
  const afterChase = spy.during(() => twins.both((animator) => animator.update(2200)));
  twins.compare();
  return finish(twins, { start, frame, afterwards, afterChase });
}

export function hoverAtRest() {
  const twins = new MeshTwins(renderer, COUNT);
  twins.both((animator, target) => animator.play(target, tw.scale(2), { only: 128 }));
  for (const time of [0, 500]) twins.update(time);
  return finish(twins);
}

const OBSTACLES = {
  accumulate: (play) => play(tw.translate([1, 0, 0], { duration: 100, repeat: 9, accumulate: true })),
  lookAt: (play) => play(tw.lookAt([0, 20, 0])),
  base: (play) => play(tw.scale(2), { outside: 'base' }),
  only: (play) => play(tw.scale(2), { only: [1, 70, 140, 210] }),
  steps: (play) => play(tw.sequence(Array.from({ length: 100 }, () => tw.scale(1.01, { duration: 10 })))),
  layers: (play) => Array.from({ length: 16 }, () => play(tw.scale(1.01))),
  fine: (play) =>
    play(tw.sequence([tw.scale(2, { duration: 10 }), tw.scale(2, { duration: 6e4 })], ENDLESS), {
      stagger: 1,
    }),
};

/** The frames before, during and after something that the GPU cannot do. */
export function fallback(name) {
  const twins = swirling();
  twins.both((animator, target) =>
    OBSTACLES[name]((motion, options) => animator.play(target, motion, options)),
  );
  twins.update(450);
  twins.update(650);
  twins.both((animator, target) => {
    animator.cancel();
    animator.play(target, swirl(), { stagger: 1 });
  });
  twins.update(700);
  twins.update(800);
  return finish(twins);
}

export function interruption() {
  const twins = new MeshTwins(renderer, COUNT);
  const spread = tw.parallel([tw.moveTo((index) => [index / 10, 0, 0]), tw.rotate(4), tw.colorTo('red')]);
  const plays = [
    (animator, target) => animator.play(target, spread, { stagger: 2 }),
    (animator, target) => animator.play(target, tw.moveTo([0, 9, 0]), { overwrite: 'auto', stagger: 1 }),
    (animator, target) => animator.chase(target, tw.parallel([tw.moveTo([5, 0, 5]), tw.colorTo('blue')])),
    (animator, target) =>
      animator.chase(
        target,
        tw.moveTo((index) => [0, index / 30, 0]),
      ),
    (animator, target) => animator.play(target, tw.scaleTo(2), { overwrite: true }),
  ];
  plays.forEach((play, round) => {
    twins.both(play);
    for (const time of [0, 100, 200]) twins.update(300 * round + time);
  });
  twins.update(9000);
  const [expected, seen] = twins.meshes;
  const arrays = ['instanceMatrix', 'instanceColor'].map((key) =>
    errorOf(seen[key].array, expected[key].array),
  );
  return finish(twins, { arrays, finiteBounds: seen.boundingSphere?.radius !== Infinity });
}

/** A rotateTo that starts from an orientation that is still turning, and is turned round on its way. */
export function anchors() {
  const twins = new MatrixTwins(gl, COUNT);
  twins.both((animator, target, side) => {
    animator.play(target, tw.rotate(25, { duration: 5000 }));
    side.play = animator.play(target, tw.rotateTo([1, 0, 0.5]), { stagger: 2, persist: true });
  });
  for (const time of [0, 200, 500]) twins.update(time);
  twins.both((_, __, { play }) => play.reverse());
  for (const time of [550, 600, 700]) twins.update(time);
  twins.both((_, __, { play }) => play.reverse());
  for (const time of [750, 800, 1200, 1700]) twins.update(time);
  return finish(twins);
}

export function ownWrites() {
  const twins = new MeshTwins(renderer, COUNT);
  twins.both((animator, target, { mesh }) => {
    mesh.count = 200;
    animator.play(target, swirl(), { stagger: 1 });
    mesh.count = COUNT;
  });
  const place = (index) =>
    twins.both((_, __, { mesh }) => {
      mesh.setMatrixAt(index, new THREE.Matrix4().makeTranslation(1, 2, 3));
      mesh.instanceMatrix.needsUpdate = true;
    });
  twins.update(0);
  twins.update(400);
  // Beside the instances that are driven, in the same block; and then among them, for the next play to adopt.
  place(210);
  twins.compare();
  twins.update(500);
  place(5);
  twins.both((animator, target, { mesh }) => {
    mesh.count = 200;
    animator.play(target, tw.translate([0, 3, 0]));
  });
  twins.update(600);
  twins.both((_, target, { mesh }) => {
    target.sync?.();
    const longer = scatteredMatrices(2 * COUNT, 2);
    longer.set(mesh.instanceMatrix.array);
    mesh.instanceMatrix = new THREE.InstancedBufferAttribute(longer, 16);
  });
  twins.watch(twins.meshes[1].instanceMatrix);
  twins.update(700);
  twins.update(800);
  return finish(twins);
}

/** The GPU takes over a play that `instances(mesh)` began, and gives it back. */
export function switching() {
  const twins = swirling();
  const [, side] = twins.sides;
  side.target.dispose();
  twins.compare();
  twins.update(500);
  const untouched = ['raycast', 'getMatrixAt'].every((name) => !Object.hasOwn(side.mesh, name));
  side.target = gpuInstances(side.mesh, renderer);
  twins.update(600);
  twins.update(700);
  const same = side.target === gpuInstances(side.mesh, renderer);
  return finish(twins, { untouched, same, plays: side.animator.plays(instances(side.mesh)).length });
}

export function slowCompile() {
  const own = newContext();
  const [getExtension, getProgramParameter] = [own.getExtension, own.getProgramParameter.bind(own)];
  const COMPLETION_STATUS_KHR = 0x91b1;
  let done = false;
  own.getExtension = (name) => (/parallel/.test(name) ? { COMPLETION_STATUS_KHR } : getExtension(name));
  own.getProgramParameter = (program, name) =>
    name === COMPLETION_STATUS_KHR ? done : getProgramParameter(program, name);
  const twins = new MatrixTwins(own, COUNT);
  twins.both((animator, target) => animator.play(target, tw.orbit(3), { stagger: 1 }));
  for (const time of [0, 200, 400, 600]) {
    done = time > 300;
    twins.update(time);
  }
  return finish(twins);
}

export function failedCompile() {
  const own = newContext();
  const shaderSource = own.shaderSource.bind(own);
  own.shaderSource = (shader, text) => shaderSource(shader, `${text} nonsense`);
  const twins = new MatrixTwins(own, COUNT);
  twins.both((animator, target) => animator.play(target, tw.orbit(3)));
  for (const time of [0, 200]) twins.update(time);
  return finish(twins);
}

/** With `paused`, no update writes anything from before the loss until the first picture after it. */
export async function lostContext(onMesh, paused) {
  const own = newContext();
  const twins = onMesh ? new MeshTwins(newRenderer(own), COUNT) : new MatrixTwins(own, COUNT);
  const motion = onMesh ? swirl() : tw.orbit(3, ENDLESS);
  twins.both((animator, target, side) => (side.play = animator.play(target, motion, { stagger: 1 })));
  twins.update(0);
  twins.update(400);
  if (paused) twins.both((animator, _, { play }) => (play.pause(), animator.update(400)));
  const extension = own.getExtension('WEBGL_lose_context');
  const event = (name) =>
    new Promise((resolve) => own.canvas.addEventListener(name, resolve, { once: true }));
  own.canvas.addEventListener('webglcontextlost', (lost) => lost.preventDefault());
  extension.loseContext();
  await event('webglcontextlost');
  twins.both((animator) => animator.update(500));
  const { mode, reason } = twins.gpu;
  await nextTask();
  extension.restoreContext();
  await event('webglcontextrestored');
  twins.compare();
  twins.both((_, __, { play }) => play.resume());
  twins.update(600);
  twins.update(700);
  return finish(twins, { whileLost: { mode, reason } });
}

export function disposedMesh() {
  swirling().gpu.dispose();
  const before = new Set(spy.live);
  const twins = swirling();
  const [core, mesh] = twins.meshes;
  for (const thing of [mesh, mesh.geometry, mesh.material]) thing.dispose();
  twins.both((animator) => animator.update(500));
  const { mode, reason } = twins.gpu;
  const left = [...spy.live].filter((object) => !before.has(object)).map(String);
  const array = errorOf(mesh.instanceMatrix.array, core.instanceMatrix.array);
  // Rendering a mesh again brings it back.
  twins.compare();
  twins.update(600);
  return finish(twins, { disposed: { mode, reason, left, array } });
}

export function objects() {
  const own = newContext();
  const { live } = spyOn(own);
  const count = (kind) => [...live].filter((object) => object instanceof kind).length;
  const targets = [0, 1].map(() => gpuMatrices(own, scatteredMatrices(70)));
  const animator = new tw.Animator();
  let mostTextures = 0;
  for (let steps = 1; steps <= 20; steps++) {
    const motion = tw.parallel(Array.from({ length: steps }, () => tw.translate([1, 0, 0])));
    for (const target of targets) animator.play(target, motion);
    animator.advance(500);
    mostTextures = Math.max(mostTextures, count(WebGLTexture));
    animator.advance(600);
  }
  const idle = { textures: count(WebGLTexture), programs: count(WebGLProgram) };
  for (const target of targets) animator.play(target, tw.scale(2));
  animator.advance(500);
  for (const target of targets) target.dispose();
  animator.advance(100);
  return { mostTextures, idle, left: live.size, error: own.getError() };
}

const BINDINGS =
  `CURRENT_PROGRAM VERTEX_ARRAY_BINDING ARRAY_BUFFER_BINDING COPY_WRITE_BUFFER_BINDING ACTIVE_TEXTURE
  PIXEL_UNPACK_BUFFER_BINDING TRANSFORM_FEEDBACK_BINDING TRANSFORM_FEEDBACK_BUFFER_BINDING FRAMEBUFFER_BINDING
  RASTERIZER_DISCARD UNPACK_FLIP_Y_WEBGL UNPACK_PREMULTIPLY_ALPHA_WEBGL UNPACK_ALIGNMENT UNPACK_ROW_LENGTH
  UNPACK_SKIP_ROWS UNPACK_SKIP_PIXELS`.split(/\s+/);

function stateOf(own) {
  const state = Object.fromEntries(BINDINGS.map((name) => [name, own.getParameter(own[name])]));
  for (let unit = 0; unit < own.getParameter(own.MAX_COMBINED_TEXTURE_IMAGE_UNITS); unit++) {
    own.activeTexture(own.TEXTURE0 + unit);
    state[`texture ${unit}`] = own.getParameter(own.TEXTURE_BINDING_2D);
    state[`sampler ${unit}`] = own.getParameter(own.SAMPLER_BINDING);
  }
  own.activeTexture(state.ACTIVE_TEXTURE);
  return state;
}

/** Starts a play in a context that is full of others' settings, and lists those that it has changed. */
export function glState() {
  const own = newContext();
  const ownRenderer = newRenderer(own);
  ownRenderer.setRenderTarget(new THREE.WebGLRenderTarget(8, 8));
  const twins = new MeshTwins(ownRenderer, COUNT);
  twins.error();
  const lastUnit = own.getParameter(own.MAX_COMBINED_TEXTURE_IMAGE_UNITS) - 1;
  for (const unit of [lastUnit, lastUnit - 1]) {
    own.bindSampler(unit, own.createSampler());
    own.activeTexture(own.TEXTURE0 + unit);
    own.bindTexture(own.TEXTURE_2D, own.createTexture());
  }
  for (const target of [own.PIXEL_UNPACK_BUFFER, own.COPY_WRITE_BUFFER, own.TRANSFORM_FEEDBACK_BUFFER])
    own.bindBuffer(target, own.createBuffer());
  own.bindBuffer(own.ARRAY_BUFFER, twins.buffers.get(twins.meshes[1].instanceMatrix));
  for (const name of BINDINGS.filter((each) => each.startsWith('UNPACK'))) own.pixelStorei(own[name], 1);
  const before = stateOf(own);
  twins.both((animator, target) => {
    animator.play(target, swirl(), { stagger: 1 });
    animator.play(target, tw.scale(2), { only: 3 });
    animator.update(0);
    animator.update(400);
  });
  const now = stateOf(own);
  twins.compare();
  return finish(twins, {
    changed: Object.keys(before).filter((name) => before[name] !== now[name]),
    error: own.getError(),
  });
}

/** The mesh is in the core's picture from the first render on, though no buffer existed when it was updated. */
export function beforeFirstRender() {
  const twins = new MeshTwins(renderer, COUNT);
  twins.both((animator, target) => {
    animator.play(target, swirl(), { stagger: 1 });
    animator.advance(100);
    animator.advance(300);
  });
  twins.compare();
  return finish(twins);
}

export function wrongContexts() {
  const messageOf = (action) => {
    try {
      action();
    } catch (error) {
      return `${error.name}: ${error.message}`;
    }
  };
  const contextOf = (kind) => document.createElement('canvas').getContext(kind);
  const matrices = scatteredMatrices(1);
  return [
    messageOf(() => gpuMatrices(contextOf('webgl'), matrices)),
    messageOf(() => gpuMatrices(contextOf('2d'), matrices)),
    messageOf(() => gpuMatrices(renderer, matrices)),
    messageOf(() => gpuMatrices(gl, [...matrices])),
    messageOf(() => gpuMatrices(gl, new Float32Array(20))),
    messageOf(() => gpuInstances(scatteredMesh(1), gl)),
  ];
}
