// A three.js set-up. Apart from the rest of the kit, so that only the scenes that use three.js load it.
import {
  type InstancedMesh,
  type MeshBasicMaterial,
  type Object3D,
  MathUtils,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Vector2,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { webgl } from './gl.js';
import { onArrowKey } from './input.js';
import type { Stage } from './scene.js';

type Eye = readonly [x: number, y: number, z: number];

export interface ThreeView {
  readonly renderer: WebGLRenderer;
  readonly scene: Scene;
  readonly camera: PerspectiveCamera;
  /** Dragging and the arrow keys turn the camera round its target, and the wheel zooms, within limits. */
  readonly orbit: OrbitControls;
  /** The ray under a pointer that hovers. A finger never does, and a click ends a hover until the pointer moves on. */
  hoverRay(): Raycaster | undefined;
  /** Hears each click or tap that is not a drag. */
  onTap(listener: (ray: Raycaster) => void): void;
  /** Updates `orbit`, and draws. */
  render(): void;
}

/** The angle seen across the shorter side of the canvas, so that a tall one crops nothing. */
const fieldOfView = MathUtils.degToRad(40);
/** In radians. */
const turnPerKey = 0.1;
/** In CSS pixels: a pointer that has moved less since it was pressed has stayed in place. */
const slack = 5;

function orbitControls(stage: Stage, camera: PerspectiveCamera): OrbitControls {
  const orbit = new OrbitControls(camera, stage.canvas);
  // Zooming closer, or panning, would take the camera inside what it looks at.
  orbit.minDistance = 0.5 * camera.position.length();
  orbit.maxDistance = 3 * camera.position.length();
  orbit.enablePan = false;
  // An upward swipe still scrolls the page on a phone.
  stage.canvas.style.touchAction = 'pan-y';
  stage.canvas.tabIndex = 0;
  onArrowKey(stage, (right, up) => {
    orbit.dispatchEvent({ type: 'start' });
    orbit.rotateLeft(-turnPerKey * right);
    orbit.rotateUp(turnPerKey * up);
    orbit.dispatchEvent({ type: 'end' });
  });
  return orbit;
}

function pointing({ canvas }: Stage, camera: PerspectiveCamera): Pick<ThreeView, 'hoverRay' | 'onTap'> {
  const raycaster = new Raycaster();
  let hover: Vector2 | undefined;
  /** Where the pointer was pressed, until it moves from there. */
  let pressed: Vector2 | undefined;
  const placeOf = ({ offsetX, offsetY }: MouseEvent) => new Vector2(offsetX, offsetY);
  const rayAt = ({ x, y }: Vector2) => {
    const place = new Vector2((2 * x) / canvas.clientWidth - 1, 1 - (2 * y) / canvas.clientHeight);
    raycaster.setFromCamera(place, camera);
    return raycaster;
  };
  canvas.addEventListener('pointerdown', (event) => (pressed = placeOf(event)));
  canvas.addEventListener('pointermove', (event) => {
    if (pressed && pressed.distanceTo(placeOf(event)) < slack) return;
    pressed = undefined;
    hover = event.buttons || event.pointerType === 'touch' ? undefined : placeOf(event);
  });
  for (const type of ['pointerup', 'pointerleave']) canvas.addEventListener(type, () => (hover = undefined));
  return {
    hoverRay: () => hover && rayAt(hover),
    onTap: (listener) => canvas.addEventListener('click', () => pressed && listener(rayAt(pressed))),
  };
}

/** Takes `object` out of its scene, and frees what it holds on the GPU. Leaving the scene needs none of this. */
export function discard(object: Object3D): void {
  object.removeFromParent().traverse((child) => {
    const mesh = child as Partial<InstancedMesh<InstancedMesh['geometry'], MeshBasicMaterial>>;
    for (const held of [mesh.geometry, mesh.material?.map, mesh.material, mesh]) held?.dispose?.();
  });
}

/** An empty scene, seen from `eye` towards the origin, by a camera that the user cannot move. */
export function fixedView(stage: Stage, eye: Eye): Pick<ThreeView, 'renderer' | 'scene' | 'camera'> {
  const renderer = new WebGLRenderer({ canvas: stage.canvas, context: webgl(stage, { antialias: true }) });
  const camera = new PerspectiveCamera();
  camera.position.set(...eye);
  camera.lookAt(0, 0, 0);
  renderer.setClearColor(0, 0);
  stage.onResize((width, height) => {
    renderer.setSize(width, height, false);
    camera.aspect = width / height;
    camera.fov = MathUtils.radToDeg(2 * Math.atan(Math.tan(fieldOfView / 2) / Math.min(camera.aspect, 1)));
    camera.updateProjectionMatrix();
  });
  // At once, since what it holds would be foreign to a restored context.
  stage.canvas.addEventListener('webglcontextlost', () => renderer.dispose());
  stage.onLeave(() => renderer.dispose());
  return { renderer, scene: new Scene(), camera };
}

/** The same, for the user to look round and point at. */
export function threeView(stage: Stage, eye: Eye): ThreeView {
  const { renderer, scene, camera } = fixedView(stage, eye);
  const orbit = orbitControls(stage, camera);
  stage.onLeave(() => orbit.dispose());
  return {
    renderer,
    scene,
    camera,
    orbit,
    ...pointing(stage, camera),
    render() {
      orbit.update();
      renderer.render(scene, camera);
    },
  };
}
