// Warps on the real MeshPlane, against a Grid that is seen through a three.js camera.
import { PerspectiveCamera, Mesh as ThreeMesh, PlaneGeometry as ThreePlane, Vector3 } from 'three';
import { Animator, Grid, moveTo, on, parallel, warps } from 'tweenwarp';
import * as three from 'tweenwarp/three';
import { animator, frames, pixi } from '../hosts/support.js';
import { expectClose } from '../support/poses.js';
import { seeded } from '../support/random.js';

const { warpable } = await import('tweenwarp/pixi');
const { MeshPlane, PlaneGeometry, Sprite, Texture, TextureSource } = pixi;

const textureOf = (width, height) => new Texture({ source: new TextureSource({ width, height }) });
const planeOf = (width = 200, height = 100, verticesX = 9, verticesY = 7) =>
  new MeshPlane({ texture: textureOf(width, height), verticesX, verticesY });
const shown = (plane) => [...plane.geometry.positions];

/** Where the vertices of a grid like `plane` are seen, `time` into `motion`, from `distance` before its middle. */
function seen(plane, motion, time, distance) {
  const { width, height, verticesX, verticesY } = plane.geometry;
  const grid = new Grid({ width, height, columns: verticesX - 1, rows: verticesY - 1 });
  new Animator().play(grid, motion, { paused: true }).seek(time).stop();
  distance ??=
    Math.max(width, height) / 2 +
    2.5 * Math.max(...grid.positions.filter((_, at) => at % 3 === 2).map(Math.abs));
  const camera = new PerspectiveCamera((360 / Math.PI) * Math.atan(height / 2 / distance), width / height);
  camera.position.set(width / 2, height / 2, distance);
  camera.updateMatrixWorld();
  return Array.from({ length: verticesX * verticesY }, (_, vertex) => {
    const row = verticesY - 1 - Math.floor(vertex / verticesX);
    const { x, y } = new Vector3()
      .fromArray(grid.positions, 3 * (row * verticesX + (vertex % verticesX)))
      .project(camera);
    return [((1 + x) * width) / 2, ((1 - y) * height) / 2];
  }).flat();
}

test.each(['liquid', 'waves', 'waves3d', 'ripple', 'lens', 'twirl', 'flipX', 'flipY', 'pageTurn'])(
  '%s is a grid’s, in perspective and the right way up',
  (name) => {
    const random = seeded(name.length);
    for (let round = 0; round < 5; round++) {
      const plane = planeOf(...[400, 400, 20, 20].map((most) => random.integer(most / 4, most)));
      const rest = shown(plane);
      const perspective = random.pick([undefined, 700, 3000]);
      const time = random.between(100, 900);
      const play = animator.play(warpable(plane, { perspective }), warps[name]());
      animator.advance(time);
      expectClose(shown(plane), seen(plane, warps[name](), time, perspective), 0.01);
      expect(shown(plane)).not.toEqual(rest);
      play.cancel();
      expect(shown(plane)).toEqual(rest);
    }
  },
);

test('a centre is in the plane’s own coordinates, and may be live', () => {
  const [fixed, live] = [planeOf(), planeOf()];
  const pointer = new pixi.Point(0, 0);
  animator.play(warpable(fixed), warps.lens({ center: [50, 20] }));
  animator.play(warpable(live), warps.lens({ center: pointer }));
  pointer.set(50, 20);
  animator.advance(500);
  for (const plane of [fixed, live])
    expectClose(shown(plane), seen(plane, warps.lens({ center: [50, 80] }), 500), 0.01);
});

test('the top edge is the one at y = 0', () => {
  const plane = planeOf();
  const rest = shown(plane);
  animator.play(warpable(plane), warps.shaky({ range: 5, pin: ['top'] }));
  animator.advance(500);
  expect(shown(plane).slice(0, 18)).toEqual(rest.slice(0, 18));
  expect(shown(plane).slice(-18)).not.toEqual(rest.slice(-18));
});

test('a custom warp has the plane’s own axes', () => {
  const plane = planeOf(200, 100, 2, 2);
  const lean = warps.custom((positions) => {
    for (let at = 0; at < positions.length; at += 3) {
      positions[at] += positions[at + 1];
      positions[at + 1] += 5;
    }
  });
  animator.play(warpable(plane), lean);
  animator.advance(500);
  expect(shown(plane)).toEqual([0, 5, 200, 5, 100, 105, 300, 105]);
});

test('bounds and hits follow, and reset restores the vertices and the triangles', () => {
  const plane = planeOf();
  const [rest, indices] = [shown(plane), [...plane.geometry.indices]];
  expect(plane.getBounds().minX).toBe(0);
  animator.play(warpable(plane), warps.pageTurn());
  animator.advance(250);
  expect([...plane.geometry.indices]).not.toEqual(indices);
  animator.advance(750);
  expect(plane.getBounds().minX).toBeCloseTo(-200, 3);
  expect([-90, 90].map((x) => plane.containsPoint({ x, y: 40 }))).toEqual([true, false]);
  warpable(plane).reset();
  expect([shown(plane), [...plane.geometry.indices]]).toEqual([rest, indices]);
});

test('what comes past the viewer stays finite', () => {
  const plane = planeOf();
  animator.play(warpable(plane, { perspective: 50 }), warps.flipX());
  for (let frame = 0; frame < 20; frame++) {
    animator.advance(50);
    expect(Math.max(...shown(plane).map(Math.abs))).toBeLessThan(2000);
  }
});

describe('a plane that is rebuilt', () => {
  const resizes = [
    ['for another texture', (plane) => (plane.texture = textureOf(400, 200))],
    ['for a resized texture', (plane) => plane.texture.source.resize(400, 200)],
    [
      'with another geometry',
      (plane) =>
        (plane.geometry = new PlaneGeometry({ width: 400, height: 200, verticesX: 9, verticesY: 7 })),
    ],
  ];

  test.each(resizes)('%s plays on at its new size, and ends at its new rest', (_, resize) => {
    const plane = planeOf();
    const pointer = { x: 0, y: 0 };
    const play = animator.play(warpable(plane), warps.ripple({ center: pointer }));
    animator.advance(300);
    resize(plane);
    animator.advance(50);
    Object.assign(pointer, { x: 100, y: 50 });
    animator.advance(50);
    expectClose(shown(plane), seen(plane, warps.ripple({ center: [100, 150] }), 400), 0.01);
    animator.advance(600);
    expect([play.state, shown(plane)]).toEqual(['finished', shown(planeOf(400, 200))]);
  });

  test.each(resizes)('%s at rest gives the next play its size', (_, resize) => {
    const plane = planeOf();
    const target = warpable(plane);
    const motion = warps.waves({ amplitude: 9 });
    animator.play(target, motion);
    animator.advance(1000);
    resize(plane);
    animator.play(target, motion);
    animator.advance(400);
    expectClose(shown(plane), seen(plane, motion, 400), 0.01);
  });

  test('keeps a finished flip, as when a card is given its back', () => {
    const plane = planeOf();
    animator.play(warpable(plane), warps.flipX());
    animator.advance(1000);
    plane.texture = textureOf(80, 300);
    expectClose(shown(plane), seen(plane, warps.flipX(), 1000), 0.01);
  });

  test.each([
    ['built again', ({ geometry }) => Object.assign(geometry, { verticesX: 4 }).build({})],
    ['replaced', (plane) => (plane.geometry = planeOf(200, 100, 4).geometry)],
  ])('with more or fewer vertices plays on, when %s', (_, rebuild) => {
    const plane = planeOf();
    const motion = parallel([warps.liquid(), warps.custom(() => {}), warps.pageTurn()]);
    animator.play(warpable(plane), motion);
    animator.advance(250);
    rebuild(plane);
    animator.advance(10);
    expectClose(shown(plane), seen(plane, motion, 260), 0.01);
    warpable(plane).reset();
    const { positions, indices } = planeOf(200, 100, 4).geometry;
    expect([plane.geometry.positions, plane.geometry.indices]).toEqual([positions, indices]);
  });

  test('gives back a geometry that it no longer has as it was', () => {
    const plane = planeOf();
    const { geometry } = plane;
    animator.play(warpable(plane), warps.pageTurn());
    animator.advance(250);
    plane.geometry = planeOf().geometry;
    frames(1);
    expect([geometry.positions, geometry.indices]).toEqual([
      planeOf().geometry.positions,
      planeOf().geometry.indices,
    ]);
  });
});

test('vertices that were moved at rest are the new rest', () => {
  const plane = planeOf();
  const target = warpable(plane);
  plane.geometry.positions[0] = -30;
  const rest = shown(plane);
  animator.play(target, warps.flipX());
  animator.advance(1000);
  expect(shown(plane)[0]).toBeCloseTo(200, 3);
  target.reset();
  expect(shown(plane)).toEqual(rest);
});

test('a destroyed plane’s warps end quietly', () => {
  const [plane, sprite] = [planeOf(), new Sprite()];
  const target = warpable(plane);
  const alone = animator.play(target, warps.liquid({ repeat: Infinity }));
  const shared = animator.play(parallel([on(target, warps.flipX()), on(sprite, moveTo({ x: 10 }))]));
  frames(2, 100);
  plane.destroy(true);
  frames(2, 100);
  expect([alone.state, shared.state, sprite.x]).toEqual(['stopped', 'playing', 4]);
  target.reset();
  expect(() => warpable(plane)).toThrow('the plane has been destroyed');
});

test.each([
  [() => animator.play(planeOf(), warps.ripple()), 'use warpable(meshPlane) from tweenwarp/pixi'],
  [() => animator.play(new Sprite(), warps.ripple()), 'show its texture on a MeshPlane'],
  [() => animator.play(new ThreeMesh(), warps.ripple()), 'use warpable(geometry) from tweenwarp/three'],
  [() => warpable(new Sprite()), 'show its texture on a MeshPlane'],
  [() => warpable(planeOf().geometry), 'use warpable(meshPlane)'],
  [() => warpable(new ThreePlane()), 'use warpable(geometry) from tweenwarp/three'],
  [() => warpable(), 'plane must be a MeshPlane, but is undefined'],
  [() => three.warpable(planeOf()), 'use warpable(meshPlane) from tweenwarp/pixi'],
  [() => warpable(planeOf(), { perspective: 0 }), 'perspective must be greater than 0'],
  [() => animator.play(warpable(planeOf()), warps.splitRows()), 'needs a Grid made with tiled: true'],
])('%s says: %s', (call, message) => expect(call).toThrow(message));
