// Targets that lead to the same floats of one attribute would write over each other, and the animator says so.
import { Mesh, PlaneGeometry } from 'three';
import { Animator, colorTo, fadeTo, translate, valuesTo, warps } from 'tweenwarp';
import { attribute, points, warpable } from 'tweenwarp/three';

const PLAYS = {
  warp: (mesh) => [warpable(mesh.geometry), warps.waves3d()],
  move: (mesh) => [points(mesh), translate([1, 0, 0])],
  lift: (mesh) => [attribute(mesh.geometry.attributes.position), valuesTo({ z: 1 })],
  paint: (mesh) => [points(mesh), colorTo('red')],
  fade: (mesh) => [points(mesh), fadeTo(0)],
  green: (mesh) => [attribute(mesh.geometry.attributes.color), valuesTo({ y: 0 })],
};

let animator, mesh, warnings;
beforeEach(() => {
  warnings = [];
  animator = new Animator({ onWarning: (warning) => warnings.push(warning) });
  mesh = new Mesh(new PlaneGeometry(1, 1, 2, 2));
});
afterEach(() => animator.stop());

const play = (name, options) => animator.play(...PLAYS[name](mesh), { name, ...options });

test.each([
  ['warp', 'move'],
  ['move', 'warp'],
  ['warp', 'lift'],
  ['lift', 'move'],
  ['paint', 'green'],
])('%s and then %s at once are warned of, by name', (first, second) => {
  const plays = [play(first), play(second)];
  animator.advance(100);
  expect(warnings).toEqual([expect.stringMatching(`${second}.* writes over .*${first}.*share an attribute`)]);
  expect(plays.map(({ state }) => state)).toEqual(['playing', 'playing']);
});

test.each([
  ['warp', 'warp'],
  ['move', 'move'],
  ['warp', 'paint'],
  ['fade', 'green'],
])('%s and %s go together', (first, second) => {
  play(first);
  play(second);
  animator.advance(100);
  expect(warnings).toEqual([]);
});

test.each([
  ['warp', 'move'],
  ['move', 'warp'],
])('%s can be followed by %s', (first, second) => {
  play(first, { onComplete: () => play(second) });
  animator.advance(0);
  animator.advance(1500);
  expect(animator.plays().map(({ name }) => name)).toEqual([second]);
  expect(warnings).toEqual([]);
});
