// What tweenwarp/gpu does without a browser. The tests that draw are tests/browser/gpu-*.test.js.
import { build } from 'esbuild';
import { BatchedMesh, BoxGeometry, InstancedMesh, Matrix4, Mesh } from 'three';
import { Animator, colorTo, moveTo, parallel } from 'tweenwarp';
import { gpuInstances } from 'tweenwarp/gpu';
import { instances } from 'tweenwarp/three';

test.each([
  [{ isWebGPURenderer: true }, /WebGPURenderer/],
  [{ isWebGLRenderer: true, getContext: () => ({}) }, /no WebGL2/],
])('with the renderer %j, the core does the work', (renderer, reason) => {
  class Crowd extends InstancedMesh {
    constructor({ count }) {
      super(new BoxGeometry(), undefined, count);
    }
  }
  const mesh = new Crowd({ count: 70 });
  const target = gpuInstances(mesh, renderer);
  const animator = new Animator();
  animator.play(target, parallel([moveTo([8, 0, 0]), colorTo('red', { duration: 500 })]));
  animator.advance(500);
  expect(target).toMatchObject({ mode: 'cpu', reason: expect.stringMatching(reason), count: 70 });
  expect([...mesh.instanceMatrix.array.slice(-16)]).toEqual(new Matrix4().makeTranslation(4, 0, 0).elements);
  expect([...mesh.instanceColor.array.slice(-3)]).toEqual([1, 0, 0]);
  expect(mesh.instanceColor.isInstancedBufferAttribute).toBe(true);
  expect(mesh.boundingBox.containsPoint({ x: 4.5, y: 0, z: 0 })).toBe(true);
  expect(animator.plays(instances(mesh))).toHaveLength(1);
});

test.each([new Mesh(), new BatchedMesh(1, 3), undefined])('only an InstancedMesh will do (%#)', (mesh) => {
  expect(() => gpuInstances(mesh, { isWebGPURenderer: true })).toThrow(
    'gpuInstances: mesh must be an InstancedMesh',
  );
});

async function bundleOf(contents) {
  const stdin = { contents, resolveDir: '.' };
  const options = {
    stdin,
    bundle: true,
    write: false,
    format: 'esm',
    external: ['three'],
    logLevel: 'error',
  };
  return (await build(options)).outputFiles[0].text;
}

test('the entry imports nothing of three.js, and no other entry holds its shaders', async () => {
  const own = await bundleOf("export * from 'tweenwarp/gpu';");
  expect(own).toContain('transformFeedbackVaryings');
  expect(own).not.toMatch(/["']three["']/);
  const others = await bundleOf("export * from 'tweenwarp'; export * as three from 'tweenwarp/three';");
  expect(others).not.toMatch(/transformFeedbackVaryings|gpuPart/);
});
