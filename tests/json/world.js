// Targets of every kind, with the functions that files name, and a record of what a motion does to them.
import { Color, Mesh, Object3D, Vector2 } from 'three';
import { Animator, Grid, SpriteGroup, parseSheet } from 'tweenwarp';

const frames = [1, 2, 3].map((n) => ({ filename: `walk_${n}.png`, frame: { x: 8 * n, y: 0, w: 8, h: 8 } }));

export function makeWorld() {
  const log = [];
  const targets = {
    box: new Mesh(),
    crowd: Array.from({ length: 4 }, () => new Mesh()),
    subject: new Object3D(),
    props: { level: 1, list: [1, 2], tint: new Color(), name: 'a', on: false, map: null, run: null },
    grid: new Grid({ width: 4, height: 3, columns: 4, rows: 3, tiled: true }),
    hero: new SpriteGroup({ sheet: parseSheet({ frames }), layers: { main: '{clip}_' } }),
    pointer: new Vector2(1, 2),
    texture: new (class Texture {
      id = 7;
    })(),
  };
  targets.subject.position.set(3, 1, -2);
  targets.crowd.forEach((mesh, index) => mesh.position.set(index, 0, -index));
  const functions = {
    note: (count) => log.push(count),
    half: (index) => 0.5 + index / 2,
    place: (index, count) => [index, count, -1],
    square: (t) => t * t,
    lift: (positions, progress) => (positions[2] += progress),
  };
  const stateOf = (mesh) => {
    if (mesh.matrixAutoUpdate) mesh.updateMatrix();
    return [...mesh.matrix.elements, ...mesh.material.color.toArray(), mesh.material.opacity];
  };
  // As text, in which -0 is 0.
  const state = () =>
    JSON.stringify([
      [targets.box, ...targets.crowd].map(stateOf),
      { ...targets.props, tint: targets.props.tint.toArray(), run: targets.props.run?.name },
      [...targets.grid.positions],
      [targets.hero.clip, targets.hero.index],
      log,
    ]);
  return { targets, functions, state };
}

/** Plays `makeMotion({ targets, functions })` on a new world's box, and gives the world's state as time passes. */
export function trace(makeMotion, updates = 12) {
  const { state, ...names } = makeWorld();
  const animator = new Animator();
  const { duration, labels } = animator.play(names.targets.box, makeMotion(names));
  const interval = (1.03 * Math.min(duration, 60_000)) / updates;
  const states = Array.from({ length: updates }, () => {
    names.targets.pointer.x += 0.01;
    animator.advance(interval);
    return state();
  });
  animator.cancel();
  return { duration, labels, states };
}
