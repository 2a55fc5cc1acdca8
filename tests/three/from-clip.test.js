// The real AnimationMixer is the judge, on clips that the real GLTFLoader has read.
import * as THREE from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { Animator, label, on, sequence, translate, wait } from 'tweenwarp';
import { fromClip } from 'tweenwarp/three';
import { expectClose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { INTERPOLATIONS, animatedGltf } from './animated-gltf.js';

const { AnimationClip, NumberKeyframeTrack, VectorKeyframeTrack } = THREE;

const load = (seed) => new GLTFLoader().parseAsync(animatedGltf(seed), '');

/** These two give a function that shows the clip at so many seconds. */
function mixing(root, clip) {
  const mixer = new THREE.AnimationMixer(root);
  const action = mixer.clipAction(clip).setLoop(THREE.LoopOnce);
  action.clampWhenFinished = true;
  return (seconds) => (action.reset().play(), mixer.setTime(seconds));
}

function playing(motion) {
  const animator = new Animator();
  const playback = animator.play(motion, { persist: true, paused: true });
  return (seconds) => (playback.seek(1000 * seconds), animator.advance(0));
}

/** Each node's own numbers, and where its vertices are once they are morphed and skinned. */
function stateOf(root) {
  const [own, vertices] = [[], []];
  root.updateMatrixWorld(true);
  root.traverse((node) => {
    own.push(...node.position, ...node.quaternion, ...node.scale, ...(node.morphTargetInfluences ?? []));
    for (let index = 0; node.isMesh && index < 3; index++)
      vertices.push(...node.getVertexPosition(index, new THREE.Vector3()).applyMatrix4(node.matrixWorld));
  });
  return { own, vertices };
}

test.each(INTERPOLATIONS)('%s clips equal the mixer’s at random times', async (name) => {
  for (let seed = 1; seed <= 4; seed++) {
    const [ours, theirs] = await Promise.all([load(seed), load(seed)]);
    expect(ours.scene.getObjectByName('leg').isSkinnedMesh).toBe(true);
    const [clip, twin] = [ours, theirs].map(({ animations }) => AnimationClip.findByName(animations, name));
    const motion = fromClip(ours.scene, clip);
    expect(motion.duration).toBe(1000 * clip.duration);
    const shows = [playing(motion), mixing(theirs.scene, twin)];
    const random = seeded(seed);
    const times = Array.from({ length: 40 }, () => random.between(0, clip.duration));
    for (const time of [...times, 0, clip.duration, ...clip.tracks[0].times]) {
      shows.forEach((show) => show(time));
      const [actual, expected] = [stateOf(ours.scene), stateOf(theirs.scene)];
      expectClose(actual.own, expected.own, 1e-5, `seed ${seed}, at ${time}`);
      expectClose(actual.vertices, expected.vertices, 1e-4, `seed ${seed}, at ${time}`);
    }
  }
});

function makeScene() {
  const geometry = new THREE.BoxGeometry();
  geometry.morphAttributes.position = ['frown', 'smile'].map((name) =>
    Object.assign(geometry.attributes.position.clone(), { name }),
  );
  const mesh = new THREE.SkinnedMesh(geometry, new THREE.MeshStandardMaterial({ map: new THREE.Texture() }));
  const bone = Object.assign(new THREE.Bone(), { name: 'jaw' });
  mesh.add(bone).bind(new THREE.Skeleton([bone]));
  const pair = new THREE.Mesh(undefined, [new THREE.MeshBasicMaterial(), new THREE.MeshBasicMaterial()]);
  const named = Object.entries({ mesh, pair, lamp: new THREE.PointLight() });
  const root = new THREE.Group().add(...named.map(([name, node]) => Object.assign(node, { name })));
  return { root, bone, ...Object.fromEntries(named) };
}

describe.each([
  ['.position', 3, ({ root }) => root.position],
  ['mesh.position[y]', 1, ({ mesh }) => mesh.position],
  ['mesh.scale[z]', 1, ({ mesh }) => mesh.scale],
  ['mesh.rotation[x]', 1, ({ mesh }) => mesh.quaternion],
  ['mesh.bones[jaw].position', 3, ({ bone }) => bone.position],
  ['mesh.morphTargetInfluences[smile]', 1, ({ mesh }) => mesh.morphTargetInfluences],
  ['mesh.material.opacity', 1, ({ mesh }) => mesh.material.opacity],
  ['mesh.material.color', 3, ({ mesh }) => mesh.material.color],
  ['mesh.material.normalScale', 2, ({ mesh }) => mesh.material.normalScale],
  ['mesh.map.offset', 2, ({ mesh }) => mesh.material.map.offset],
  ['pair.material[1].opacity', 1, ({ pair }) => pair.material.map(({ opacity }) => opacity)],
  ['lamp.intensity', 1, ({ lamp }) => lamp.intensity],
])('a track for %s', (name, size, read) => {
  test.each([
    ['Discrete', -1],
    ['Linear', 1.2],
    ['Smooth', 3],
    ['Smooth', 1.2],
  ])('equals the mixer’s when it is %s, in a clip of length %d', (interpolation, duration) => {
    const random = seeded(size);
    const times = [-0.2, 0.3, 0.5, 1.4, 2];
    const values = Array.from({ length: 5 * size }, random);
    const track = new NumberKeyframeTrack(name, times, values, THREE[`Interpolate${interpolation}`]);
    const clip = new AnimationClip('clip', duration, [track]);
    const [ours, theirs] = [makeScene(), makeScene()];
    const shows = [playing(fromClip(ours.root, clip)), mixing(theirs.root, clip)];
    for (let sample = 0; sample < 20; sample++) {
      const time = random.between(0, 1.1 * clip.duration);
      shows.forEach((show) => show(time));
      expectClose(read(ours), read(theirs), 1e-5, `at ${time}`);
    }
  });
});

const slide = (...xs) =>
  new AnimationClip('slide', -1, [
    new VectorKeyframeTrack(
      'mesh.position',
      [0, 2],
      xs.flatMap((x) => [x, 0, 0]),
    ),
  ]);

test('clips go in sequences, with labels and overlays, and ignore defaults', () => {
  const { root, mesh } = makeScene();
  const clips = [
    fromClip(root, slide(0, 4)),
    label('back'),
    fromClip(root, slide(10, 0), { duration: 1000 }),
  ];
  const animator = new Animator();
  const playback = animator.play(sequence(clips, { defaults: { ease: 'expo.in', duration: 7 } }), {
    persist: true,
  });
  animator.play(on(mesh, translate([1, 0, 0], { duration: 0 })), { persist: true });
  animator.advance(1000);
  expect([playback.labels, playback.duration, mesh.position.x]).toEqual([{ back: 2000 }, 3000, 3]);
  animator.advance(1500);
  expect(mesh.position.x).toBe(6);
});

test('a clip of one pose takes no time, and one without tracks only waits', () => {
  const { root, mesh } = makeScene();
  const pose = new AnimationClip('pose', -1, [new VectorKeyframeTrack('mesh.position', [0], [1, 2, 3])]);
  const motion = sequence([fromClip(root, pose), fromClip(root, new AnimationClip('none', 2, [])), wait(5)]);
  playing(motion)(1);
  expect([motion.duration, ...mesh.position]).toEqual([2005, 1, 2, 3]);
});

test.each([
  [new NumberKeyframeTrack('ghost.position[x]', [0], [1]), /called "ghost"/],
  [new NumberKeyframeTrack('mesh.glow', [0], [1]), /has no glow/],
  [new NumberKeyframeTrack('mesh.bones[tail].position[x]', [0], [1]), /no bone "tail"/],
  [new NumberKeyframeTrack('mesh.morphTargetInfluences[7]', [0], [1]), /has no morphTargetInfluences.7/],
  [new NumberKeyframeTrack('mesh.name', [0], [1]), /must be a number/],
  [new THREE.BooleanKeyframeTrack('mesh.visible', [0], [false]), /no numbers/],
  [new VectorKeyframeTrack('mesh.scale', [0, 1], [1, 1, 2, 2]), /3 values for each/],
  [new VectorKeyframeTrack('mesh.scale', [0], [1, NaN, 1]), /finite/],
  [new NumberKeyframeTrack('lamp.intensity', [0, 0.8, 0.5, 1], [1, 2, 3, 4]), /ascending/],
  [
    Object.assign(new NumberKeyframeTrack('lamp.decay', [0], [1]), { createInterpolant() {} }),
    /interpolation/,
  ],
])('a track that cannot be played is named: %#', (track, reason) => {
  const attempt = () => fromClip(makeScene().root, new AnimationClip('clip', 1, [track]));
  expect(attempt).toThrow(`the track "${track.name}"`);
  expect(attempt).toThrow(reason);
});

test('other bad arguments are named', () => {
  const { root } = makeScene();
  expect(() => fromClip({}, slide(0, 1))).toThrow(/root must be an Object3D/);
  expect(() => fromClip(root, [slide(0, 1)])).toThrow(/clip must be an AnimationClip/);
  expect(() => fromClip(root, THREE.AnimationUtils.makeClipAdditive(slide(0, 1)))).toThrow(
    /"slide" is additive/,
  );
});
