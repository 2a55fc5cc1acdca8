// `explain`, and the warning of a goal that an overlay hides.
import * as THREE from 'three';
import { Animator, colorTo, diagnostics, explain, fadeTo, moveTo, parallel, rotate } from 'tweenwarp';
import { scale, set, translate, valuesTo } from 'tweenwarp';
import { instances } from 'tweenwarp/three';
import { BOTH_PATHS, expectClose } from '../support/poses.js';
import { mixInOklab } from '../value/oklab.js';

let animator;
let warnings;
beforeEach(() => {
  warnings = [];
  animator = new Animator({ onWarning: (message) => warnings.push(message) });
});
afterEach(() => {
  animator.stop();
  expect(diagnostics().usedBytes).toBe(0);
});

const outline = ({ layers }) =>
  layers.map(({ playback, overlay, channels }) => [playback?.name, overlay, channels]);

describe.each(BOTH_PATHS)('the poses of %s', (_, makeRig) => {
  test('are listed in the order in which they act, for the instance that is asked for', () => {
    const rig = makeRig(70);
    rig.setMatrix(66, new THREE.Matrix4().setPosition(2, 0, 0));
    const bob = animator.play(rig.target, translate({ y: 2 }, { repeat: Infinity }), { name: 'bob' });
    animator.play(rig.target, parallel([moveTo([10, 0, 0]), rotate(2)]), { name: 'fly' });
    animator.play(rig.target, scale(3), { name: 'grow', only: 65 });
    animator.advance(500);
    const found = explain(animator, rig.target, 66);
    expect(outline(found)).toEqual([
      ['fly', false, ['position', 'orientation']],
      ['bob', true, ['position.y']],
    ]);
    expect(found.layers[1].playback).toBe(bob);
    const states = [found.rest, found.layers[0].after, found.layers[1].after, found.shown];
    const positions = states.flatMap(({ position }) => position);
    expectClose(positions, [2, 0, 0, 6, 0, 0, 6, 1, 0, 6, 1, 0], 1e-9);
    expectClose(found.shown.quaternion, [0, Math.sin(0.5), 0, Math.cos(0.5)], 1e-6);
    expectClose(explain(animator, rig.target, 65).shown.scale, [2, 2, 2], 1e-9);
  });

  test('are read from the target where nothing plays', () => {
    const rig = makeRig(70);
    animator.play(rig.target, rotate(1), { only: 0 });
    for (const index of [1, 66]) {
      rig.setMatrix(index, new THREE.Matrix4().setPosition(1, 2, 3));
      const { rest, layers, shown } = explain(animator, rig.target, index);
      expect([rest.position, layers, shown]).toEqual([[1, 2, 3], [], rest]);
    }
  });
});

test('colours and values share a table with the pose, however a play reached them', () => {
  const mesh = new THREE.Mesh(undefined, new THREE.MeshBasicMaterial({ transparent: true }));
  animator.play(mesh.material, colorTo([0, 0, 1]), { name: 'hover', persist: true }).seek(1000);
  animator.play([new THREE.Mesh(), mesh], parallel([moveTo([4, 0, 0]), fadeTo(0), colorTo([1, 0, 0])]), {
    name: 'exit',
  });
  animator.play(mesh, set({ visible: false }), { persist: true });
  animator.advance(250);
  const found = explain(animator, mesh);
  expectClose(found.layers[0].after.color, mixInOklab([1, 1, 1], [1, 0, 0], 0.25), 1e-6);
  expect(found.rest).toMatchObject({ color: [1, 1, 1], 'material.opacity': 1, visible: true });
  expect(found.shown).toMatchObject({ color: [0, 0, 1], 'material.opacity': 0.75, visible: false });
  expect(
    String(found)
      .split('\n')
      .map((row) => row.split(/ {3,}/)),
  ).toEqual([
    ['', 'position', 'visible', 'material.opacity', 'color'],
    ['rest', '0 0 0', 'true', '1', '1 1 1'],
    ['exit (playing)', '1 0 0', '0.75', expect.any(String)],
    ['unnamed (finished)', 'false'],
    ['hover (finished, overlay)', '0 0 1'],
    ['shown', '1 0 0', 'false', '0.75', '0 0 1'],
  ]);
});

test('a model shows the materials beneath it, and an instance its colour', () => {
  const model = new THREE.Group().add(
    new THREE.Mesh(undefined, new THREE.MeshBasicMaterial({ name: 'paint' })),
  );
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 70);
  animator.play(model, colorTo([1, 0, 0]));
  animator.play(instances(mesh), colorTo([1, 0, 0]), { stagger: 5 });
  animator.advance(830);
  expect(explain(animator, model).layers[0].channels).toEqual(['paint.color']);
  expectClose(
    explain(animator, instances(mesh), 66).shown.color,
    mixInOklab([1, 1, 1], [1, 0, 0], 0.5),
    1e-5,
  );
});

test('a change from outside is a layer with no play, and explaining changes no result', () => {
  const score = { points: 4 };
  animator.play(score, valuesTo({ points: 20 }), { name: 'count' });
  expect(explain(animator, score).shown).toEqual({ points: 4 });
  animator.advance(500);
  score.points += 100;
  const found = explain(animator, score);
  expect(found.layers.map(({ playback, after }) => [playback?.name, after.points])).toEqual([
    ['count', 12],
    [undefined, 112],
  ]);
  animator.advance(500);
  expect([score.points, animator.idle]).toEqual([120, true]);
});

test('bad arguments are refused by name', () => {
  expect(() => explain({}, {})).toThrow(/explain: animator/);
  expect(() => explain(animator, null)).toThrow(/explain: target/);
  expect(() => explain(animator, [{}, {}], 2)).toThrow(/explain: index must be below 2/);
  expect(() => explain(animator, new Float32Array(16), 0.5)).toThrow(/explain: index/);
});

describe('a goal that ends beneath an overlay', () => {
  test('is warned of once, with both names and the remedy', () => {
    const mesh = new THREE.Mesh();
    animator.play(mesh, colorTo('red'), { name: 'intro', persist: true });
    for (const name of ['swatch', 'again']) {
      animator.play(mesh, colorTo('blue'), { name });
      animator.advance(2000);
    }
    expect(warnings).toEqual([expect.stringMatching(/swatch.*hidden by an overlay.*intro.*overlay: false/)]);
  });

  test.each([
    [
      'shows through',
      (mesh) => animator.play(mesh, colorTo('red'), { persist: true, paused: true }).seek(900),
    ],
    ['is lighter', (mesh) => (animator.play(mesh, colorTo('red'), { persist: true }).weight = 0.5)],
    ['only passes its goal', (mesh) => animator.play(mesh, colorTo('red', { repeat: Infinity, yoyo: true }))],
    ['is on another channel', (mesh) => animator.play(mesh, valuesTo({ renderOrder: 1 }), { persist: true })],
    ['is relative', (mesh) => animator.play(mesh, translate([1, 0, 0]), { persist: true })],
    ['is none', (mesh) => animator.play(mesh, colorTo('red'), { persist: true, overlay: false })],
  ])('is no cause where that %s', (_, playOverlay) => {
    const mesh = new THREE.Mesh();
    playOverlay(mesh);
    animator.play(mesh, parallel([colorTo('blue'), moveTo([1, 1, 1])]));
    animator.advance(1000);
    expect(warnings).toEqual([]);
  });
});
