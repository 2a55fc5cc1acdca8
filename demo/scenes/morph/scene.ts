import { DirectionalLight, Fog, HemisphereLight } from 'three';
import { Animator, type Playback } from 'tweenwarp';
import { type Stage, formatCount } from '../../kit/index.js';
import { threeView } from '../../kit/three.js';
import { makeCloud, pick } from './cloud.js';
import { type Layout, type LayoutName, layoutNames, makeLayout } from './layouts.js';
import { morpher } from './motion.js';

const tourInterval = 3600;

export default function morph(stage: Stage): void {
  const { canvas, controls } = stage;
  const { scene, camera, hoverRay, onTap, render } = threeView(stage, [4.5, 4.5, 9.4]);
  const count = stage.count(50_000, 1_000_000);
  const layouts: Partial<Record<LayoutName, Layout>> = {};
  const layoutOf = (name: LayoutName) => (layouts[name] ??= makeLayout(name, count));
  const mesh = makeCloud(layoutOf(layoutNames[0]));
  const sun = new DirectionalLight(0xffffff, 2);
  sun.position.set(1, 3, 2);
  scene.add(mesh, sun, new HemisphereLight(0xffffff, 0x8080b0, 1.6));
  const fog = (scene.fog = new Fog(0x0d1122));

  const animator = new Animator();
  const { morphTo, hover } = morpher(animator, mesh);
  const measure = controls.meter('Update', 'var(--accent)');
  controls.readout('Instances')(formatCount(count));
  const showHovered = controls.readout('Pulsing');
  let untilNext = tourInterval / 3;
  let hovered: number | undefined;
  let pulse: Playback | undefined;
  let pointerMoved = false;

  function go(name: LayoutName): void {
    buttons.value = name;
    untilNext = tourInterval;
    stage.respond(morphTo(layoutOf(name)));
  }

  function point(index?: number): void {
    if (index === hovered) return;
    const previous = pulse;
    pulse = hover((hovered = index));
    showHovered(index === undefined ? '–' : `#${index}`);
    // While the clock stands still, a change shows at once.
    if (!stage.paused) return;
    previous?.cancel();
    pulse?.seek(400);
  }

  const buttons = controls.choice('Layout', layoutNames, layoutNames[0], (name) => {
    tour.value = false;
    go(name);
  });
  const tour = controls.switch('Tour', true, () => (untilNext = 0));
  controls.button('Pulse any one', () => point(Math.floor(Math.random() * count)));
  for (const type of ['pointermove', 'pointerleave'])
    canvas.addEventListener(type, () => (pointerMoved = true));
  onTap(({ ray }) => {
    point(pick(mesh, ray));
    pointerMoved = false;
  });

  stage.onLeave(() => animator.stop());
  stage.onFrame((_, step) => {
    if (tour.value && (untilNext -= step) < 0) {
      go(layoutNames[(layoutNames.indexOf(buttons.value) + 1) % layoutNames.length]);
    }
    if (pointerMoved) {
      const ray = hoverRay()?.ray;
      point(ray && pick(mesh, ray));
      pointerMoved = false;
    }
    // Frames with nothing to do would flatter the average.
    if (step && !animator.idle) measure(() => animator.advance(step));
    else animator.advance(step);
    fog.near = camera.position.length() - 2;
    fog.far = fog.near + 8;
    render();
  });
}
