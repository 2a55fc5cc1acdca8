import { jest } from '@jest/globals';
import { Group, Mesh, MeshBasicMaterial } from 'three';
import { fadeTo, sequence, set, wait } from 'tweenwarp';
import { animator, frames, model, pixi } from './support.js';

const look = ({ opacity, transparent }) => [opacity, transparent];

function fade(target, opacity, ms = 1000, options = undefined) {
  const play = animator.play(target, fadeTo(opacity), options);
  animator.advance(ms);
  return play;
}

test.each([
  ['a material', (material) => material],
  ['a mesh', (material) => new Mesh(undefined, material)],
  ['a mesh with several', (material) => new Mesh(undefined, [new MeshBasicMaterial(), material])],
])('the goal is absolute on %s', (_, targetOf) => {
  const { glass } = model();
  fade(targetOf(glass), 0.75, 500);
  expect(look(glass)).toEqual([0.5, true]);
  fade(targetOf(glass), 1);
  expect(look(glass)).toEqual([1, true]);
});

test('on a PixiJS object it is the alpha, children or not', () => {
  const [parent, child] = [new pixi.Container({ alpha: 0.5 }), new pixi.Sprite()];
  parent.addChild(child);
  fade(parent, 1, 500);
  expect([parent.alpha, child.alpha]).toEqual([0.75, 1]);
});

test('in a model, glass stays glass, and `transparent` is put back', () => {
  const { car, paint, glass } = model();
  fade(car, 0, 500);
  expect([look(paint), look(glass)]).toEqual([
    [0.5, true],
    [0.125, true],
  ]);
  animator.advance(500);
  fade(car, 0.5);
  expect([paint.opacity, glass.opacity]).toEqual([0.5, 0.125]);
  fade(car, 1);
  expect([look(paint), look(glass)]).toEqual([
    [1, false],
    [0.25, true],
  ]);
  expect([paint.version, glass.version]).toEqual([2, 0]);
});

test('a mesh with children is a model, itself included', () => {
  const { car, glass } = model();
  const own = new MeshBasicMaterial({ opacity: 0.5, transparent: true });
  fade(new Mesh(undefined, own).add(car), 0.5);
  expect([own.opacity, glass.opacity]).toEqual([0.25, 0.125]);
});

test('what is first seen at 0 fades in to 1, and is not opaque while it waits', () => {
  const { car, paint } = model();
  paint.opacity = 0;
  animator.play(car, fadeTo(1, { delay: 100 }));
  animator.advance(0);
  expect(look(paint)).toEqual([0, true]);
  animator.advance(1100);
  expect(look(paint)).toEqual([1, false]);
});

test('a seek and a cancel put `transparent` back', () => {
  const { car, paint } = model();
  const play = fade(car, 0, 1000, { persist: true });
  play.seek(0);
  expect(look(paint)).toEqual([1, false]);
  play.seek(250);
  expect(look(paint)).toEqual([0.75, true]);
  play.cancel();
  expect(look(paint)).toEqual([1, false]);
});

test('it keeps its place among sets of the same opacity', () => {
  const mesh = new Mesh();
  animator.play(mesh, sequence([fadeTo(0.5), set({ material: { opacity: 0 } }), wait(100), fadeTo(0.8)]));
  animator.advance(1600);
  expect(mesh.material.opacity).toBe(0.4);
});

test('each model of an array has its own goal and time, and one call of the function', () => {
  const [a, b, { glass: pane }] = [model(), model(), model()];
  const goal = jest.fn((index) => [0.5, 0, 1][index]);
  animator.play([a.car, b.car, pane], fadeTo(goal), { stagger: [0, 500, 0] });
  animator.advance(1000);
  const opacities = () => [a.paint, a.glass, b.paint, b.glass, pane].map(({ opacity }) => opacity);
  expect(opacities()).toEqual([0.5, 0.125, 0.5, 0.125, 1]);
  expect(goal).toHaveBeenCalledTimes(3);
  fade([a.car, b.car], Float32Array.of(1, 0.5));
  expect(opacities()).toEqual([1, 0.25, 0.5, 0.125, 1]);
});

test('one motion suits models with different glass', () => {
  const [a, b] = [model(), model()];
  b.glass.opacity = 0.5;
  const motion = fadeTo(0.5);
  for (const { car } of [a, b]) animator.play(car, motion);
  frames(1, 1000);
  expect([a.glass.opacity, b.glass.opacity]).toEqual([0.125, 0.25]);
});

test('bad input is refused', () => {
  expect(() => fadeTo(50)).toThrow('fadeTo: opacity must be from 0 to 1, but is 50');
  expect(() => fadeTo('0')).toThrow(TypeError);
  const { car, paint } = model();
  expect(() => fade([car, new Group()], 0)).toThrow(/^fadeTo: object 1 of the target must be a material/);
  expect(() => fade(car, () => 2)).toThrow(RangeError);
  expect(() => fade({}, 0)).toThrow(/^fadeTo: the target must be/);
  expect(look(paint)).toEqual([1, false]);
});
