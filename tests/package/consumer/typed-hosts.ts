import { type Container, MeshPlane, Particle, Sprite, type Spritesheet, Texture } from 'pixi.js';
import { createElement, useRef } from 'react';
import type { Mesh } from 'three';
import { Animator, SpriteGroup, moveTo, parseSheet, scaleTo, warps } from 'tweenwarp';
import { spriteView, warpable } from 'tweenwarp/pixi';
import { Presence, useAnimator, useChase, useMotion } from 'tweenwarp/react';

const animator = new Animator();
const plane = new MeshPlane({ texture: Texture.WHITE });
animator.play(warpable(plane, { perspective: 800 }), warps.lens({ center: plane.toLocal({ x: 0, y: 0 }) }));
animator.play([new Particle(Texture.WHITE), new Sprite()], moveTo({ x: 1 }));

export function viewOf(spritesheet: Spritesheet): Container {
  return spriteView(new SpriteGroup({ sheet: parseSheet(spritesheet) }).attach(new Sprite()), spritesheet);
}

export function Card({ x }: { x: number }) {
  const ref = useRef<Mesh>(null);
  useChase(ref, moveTo({ x }), [x]);
  useMotion(ref, scaleTo(2), []).current?.pause();
  useAnimator() satisfies Animator;
  return createElement(Presence, { exit: scaleTo(0) });
}

// @ts-expect-error: not a mesh
warpable(new Sprite());
// @ts-expect-error: not a group
spriteView(plane, Texture.WHITE);
// @ts-expect-error: not a motion
useMotion({ current: null }, 'spin', []);
