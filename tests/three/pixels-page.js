// The browser's half of pixels.test.js.
import * as THREE from 'three';
import { Animator, colorTo, fadeTo, moveTo, parallel, valuesTo } from 'tweenwarp';
import { attribute, instances, points } from 'tweenwarp/three';

/** Each unit is a cell of 20 pixels. A subject has a row of its own, with three things that start out of view. */
const CELL = 20;
const [COLUMNS, ROWS] = [8, 5];
const AWAY = -100;

const square = () => new THREE.PlaneGeometry(0.8, 0.8);
const away = new THREE.Matrix4().makeTranslation(AWAY, 0, 0);

function cloud(x, material) {
  const corners = [0, 1, 2].map((index) => new THREE.Vector3(x(index), 0, 0));
  return new THREE.Points(new THREE.BufferGeometry().setFromPoints(corners), material);
}

function makeSubjects() {
  const instanced = new THREE.InstancedMesh(square(), new THREE.MeshBasicMaterial(), 3);
  const batched = new THREE.BatchedMesh(40, 100, 200, new THREE.MeshBasicMaterial());
  const shapes = [square(), new THREE.CircleGeometry(0.4)].map((shape) => batched.addGeometry(shape));
  for (let index = 0; index < 3; index++) {
    instanced.setMatrixAt(index, away);
    batched.setMatrixAt(batched.addInstance(shapes[index % 2]), away);
  }
  const dots = cloud(() => AWAY, new THREE.PointsMaterial({ size: 16, sizeAttenuation: false }));
  const shaded = cloud(
    (index) => index,
    new THREE.ShaderMaterial({
      vertexShader: `attribute vec4 look; varying vec3 tint;
        void main() {
          tint = look.rgb;
          gl_PointSize = look.w;
          gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
        }`,
      fragmentShader: 'varying vec3 tint; void main() { gl_FragColor = vec4(tint, 1.0); }',
    }),
  );
  const buffer = new THREE.InterleavedBuffer(new Float32Array(15), 5);
  shaded.geometry.setAttribute('look', new THREE.InterleavedBufferAttribute(buffer, 4, 1));
  const bystander = new THREE.Mesh(square(), instanced.material);
  return { dots, instanced, batched, shaded, bystander };
}

/** For each stage, the colour in the middle of each cell of each subject's row; and a picture of all the stages. */
export function measure() {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(COLUMNS * CELL, ROWS * CELL);
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  const camera = new THREE.OrthographicCamera(-0.5, COLUMNS - 0.5, 0.5, 0.5 - ROWS).translateZ(4);
  const scene = Object.assign(new THREE.Scene(), { background: new THREE.Color('black') });
  const subjects = makeSubjects();
  Object.values(subjects).forEach((subject, row) => scene.add(subject.translateY(-row)));
  const canvas = Object.assign(document.createElement('canvas'), {
    width: 4 * (COLUMNS + 1) * CELL,
    height: ROWS * CELL,
  });
  const context = canvas.getContext('2d');
  const animator = new Animator();
  let left = 0;

  function look() {
    animator.advance(1000);
    renderer.render(scene, camera);
    context.drawImage(renderer.domElement, left, 0);
    const colorAt = (column, row) =>
      [...context.getImageData(left + (column + 0.5) * CELL + 3, (row + 0.5) * CELL, 1, 1).data].slice(0, 3);
    const rows = Object.keys(subjects).map((name, row) => [
      name,
      Array.from({ length: COLUMNS }, (_, column) => colorAt(column, row)),
    ]);
    left += (COLUMNS + 1) * CELL;
    return Object.fromEntries(rows);
  }
  const targets = [points(subjects.dots), instances(subjects.instanced), instances(subjects.batched)];
  const playOnAll = (motion, options) => targets.forEach((target) => animator.play(target, motion, options));
  const primary = (index) => ['red', 'lime', 'blue'][index];
  const looks = attribute(subjects.shaded.geometry.attributes.look);

  const start = look();
  playOnAll(parallel([moveTo((index) => [index, 0, 0]), colorTo(primary)]));
  animator.play(looks, parallel([colorTo(primary), valuesTo({ w: 16 })]));
  const arrived = look();
  playOnAll(fadeTo((index) => [1, 0.6, 0.2][index]));
  animator.play(looks, valuesTo({ y: 0.6 }), { only: [1] });
  animator.play(looks, valuesTo({ z: 0.2 }), { only: [2] });
  const faded = look();
  playOnAll(parallel([moveTo([6, 0, 0]), fadeTo(1)]), { only: 1 });
  const one = look();
  return { start, arrived, faded, one, picture: canvas.toDataURL() };
}
