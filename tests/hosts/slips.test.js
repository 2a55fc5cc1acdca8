// Slips that come from the habits of other libraries: none may pass in silence.
import { Mesh } from 'three';
import { Animator, SpriteGroup, colorTo, fadeTo, moveTo, on, parseSheet, rotate } from 'tweenwarp';
import { scaleTo, sequence, translate, valuesTo } from 'tweenwarp';
import { instances } from 'tweenwarp/three';

const mesh = new Mesh();
const gltf = { scene: mesh, animations: [] };
const play = (target, motion) => new Animator().play(target, motion);
const sprites = () =>
  new SpriteGroup({ sheet: parseSheet({ frames: { hero: { frame: { x: 0, y: 0, w: 8, h: 8 } } } }) });

test.each([
  ['play on the object that it belongs to', () => play(mesh.position, moveTo({ x: 1 }))],
  ['play on the object that it belongs to', () => play(mesh.rotation, rotate(1))],
  ['use the ref’s current', () => play(mesh, on({ current: null }, rotate(1)))],
  ['use the ref’s current', () => play({ current: mesh }, colorTo('red'))],
  ['use the ref’s current', () => instances({ current: mesh })],
  ['use its scene', () => play(gltf, rotate(1))],
  ['use its scene', () => play(gltf, fadeTo(0))],
  ['use the view or mesh that shows it', () => play(sprites(), fadeTo(0))],
  ['use the view or mesh that shows it', () => play(sprites(), colorTo('red'))],
])('a wrong target is told to %s (%#)', (remedy, call) => expect(call).toThrow(remedy));

test('a playback has no play() that would seem to resume it', () => {
  expect(play(new Mesh(), rotate(1)).play).toBeUndefined();
});

const stop = { x: 1, y: 2, z: 3, duration: 300 };
test.each([
  [1, moveTo({ x: 1, duration: 300 })],
  [1, moveTo(stop)],
  [1, sequence([rotate(1), translate({ y: 1, ease: 'quad.in' })])],
  [1, scaleTo({ y: 2, delay: 100 }, { duration: 300 })],
  [0, moveTo(stop, { duration: stop.duration })],
  [0, valuesTo({ duration: 300 })],
  [0, valuesTo({ x: 1, duration: 300 })],
])('timing inside a vector gives %d warnings (%#)', (count, motion) => {
  const warnings = [];
  const animator = new Animator({ onWarning: (message) => warnings.push(message) });
  animator.play(Object.assign(new Mesh(), { x: 0, duration: 0 }), motion);
  expect(warnings).toEqual(Array(count).fill(expect.stringContaining('timing inside a vector')));
});
