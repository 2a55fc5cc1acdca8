// Baked clips are played by the real AnimationMixer, and compared with the motion played on a twin of the scene.
import * as THREE from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import * as tw from 'tweenwarp';
import { instances, toClip } from 'tweenwarp/three';
import { seeded } from '../support/random.js';

const { on, parallel, rotate, sequence, translate } = tw;

// The exporter reads its Blob through a FileReader, which Node.js lacks.
globalThis.FileReader = class {
  async readAsArrayBuffer(blob) {
    // The loader wants an ArrayBuffer of the test's own realm.
    this.result = Uint8Array.from(new Uint8Array(await blob.arrayBuffer())).buffer;
    this.onloadend();
  }
};

/** A body with an arm, a hand that has morph targets, and two wheels of the same name. */
function makeModel() {
  const mesh = (name) =>
    Object.assign(new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshStandardMaterial()), { name });
  const [body, arm, hand, ...wheels] = ['body', 'upper arm', 'hand.L', 'wheel', 'wheel'].map(mesh);
  const { position } = hand.geometry.attributes;
  hand.geometry.morphAttributes.position = [position.clone(), position.clone()];
  hand.updateMorphTargets();
  body.add(arm.add(hand), ...wheels);
  body.position.set(1, 2, 3);
  arm.rotation.set(0.3, 3.5, 0);
  hand.scale.set(1, 2, 0.5);
  return { body, arm, hand, wheels };
}

function nodesOf(root) {
  const nodes = [];
  root.traverse((node) => nodes.push(node));
  return nodes;
}

const gap = (a, b) => Math.hypot(...a.map((part, index) => part - b[index]));

function poseGap(a, b) {
  return Math.max(
    a.position.distanceTo(b.position),
    a.quaternion.clone().normalize().angleTo(b.quaternion.clone().normalize()),
    a.scale.distanceTo(b.scale),
    gap(a.morphTargetInfluences ?? [], b.morphTargetInfluences),
  );
}

/** The farthest that `clip` on `root` strays from the motion, at random times and at `moments`. */
function worstGap(root, clip, makeMotion, { measure = poseGap, moments = [] } = {}) {
  const twin = makeModel();
  const playback = new tw.Animator().play(twin.body, makeMotion(twin), { paused: true, persist: true });
  const mixer = new THREE.AnimationMixer(root);
  mixer.clipAction(clip).play();
  const random = seeded(5);
  let worst = 0;
  for (const seconds of [0, ...moments, ...Array.from({ length: 400 }, () => random() * clip.duration)]) {
    mixer.setTime(seconds);
    playback.seek(1000 * seconds);
    const twins = nodesOf(twin.body);
    nodesOf(root).forEach((node, index) => (worst = Math.max(worst, measure(node, twins[index]))));
  }
  playback.cancel();
  return worst;
}

async function throughGltf(root, clip) {
  const file = await new GLTFExporter().parseAsync(root, { binary: true, animations: [clip] });
  const { scene, animations } = await new GLTFLoader().parseAsync(file, '');
  return { root: scene.children[0], clip: animations[0] };
}

const keysOf = (clip) => clip.tracks.map(({ times }) => times.length);

const dance = ({ arm, hand, wheels }) =>
  sequence([
    parallel([
      tw.moveTo([0, 1, 0], { ease: 'cubic.inOut', duration: 2000 }),
      on(arm, rotate(2 * Math.PI, { axis: [1, 1, 0], duration: 3000 })),
      on(wheels, tw.orbit(1, { pivot: [0.5, 0, 0], ease: 'sine.inOut' }), { stagger: 400 }),
    ]),
    tw.wait(500),
    on(hand, tw.valuesTo({ morphTargetInfluences: [1, 0.25] }, { ease: 'quad.out' })),
    on(hand, tw.scaleTo(1, { ease: tw.curves.spring({ bounce: 0.3 }) })),
    on(arm.position, tw.valuesTo({ y: 1 })),
    on(hand, tw.valuesTo({ rotation: { z: 1 } }, { delay: 100 })),
  ]);

const rough = () =>
  sequence([
    translate([2, 0, 0], { ease: 'bounce.out' }),
    translate([0, 1, 0], { ease: 'steps(3)' }),
    translate([0, 0, 1], { ease: 'circ.inOut', duration: 300, repeat: 2 }),
    rotate(40 * Math.PI, { duration: 20_000 / 120 }),
    tw.follow(
      [
        [0, 0, 0],
        [1, 2, 0],
        [3, 0, 1],
      ],
      { orient: true },
    ),
  ]);

describe.each([
  ['smooth steps on several nodes', dance],
  ['corners, jumps and a fast spin', rough],
])('%s', (_, makeMotion) => {
  test.each([1e-2, 1e-3, 1e-4])('survive glTF within %f', async (tolerance) => {
    const model = makeModel();
    const baked = toClip(model.body, makeMotion(model), { name: 'take 1', tolerance });
    expect(baked.validate()).toBe(true);
    const { root, clip } = await throughGltf(model.body, baked);
    expect([clip.name, clip.tracks.length]).toEqual(['take 1', baked.tracks.length]);
    expect(clip.duration).toBeCloseTo(makeMotion(model).duration / 1000 || baked.duration, 5);
    const worst = worstGap(root, clip, makeMotion);
    expect(worst).toBeLessThanOrEqual(tolerance);
    // Keys that the tolerance does not need would make it closer.
    expect(worst).toBeGreaterThan(tolerance / 2);
  });
});

test('lookAt follows a moving subject from beneath a turning parent', () => {
  const makeMotion = ({ arm, hand, wheels }) =>
    parallel([
      on(hand, tw.lookAt(wheels[0], { duration: 200 })),
      on(arm, rotate(1)),
      on(wheels[0], tw.moveTo([4, 0, 1], { from: [0, 1, 5], around: [0, 0, 0] })),
    ]);
  const model = makeModel();
  expect(worstGap(model.body, toClip(model.body, makeMotion(model)), makeMotion)).toBeLessThan(1e-3);
});

test('a track has no more keys than it needs', () => {
  const { body } = makeModel();
  const keys = (motion) => keysOf(toClip(body, motion));
  expect(keys(translate([5, 0, 0], { duration: 10_000 }))).toEqual([2]);
  expect(keys(sequence([translate([1, 0, 0]), tw.wait(300), translate([0, 1, 0])]))).toEqual([4]);
  expect(keys(rotate(2 * Math.PI))).toEqual([4]);
  // A chord of a parabola strays by a quarter of its width squared, so it takes 16 chords at least.
  expect(keys(translate([1, 0, 0], { ease: 'quad.in', duration: 5000 }))[0]).toBeLessThanOrEqual(20);
  const model = makeModel();
  const clip = toClip(model.body, dance(model));
  const everyFrame = 60 * clip.duration * clip.tracks.length;
  expect(keysOf(clip).reduce((sum, count) => sum + count)).toBeLessThan(everyFrame / 10);
});

test('a blip between two frames of a long motion is kept', () => {
  const blip = translate([0, 1, 0], { duration: 0.5, repeat: 1, yoyo: true, delay: 7001.2 });
  const motion = () => sequence([blip, tw.wait(1000)], { repeat: 1 });
  const { body } = makeModel();
  const moments = [7.0017, 15.0039];
  expect(worstGap(body, toClip(body, motion()), motion, { moments })).toBeLessThan(0.01);
});

test('colours, numbers and flags get tracks that the mixer plays', () => {
  const makeMotion = ({ arm, wheels }) =>
    sequence([
      tw.colorTo('crimson'),
      on(arm.material, tw.valuesTo({ opacity: 0.2, emissive: { g: 1 } }, { ease: 'sine.in' })),
      on(wheels[1], tw.set({ visible: false })),
      tw.wait(200),
      tw.fadeTo(0.5),
    ]);
  const stateOf = ({ material, visible }) => [
    ...material.color,
    ...material.emissive,
    material.opacity,
    +visible,
  ];
  const measure = (a, b) => Math.max(...stateOf(a).map((part, at) => Math.abs(part - stateOf(b)[at])));
  const model = makeModel();
  const clip = toClip(model.body, makeMotion(model));
  expect(clip.tracks.map(({ name }) => name)).toContain('upper arm.material.opacity');
  expect(worstGap(model.body, clip, makeMotion, { measure })).toBeLessThanOrEqual(1e-3);
});

test('tracks reach one of several materials, a map, a light, a camera and a bone', () => {
  const map = new THREE.Texture();
  const striped = new THREE.Mesh(undefined, [new THREE.MeshBasicMaterial(), new THREE.MeshBasicMaterial()]);
  const skinned = new THREE.SkinnedMesh(undefined, new THREE.MeshBasicMaterial({ map }));
  const [bone, light, camera] = [new THREE.Bone(), new THREE.PointLight(), new THREE.PerspectiveCamera(50)];
  skinned.add(bone).bind(new THREE.Skeleton([bone]));
  const root = new THREE.Group().add(striped, skinned, light, camera);
  const motion = parallel([
    on(striped.material[1], tw.fadeTo(0)),
    on(skinned, tw.valuesTo({ material: { map: { offset: { x: 2 } } } })),
    on(light, tw.valuesTo({ intensity: 5 })),
    on(camera, tw.valuesTo({ fov: 30 })),
    on(bone, translate([0, 4, 0])),
  ]);
  const shown = () => [
    ...striped.material.map(({ opacity }) => opacity),
    map.offset.x,
    light.intensity,
    camera.fov,
    bone.position.y,
  ];
  const projection = camera.projectionMatrix.clone();
  const clip = toClip(root, motion);
  expect([shown(), camera.projectionMatrix]).toEqual([[1, 1, 0, 1, 50, 0], projection]);
  const mixer = new THREE.AnimationMixer(root);
  mixer.clipAction(clip).play();
  mixer.update(0.5);
  expect(gap(shown(), [1, 0.5, 1, 3, 40, 2])).toBeLessThan(1e-5);
});

test('the scene stays as it was, what plays on it plays on, and no call fires', () => {
  const model = makeModel();
  const animator = new tw.Animator();
  animator.play(model.body, translate([4, 0, 0]));
  animator.advance(250);
  const snapshot = () =>
    JSON.stringify([
      model.body.toJSON(),
      nodesOf(model.body).map((node) => [
        node.position,
        node.rotation,
        node.scale,
        node.morphTargetInfluences,
      ]),
    ]);
  const before = snapshot();
  let calls = 0;
  const count = tw.call(() => calls++);
  const motion = sequence([count, dance(model), count, tw.colorTo('red'), tw.fadeTo(0), count]);
  const clip = toClip(model.body, motion);
  const { usedBytes } = tw.diagnostics();
  toClip(model.body, motion);
  expect([snapshot(), calls, tw.diagnostics().usedBytes]).toEqual([before, 0, usedBytes]);
  expect([...clip.tracks.find(({ name }) => name === 'body.position').values.slice(0, 3)]).toEqual([2, 2, 3]);
  animator.advance(250);
  expect(model.body.position.x).toBeCloseTo(3, 9);
});

test('duration bounds an endless motion, and holds the end of a shorter one', () => {
  const { body } = makeModel();
  const spin = () => rotate(1, { repeat: Infinity, accumulate: true });
  expect(() => toClip(body, spin())).toThrow('an endless motion needs duration');
  const [track] = toClip(body, translate([1, 0, 0]), { duration: 3000 }).tracks;
  expect([...track.times]).toEqual([0, 1, 3]);
  const clip = toClip(body, spin(), { duration: 4500 });
  expect(clip.duration).toBe(4.5);
  expect(worstGap(body, clip, spin)).toBeLessThanOrEqual(1e-3);
});

test('a motion of no length gives its one state', () => {
  const [track] = toClip(makeModel().body, tw.set({ position: { x: 9 } })).tracks;
  expect([[...track.times], [...track.values]]).toEqual([[0], [9, 2, 3]]);
});

test('what a clip cannot hold is an error that names the step', () => {
  const { body, arm } = makeModel();
  body.userData.level = 0;
  const crowd = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 2);
  body.add(crowd);
  const grid = new tw.Grid({ width: 1, height: 1, columns: 1, rows: 1 });
  const cases = [
    ['shear', on(arm, tw.shear({ xy: 1 }))],
    ['valuesTo', tw.valuesTo({ userData: { level: 1 } })],
    ['valuesTo', tw.valuesTo({ matrix: { elements: { 4: 1 } } })],
    ['set', tw.set({ material: { map: new THREE.Texture() } })],
    ['rotate', on(new THREE.Object3D(), rotate(1))],
    ['scale', on(instances(crowd), tw.scale(2))],
    ['ripple', on(grid, tw.warps.ripple())],
  ];
  for (const [name, step] of cases) {
    const bake = () => toClip(body, sequence([translate([1, 0, 0]), step, tw.moveTo([0, 0, 0])]));
    expect(bake).toThrow(RegExp(`^toClip: ${name} changes .*which a clip cannot hold`));
  }
  expect(() => toClip(arm, tw.valuesTo({ parent: { position: { x: 5 } } }))).toThrow('not under root');
  expect([body.position.x, body.userData.level, body.material.map, arm.matrixAutoUpdate]).toEqual([
    1,
    0,
    null,
    true,
  ]);
});

test.each([
  [[{}, tw.wait(1)], 'root must be an Object3D'],
  [[new THREE.Group(), {}], 'motion must be a motion'],
  [[new THREE.Group(), tw.wait(1), { tolerance: 0 }], 'tolerance must be at least'],
  [[new THREE.Group(), tw.wait(1), { duration: -1 }], 'duration must be greater than 0'],
  [[new THREE.Group(), tw.wait(1), { fps: 30 }], 'unknown option "fps"'],
])('bad arguments are refused: %#', (args, message) => {
  expect(() => toClip(...args)).toThrow(message);
});
