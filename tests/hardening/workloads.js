// One scene for each feature, of any size. `start` sets it going and returns how to stop it; `read` gives a moving number.
import { BoxGeometry, InstancedMesh, Mesh, Object3D, PlaneGeometry, PointLight } from 'three';
import {
  Easing,
  Grid,
  Group,
  SpriteGroup,
  Tween,
  call,
  clip,
  colorTo,
  curves,
  fadeTo,
  follow,
  moveTo,
  on,
  orbit,
  parallel,
  parseSheet,
  sequence,
  set,
  translate,
  valuesTo,
  warps,
} from 'tweenwarp';
import { instances, warpable } from 'tweenwarp/three';
import { sheetFile } from './fuzz/scene.js';
import { identities } from '../support/poses.js';

const many = (count, make) => Array.from({ length: count }, make);
const loop = { duration: 1000, repeat: Infinity, yoyo: true };
const drift = () =>
  parallel(
    [translate((index) => [1 + index, 0, 0], { ease: curves.mix('quad.out', 'sine.in', 0.5) }), orbit(1)],
    loop,
  );

function played(target, motion, read, options) {
  return {
    read,
    start(animator) {
      const play = animator.play(target, motion, options);
      return { step: (ms) => animator.advance(ms), stop: () => play.cancel() };
    },
  };
}

export const workloads = {
  matrices(count) {
    const matrices = identities(count);
    return played(matrices, drift(), () => matrices[12], { stagger: 1 / count });
  },
  'an InstancedMesh'(count) {
    const mesh = new InstancedMesh(new BoxGeometry(), undefined, count);
    return played(
      instances(mesh),
      parallel([drift(), colorTo('red', loop)]),
      () => mesh.instanceMatrix.array[12],
    );
  },
  'a chase'(count) {
    const mesh = new InstancedMesh(new BoxGeometry(), undefined, count);
    const goals = parallel([moveTo((index) => [1 + index, 0, 0]), colorTo('red')]);
    return {
      read: () => mesh.instanceMatrix.array[12],
      start(animator) {
        const play = animator.chase(instances(mesh), goals, { duration: 1e6 });
        return { step: (ms) => animator.advance(ms), stop: () => play.cancel() };
      },
    };
  },
  objects(count) {
    const objects = many(count, () => new Object3D());
    const path = follow(
      [
        [0, 0, 0],
        [1, 1, 0],
        [2, 0, 1],
      ],
      { ...loop, orient: true },
    );
    return played(objects, parallel([drift(), path]), () => objects[0].position.x);
  },
  values(count) {
    const objects = many(count, () => ({ opacity: 0.5, label: '', color: { r: 0.5, g: 0.5, b: 0.5 } }));
    const motion = sequence([
      set({ label: 'on' }),
      call(() => {}),
      parallel([valuesTo({ opacity: 1 }), colorTo('red')], loop),
    ]);
    return played(objects, motion, () => objects[0].opacity);
  },
  'fades and cameras'(count) {
    const models = many(count, () => new Object3D().add(new Mesh()));
    const cameras = many(count, () => ({ fov: 0.5, updateProjectionMatrix() {} }));
    const motion = parallel([fadeTo(0), on(cameras, valuesTo({ fov: 20 }))], loop);
    return played(models, motion, () => cameras[0].fov);
  },
  'fields and lists'(count) {
    const objects = many(count, () => ({
      light: new PointLight(),
      uniforms: { glow: { value: 0.5 } },
      material: { roughness: 0.5 },
      floats: new Float32Array(1),
      doubles: new Float64Array(1),
      weights: [0.5],
    }));
    const goals = {
      light: { intensity: 2, position: { x: 1, y: 2, z: 3 } },
      uniforms: { glow: { value: 1 } },
      material: { roughness: 1 },
      floats: [1],
      doubles: [1],
      weights: [1],
    };
    return played(objects, valuesTo(goals, loop), () => objects[0].floats[0]);
  },
  'plays with callbacks'(count) {
    const objects = many(count, () => new Object3D());
    const motion = sequence([translate([1, 0, 0], { duration: 1e6 }), call(() => {})]);
    const options = { onStart() {}, onUpdate() {}, onComplete() {} };
    return {
      read: () => objects[0].position.x,
      start(animator) {
        const stop = () => animator.cancel(objects);
        try {
          for (const object of objects) animator.play(object, motion, options);
        } catch (error) {
          stop();
          throw error;
        }
        return { step: (ms) => animator.advance(ms + 0.25), stop };
      },
    };
  },
  'a grid'(count) {
    const grid = new Grid({ width: 1, height: 1, columns: count / 20, rows: 5, tiled: true, normals: true });
    return played(grid, parallel([warps.waves3d(loop), warps.shuffleTiles(loop)]), () => grid.positions[2]);
  },
  'a geometry'(count) {
    const geometry = new PlaneGeometry(1, 1, count / 10 - 1, 9);
    return played(warpable(geometry), warps.waves3d(loop), () => geometry.attributes.position.array[2]);
  },
  'a crowd'(count) {
    const crowd = new SpriteGroup({
      sheet: parseSheet(sheetFile()),
      layers: { body: 'body_{clip}_' },
      count,
    });
    return played(crowd, clip('idle', { repeat: Infinity }), () => crowd.uvs[0], { stagger: 1 });
  },
  'separate sprites'(count) {
    const sheet = parseSheet(sheetFile());
    const groups = many(count, () => new SpriteGroup({ sheet, layers: { body: 'body_{clip}_' } }));
    const read = () => groups.every((group) => group.positions) && groups[0].uvs[0];
    const idle = clip('idle', { repeat: Infinity });
    return played({}, parallel(groups.map((group) => on(group, idle))), read);
  },
  tweens(count) {
    const objects = many(count, () => ({ x: 0.5, y: 0.5 }));
    return {
      read: () => objects[0].x,
      start() {
        const group = new Group();
        const stop = () => group.getAll().forEach((tween) => tween.stop());
        let time = 0;
        try {
          for (const object of objects)
            new Tween(object, group)
              .to({ x: object.x + 1, y: 2 })
              .easing(Easing.Cubic.Out)
              .repeat(Infinity)
              .start(0);
          group.update(0);
        } catch (error) {
          stop();
          throw error;
        }
        return { step: (ms) => group.update((time += ms)), stop };
      },
    };
  },
};
