import { DirectionalLight, HemisphereLight, Vector3 } from 'three';
import { Animator } from 'tweenwarp';
import { type Stage, element, onArrowKey } from '../../kit/index.js';
import { fixedView } from '../../kit/three.js';
import { productPage } from './motion.js';
import { makeRover } from './rover.js';

const captions: Record<string, string> = {
  Rover: 'Scroll to take it apart.',
  Inside: 'Eight parts, and no screws.',
  Wheel: 'Four wheels that never go flat.',
  Scout: 'The scout keeps watch, and so does the camera.',
};
const swatches = { Mint: '#4fe0c8', Gold: '#ffc94d', Crimson: '#e0335a', Sky: '#5aa2ff' };
/** How far in front of the camera the marker floats. */
const markerDistance = 4;

export default function productScene(stage: Stage): void {
  const { canvas, controls } = stage;
  const { renderer, scene, camera } = fixedView(stage, [5, 2, 7]);
  const rover = makeRover();
  const sun = new DirectionalLight(0xffffff, 2.4);
  sun.position.set(3, 6, 5);
  scene.add(sun, new HemisphereLight(0xdfe6ff, 0x4a3a6a, 1.6), camera, rover.scout, ...rover.parts);
  camera.add(rover.marker);
  rover.marker.position.z = -markerDistance;
  rover.marker.visible = false;

  const animator = new Animator();
  const showSection = controls.readout('Section', 'var(--accent)');
  const { page, scroll, paint, point } = productPage(animator, camera, rover, (name) =>
    showSection(name ?? ''),
  );
  for (const play of animator.plays()) if (play.duration < Infinity) stage.respond(play);
  showSection(page.label ?? '');

  const sections = Object.keys(page.labels).map((name) =>
    element('section', {}, element('p', {}, element('b', {}, name), captions[name])),
  );
  const scroller = element('div', { className: 'scroller', tabIndex: 0, ariaLabel: 'Sections' }, ...sections);
  canvas.after(scroller);
  scroller.addEventListener('scroll', () => {
    // Scroll positions are rounded, so the share is too, or a section's own place could fall just short of its label.
    const screens = Math.round((100 * scroller.scrollTop) / sections[0].offsetHeight) / 100;
    const share = Math.min(screens / (sections.length - 1), 1);
    if (stage.paused) page.progress = share;
    else scroll(share);
    stage.redraw();
  });
  scroller.addEventListener('pointermove', ({ clientX, clientY }) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const place = new Vector3((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height, 0);
    place.applyMatrix4(camera.projectionMatrixInverse);
    stage.respond(point(place.multiplyScalar(-markerDistance / place.z)));
    rover.marker.visible = true;
  });
  scroller.addEventListener('pointerleave', () => (rover.marker.visible = false));
  onArrowKey(stage, (right, up) => scroller.scrollBy(0, ((right - up) * scroller.clientHeight) / 4));
  const names = Object.keys(swatches) as (keyof typeof swatches)[];
  controls.choice('Colour', names, 'Mint', (name) => stage.respond(paint(swatches[name])));

  stage.onLeave(() => {
    animator.stop();
    scroller.remove();
  });
  stage.onFrame((_, step) => {
    animator.advance(step);
    renderer.render(scene, camera);
  });
}
