// The browser's half of pixels.test.js.
import * as THREE from 'three';
import { Animator, fadeTo, valuesTo } from 'tweenwarp';

const SIZE = 200;

function square(x, settings) {
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial(settings));
  return mesh.translateX(x);
}

/** A red square and a pane of blue glass on black, seen from 4 away: at the start, and after each of three plays. */
export function measure() {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(SIZE, SIZE);
  const model = new THREE.Group().add(
    square(-0.5, { color: 'red' }),
    square(0.5, { color: 'blue', opacity: 0.5, transparent: true }),
  );
  const scene = Object.assign(new THREE.Scene().add(model), { background: new THREE.Color('black') });
  const camera = new THREE.PerspectiveCamera(90).translateZ(4);
  const animator = new Animator();

  function look() {
    renderer.render(scene, camera);
    const canvas = Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE });
    const context = document.body.appendChild(canvas).getContext('2d');
    context.drawImage(renderer.domElement, 0, 0);
    const row = context.getImageData(0, SIZE / 2, SIZE, 1).data;
    const reds = row.filter((part, at) => at % 4 === 0 && part > 0);
    return { red: row[4 * (SIZE / 2 - 10)], blue: row[4 * (SIZE / 2 + 10) + 2], width: reds.length };
  }
  function after(target, motion) {
    animator.play(target, motion);
    animator.advance(1000);
    return look();
  }
  return {
    start: look(),
    faded: after(model, fadeTo(0.4)),
    restored: after(model, fadeTo(1)),
    zoomed: after(camera, valuesTo({ fov: 40 })),
  };
}
