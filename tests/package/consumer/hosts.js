// A little of every entry, each with its own host.
import { advance, createRoot, extend } from '@react-three/fiber';
import { MeshPlane, RenderTexture } from 'pixi.js';
import { createElement, useEffect, useRef } from 'react';
import { BoxGeometry, Group, InstancedMesh, Object3D, WebGLRenderer } from 'three';
import { Animator, SpriteGroup, clip, moveTo, parseSheet, warps } from 'tweenwarp';
import { gpuInstances, gpuMatrices } from 'tweenwarp/gpu';
import { motionToJSON, parseMotion } from 'tweenwarp/json';
import { Tween, update } from 'tweenwarp/legacy';
import { spriteView, warpable } from 'tweenwarp/pixi';
import { useMotion } from 'tweenwarp/react';
import { instances } from 'tweenwarp/three';

const move = moveTo([8, 0, 0]);

function halfway(target, motion) {
  const animator = new Animator();
  animator.play(target, motion);
  animator.advance(500);
  return target;
}

/** A shader takes a few frames to compile, during which the core stands in. */
async function halfwayOnGpu(target, matrices) {
  const animator = new Animator();
  const play = animator.play(target, moveTo([8, 0, 0], { duration: 1e6 }));
  for (let frame = 0; frame < 600 && target.mode !== 'gpu'; frame++) {
    await new Promise(requestAnimationFrame);
    animator.advance(1);
  }
  animator.advance(5e5 - play.time);
  const { reason } = target;
  target.sync();
  return reason ?? Math.round(1000 * matrices[12]) / 1000;
}

const jobs = {
  async gpu() {
    const mesh = new InstancedMesh(new BoxGeometry(), undefined, 100);
    const array = mesh.instanceMatrix.array.slice();
    const gl = document.createElement('canvas').getContext('webgl2');
    const ofMesh = await halfwayOnGpu(gpuInstances(mesh, new WebGLRenderer()), mesh.instanceMatrix.array);
    return `${ofMesh} ${await halfwayOnGpu(gpuMatrices(gl, array), array)}`;
  },

  json: () => halfway(new Object3D(), parseMotion(JSON.stringify(motionToJSON(move)))).position.x,

  legacy() {
    const point = { x: 0 };
    new Tween(point).to({ x: 8 }, 1000).start(0);
    update(250);
    return point.x;
  },

  three() {
    const mesh = new InstancedMesh(new BoxGeometry(), undefined, 1);
    halfway(instances(mesh), move);
    return mesh.instanceMatrix.array[12];
  },

  pixi() {
    const texture = RenderTexture.create({ width: 16, height: 16 });
    const plane = new MeshPlane({ texture });
    halfway(warpable(plane), warps.flipX());
    const frames = [0, 1].map((x) => ({ filename: `go_${x}`, frame: { x, y: 0, w: 1, h: 1 } }));
    const group = new SpriteGroup({ sheet: parseSheet({ frames }), layers: { body: '{clip}_' } });
    const view = spriteView(group, texture);
    halfway(group, clip('go', { fps: 3 }));
    return `${Math.round(plane.geometry.positions[0])} ${view.children[0].texture.label}`;
  },

  async react() {
    function Mover({ onMount }) {
      const ref = useRef(null);
      useMotion(ref, move, []);
      useEffect(() => onMount(ref.current), [onMount]);
      return createElement('group', { ref });
    }
    extend({ Group });
    const root = createRoot(document.createElement('canvas'));
    await root.configure({ frameloop: 'never', size: { width: 8, height: 8, top: 0, left: 0 } });
    const group = await new Promise((onMount) => root.render(createElement(Mover, { onMount })));
    advance(0);
    advance(0.5);
    return group.position.x;
  },
};

Promise.all(Object.entries(jobs).map(async ([name, job]) => `${name} ${await job()}`)).then((results) =>
  console.log(`result: ${results.join(', ')}`),
);
