import * as THREE from 'three';
import { Animator } from 'tweenwarp';
import type { Stage } from '../../kit/index.js';
import { threeView } from '../../kit/three.js';
import { stamp } from '../warps/picture.js';
import { fly } from './motion.js';

function makePole(): THREE.Mesh {
  const brass = new THREE.MeshStandardMaterial({ color: '#e3c58a', roughness: 0.35, metalness: 0.3 });
  const pole = new THREE.Mesh(new THREE.CylinderGeometry(0.035, 0.045, 3.7, 24), brass);
  const knob = new THREE.Mesh(new THREE.SphereGeometry(0.08, 24, 16), brass);
  knob.position.y = 1.9;
  pole.position.set(-1.52, -0.2, 0);
  pole.castShadow = true;
  return pole.add(knob);
}

function makeGround(): THREE.Mesh {
  const turf = new THREE.MeshStandardMaterial({ color: '#39427a' });
  const ground = new THREE.Mesh(new THREE.CircleGeometry(2.6, 96).rotateX(-Math.PI / 2), turf);
  ground.position.y = -2.05;
  ground.receiveShadow = true;
  return ground;
}

function makeSun(): THREE.Light {
  const sun = new THREE.DirectionalLight('#fff2dd', 3.4);
  sun.position.set(-2, 6, 3);
  sun.castShadow = true;
  sun.shadow.mapSize.set(1024, 1024);
  sun.shadow.radius = 3;
  return sun;
}

export default function flag(stage: Stage): void {
  const { controls } = stage;
  const { renderer, scene, orbit, render } = threeView(stage, [2.2, 0.6, 7]);
  renderer.shadowMap.enabled = true;
  orbit.target.y = -0.4;
  // No lower than level, which keeps the camera above the ground.
  orbit.maxPolarAngle = Math.PI / 2;

  const map = new THREE.CanvasTexture(stamp());
  map.colorSpace = THREE.SRGBColorSpace;
  map.anisotropy = 4;
  const silk = new THREE.MeshStandardMaterial({
    map,
    roughness: 0.55,
    side: THREE.DoubleSide,
    alphaTest: 0.5,
  });
  const cloth = new THREE.Mesh(new THREE.PlaneGeometry(3, 2, 72, 48), silk);
  cloth.position.y = 0.55;
  cloth.castShadow = true;
  scene.add(cloth, makePole(), makeGround(), makeSun(), new THREE.HemisphereLight('#dfe6ff', '#50406a', 1));

  const animator = new Animator();
  const { setWind, blow } = fly(animator, cloth.geometry);
  const wind = controls.slider('Wind', { min: 0, max: 1, value: 0.8 }, setWind);
  setWind(wind.value);
  controls.button('Gust', () => {
    // While the clock stands still, the gust shows at once, at its height.
    if (stage.paused) blow(0).progress = 0.5;
    else blow(400);
  });
  controls.switch('Wireframe', false, (on) => (silk.wireframe = on));
  const measure = controls.meter('Warps, normals and bounds');
  stage.onLeave(() => animator.cancel());

  stage.onFrame((time) => {
    measure(() => animator.update(time));
    render();
  });
}
