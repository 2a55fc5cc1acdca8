import { DirectionalLight, HemisphereLight, type Raycaster, Vector3 } from 'three';
import { Animator } from 'tweenwarp';
import type { Stage } from '../../kit/index.js';
import { threeView } from '../../kit/three.js';
import { type Part, makeEngine } from './engine.js';
import { pilot, rig } from './motion.js';
import { pick } from './pick.js';

const home = new Vector3(-6.4, 1.8, 9);
const middle = new Vector3(-0.6, -0.1, 0);
const whole = 'Whole engine';
/** How near the camera may come to the middle of a part, and to that of the whole engine. */
const nearest = { part: 3, engine: 6 };

const boundsOf = ({ mesh }: Part) => mesh.geometry.boundingSphere!;
const centerOf = (part?: Part) => (part ? boundsOf(part).center.clone().add(part.mesh.position) : middle);

function eyeFor(part?: Part): Vector3 {
  if (!part) return home;
  const offset = home.clone().setLength(nearest.part + 2 * boundsOf(part).radius);
  return offset.add(centerOf(part));
}

export default function explodedView(stage: Stage): void {
  const { canvas, controls } = stage;
  const { scene, orbit, hoverRay, onTap, render } = threeView(stage, home.toArray());
  orbit.target.copy(middle);
  const parts = makeEngine();
  const meshes = parts.map(({ mesh }) => mesh);
  for (const { geometry } of meshes) geometry.computeBoundingSphere();
  const sun = new DirectionalLight(0xffffff, 2.2);
  sun.position.set(-4, 6, 5);
  scene.add(sun, new HemisphereLight(0xdfe6ff, 0x4a3a6a, 1.5), ...meshes);

  const animator = new Animator();
  const { explosion, highlight } = rig(animator, parts);
  const { flyTo, face } = pilot(animator, orbit);
  let lit: Part | undefined;
  let visited: Part | undefined;
  let scrubbed = false;

  // During a visit the other parts stay faded, and the pointer goes through them.
  const partOn = (ray?: Raycaster) => ray && pick(ray, visited ? [] : parts, visited ?? lit);

  function visit(part?: Part): void {
    visited = part;
    places.value = part?.name ?? whole;
    stage.respond(flyTo(eyeFor(part), centerOf(part)));
  }

  const showName = controls.readout('Part', 'var(--accent)');
  const percent = (share: number) => `${Math.round(100 * share)}%`;
  const slider = controls.slider('Apart', { min: 0, max: 1, value: 0, format: percent }, (share) => {
    scrubbed = true;
    if (stage.paused) explosion.pause().progress = share;
    else explosion.scrub(share);
  });
  slider.element.style.flexBasis = '100%';
  const places = controls.choice('Fly to', [whole, ...parts.map(({ name }) => name)], whole, (name) =>
    visit(parts.find((part) => part.name === name)),
  );
  onTap((ray) => visit(partOn(ray)));

  stage.respond(explosion);
  stage.onLeave(() => animator.stop());
  stage.onFrame((_, step) => {
    const hovered = partOn(hoverRay());
    canvas.style.cursor = hovered ? 'pointer' : '';
    if ((visited ?? hovered) !== lit) stage.respond(highlight((lit = visited ?? hovered)));
    stage.respond(face(centerOf(visited)));
    animator.advance(step);
    // A flight may leave the camera nearer, and it must not be pushed out from there.
    orbit.minDistance = Math.min(orbit.getDistance(), visited ? nearest.part : nearest.engine);
    showName(lit?.name ?? whole);
    if (!scrubbed) slider.value = explosion.progress;
    // A faded part must not hide what lies behind it.
    for (const { material } of meshes) material.depthWrite = material.opacity > 0.6;
    render();
  });
}
