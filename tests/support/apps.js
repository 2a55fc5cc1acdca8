// The smallest app of each feature, for measuring size and start-up, and for running each part of the core alone.
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import * as built from '../../build/wasm/core-parts/index.js';
import { root } from '../../scripts/toolchain/shell.js';

const halfway = (target, motion) => `
  const animator = new Animator(), target = ${target};
  animator.play(target, ${motion});
  animator.advance(500);`;
const MATRIX = 'new Float32Array([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1])';

/**
 * `firstFrame` is the body of a function, which returns about `expected`. `parts` are all that the app may hold beside
 * the base. A `budget`, in gzipped kB, is an alarm: when a feature needs more, raise it and say why in the commit.
 */
export const apps = {
  base: {
    imports: 'isSupported',
    parts: [],
    firstFrame: 'return Number(isSupported());',
    expected: 1,
  },
  tween: {
    imports: 'Tween, Group, Easing',
    parts: ['tween'],
    budget: 30,
    firstFrame: `
      const target = { x: 0 };
      new Group(new Tween(target).to({ x: 8 }, 1000).easing(Easing.Sinusoidal.InOut).start(0)).update(500);
      return target.x;`,
    expected: 4,
  },
  curves: {
    imports: 'curves',
    parts: ['curve'],
    budget: 28,
    firstFrame: 'return curves.sine.inOut(0.5);',
    expected: 0.5,
  },
  pose: {
    imports: 'Animator, moveTo, rotate, sequence, parallel',
    parts: ['curve', 'timing', 'chase', 'pose'],
    budget: 113,
    firstFrame: `${halfway(MATRIX, 'sequence([parallel([moveTo([8, 0, 0]), rotate(1)])])')} return target[12];`,
    expected: 4,
  },
  follow: {
    imports: 'Animator, follow',
    parts: ['curve', 'timing', 'chase', 'pose', 'follow'],
    firstFrame: `${halfway(MATRIX, 'follow([[0, 0, 0], [4, 0, 0], [8, 0, 0]])')} return target[12];`,
    expected: 4,
  },
  chase: {
    imports: 'Animator, valuesTo',
    parts: ['curve', 'timing', 'chase', 'value'],
    firstFrame: `
      const animator = new Animator(), target = { x: 0 };
      animator.chase(target, valuesTo({ x: 10 }), { stiffness: 100, damping: 10 });
      animator.advance(200);
      return target.x;`,
    expected: 8.49426,
  },
  lookAt: {
    imports: 'Animator, lookAt',
    parts: ['curve', 'timing', 'chase', 'pose', 'aim'],
    // Halfway through a quarter turn.
    firstFrame: `${halfway(MATRIX, 'lookAt([8, 0, 0])')} return target[8];`,
    expected: Math.SQRT1_2,
  },
  points: {
    imports: 'Animator, moveTo',
    otherImports:
      "import { points } from 'tweenwarp/three'; import { BufferGeometry, Vector3 } from 'three';",
    parts: ['curve', 'timing', 'chase', 'pose', 'points'],
    firstFrame: `
      const geometry = new BufferGeometry().setFromPoints([new Vector3()]);
      ${halfway('points({ geometry })', 'moveTo([8, 0, 0])')}
      return geometry.attributes.position.getX(0);`,
    expected: 4,
  },
  // Node.js has no WebGL, so this runs on the core. tests/browser/gpu-*.test.js use the part itself.
  gpu: {
    imports: 'Animator, moveTo',
    otherImports:
      "import { gpuInstances } from 'tweenwarp/gpu'; import { BoxGeometry, InstancedMesh } from 'three';",
    parts: ['curve', 'timing', 'chase', 'pose', 'gpu'],
    firstFrame: `
      const mesh = new InstancedMesh(new BoxGeometry(), undefined, 1);
      ${halfway('gpuInstances(mesh, { isWebGPURenderer: true })', 'moveTo([8, 0, 0])')}
      return mesh.instanceMatrix.array[12];`,
    expected: 4,
  },
  shake: {
    imports: 'Animator, shake',
    parts: ['curve', 'timing', 'chase', 'pose', 'shake'],
    firstFrame: `${halfway(MATRIX, 'shake(1)')} return Number(target[12] !== 0 && Math.abs(target[12]) < 1);`,
    expected: 1,
  },
  poseKeyframes: {
    imports: 'Animator, keyframes, moveTo',
    parts: ['curve', 'timing', 'chase', 'keyframes', 'pose'],
    firstFrame: `${halfway(MATRIX, 'keyframes(moveTo, [[0, 0], [4, 0], [1, 0]])')} return target[12];`,
    expected: 4,
  },
  valueKeyframes: {
    imports: 'Animator, keyframes, valuesTo',
    parts: ['curve', 'timing', 'chase', 'keyframes', 'value'],
    firstFrame: `${halfway('{ x: 0 }', 'keyframes(valuesTo, [{ x: 0 }, { x: 4 }, { x: 1 }])')} return target.x;`,
    expected: 4,
  },
  value: {
    imports: 'Animator, valuesTo',
    parts: ['curve', 'timing', 'chase', 'value'],
    firstFrame: `${halfway('{ x: 0 }', 'valuesTo({ x: 8 })')} return target.x;`,
    expected: 4,
  },
  explain: {
    imports: 'Animator, explain, moveTo, parallel, valuesTo',
    parts: ['curve', 'timing', 'chase', 'pose', 'explainPose', 'value', 'explainValue'],
    firstFrame: `
      ${halfway('{ position: { x: 0, y: 0 }, rotation: 0, scale: { x: 1, y: 1 }, size: 0 }', 'parallel([moveTo([6, 0]), valuesTo({ size: 2 })])')}
      const { shown } = explain(animator, target);
      return shown.position[0] + shown.size;`,
    expected: 4,
  },
  warp: {
    imports: 'Animator, Grid, warps',
    parts: ['curve', 'timing', 'chase', 'warp'],
    // Halfway through a flip, the left edge is in the middle.
    firstFrame: `${halfway('new Grid({ width: 8, height: 8, columns: 2, rows: 2 })', 'warps.flipX()')} return target.positions[0];`,
    expected: 4,
  },
  sprite: {
    imports: 'Animator, SpriteGroup, clip, parseSheet',
    parts: ['curve', 'timing', 'chase', 'sprite'],
    firstFrame: `
      const frames = [0, 1, 2].map((x) => ({ filename: 'walk_' + x, frame: { x, y: 0, w: 1, h: 1 } }));
      const group = new SpriteGroup({ sheet: parseSheet({ frames }), layers: { body: '{clip}_' } });
      ${halfway('group', "clip('walk', { fps: 3 })")}
      return group.index;`,
    expected: 1,
  },
};

/** A module that runs an app up to its first frame, and leaves what it gives in the global `shown`. */
export const sourceOf = ({ imports, otherImports = '', firstFrame }) =>
  `import { ${imports} } from 'tweenwarp';${otherImports}\nglobalThis.shown = (() => { ${firstFrame} })();`;

/** `contents` as a user's bundler would ship it. */
export async function bundleOf(contents, options = {}) {
  const stdin = { contents, resolveDir: root };
  const { outputFiles } = await build({
    stdin,
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    logLevel: 'error',
    ...options,
  });
  return outputFiles[0].text;
}

export const gzippedKilobytes = (code) => gzipSync(code, { level: 9 }).length / 1000;

/** The names of the parts whose wasm is in `code`, known by a stretch of text that no minifier would escape. */
export function partsIn(code) {
  const all = Object.entries(built);
  const markOf = (part) =>
    part.text
      .match(/[^\\`$<]{24}/g)
      .find((mark) => all.every(([, other]) => other === part || !other.text.includes(mark)));
  return new Set(
    all.filter(([, part]) => code.includes(markOf(part))).map(([name]) => name.replace(/Part$/, '')),
  );
}
