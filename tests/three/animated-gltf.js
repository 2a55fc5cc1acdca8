// Writes a binary glTF with nested nodes, a skinned mesh and morph targets, and a random clip for each interpolation.
import { seeded } from '../support/random.js';

export const INTERPOLATIONS = ['STEP', 'LINEAR', 'CUBICSPLINE'];

const TYPES = { 1: 'SCALAR', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' };
const [FLOAT, UNSIGNED_BYTE] = [5126, 5121];

function pack(json, arrays) {
  const text = JSON.stringify(json);
  const chunk = (type, bytes) => [Buffer.from(Uint32Array.of(bytes.length).buffer), Buffer.from(type), bytes];
  const body = Buffer.concat([
    ...chunk('JSON', Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)))),
    ...chunk('BIN\0', Buffer.concat(arrays.map(({ buffer }) => Buffer.from(buffer)))),
  ]);
  const header = [Buffer.from('glTF'), Buffer.from(Uint32Array.of(2, 12 + body.length).buffer)];
  return Uint8Array.from(Buffer.concat([...header, body])).buffer;
}

export function animatedGltf(seed) {
  const random = seeded(seed);
  const [arrays, bufferViews, accessors] = [[], [], []];
  let byteLength = 0;
  function accessor(numbers, width, Kind = Float32Array) {
    const array = Kind.from(numbers);
    arrays.push(array);
    bufferViews.push({ buffer: 0, byteOffset: byteLength, byteLength: array.byteLength });
    byteLength += array.byteLength;
    const componentType = Kind === Float32Array ? FLOAT : UNSIGNED_BYTE;
    const bounds = width === 3 ? { min: [-9, -9, -9], max: [9, 9, 9] } : {};
    const count = array.length / width;
    return (
      accessors.push({ bufferView: arrays.length - 1, componentType, count, type: TYPES[width], ...bounds }) -
      1
    );
  }
  const numbers = (count, least, most) => Array.from({ length: count }, () => random.between(least, most));
  const triangle = () => accessor(numbers(9, -1, 1), 3);

  const PATHS = {
    translation: () => numbers(3, -2, 2),
    scale: () => numbers(3, 0.5, 1.5),
    weights: () => numbers(2, 0, 1),
    rotation() {
      const parts = numbers(4, -1, 1);
      return parts.map((part) => part / Math.hypot(...parts));
    },
  };
  function animation(interpolation) {
    const targets = [0, 1, 2, 3, 4].flatMap((node) =>
      ['translation', 'rotation', 'scale'].map((path) => ({ node, path })),
    );
    targets.push({ node: 6, path: 'weights' });
    const samplers = targets.map(({ path }) => {
      // Tracks start and end at times of their own.
      let time = random.pick([0, 0, 0.3]);
      const times = Array.from(
        { length: random.integer(1, 9) },
        (_, key) => (time += key && random.between(0.1, 0.5)),
      );
      const values = times.flatMap(() => {
        const key = PATHS[path]();
        return interpolation === 'CUBICSPLINE'
          ? [...numbers(key.length, -2, 2), ...key, ...numbers(key.length, -2, 2)]
          : key;
      });
      const width = path === 'weights' ? 1 : PATHS[path]().length;
      return { input: accessor(times, 1), output: accessor(values, width), interpolation };
    });
    return {
      name: interpolation,
      samplers,
      channels: targets.map((target, sampler) => ({ sampler, target })),
    };
  }

  const skinned = {
    POSITION: triangle(),
    JOINTS_0: accessor([0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0], 4, Uint8Array),
    WEIGHTS_0: accessor([1, 0, 0, 0, 0.5, 0.5, 0, 0, 0, 1, 0, 0], 4),
  };
  const morphing = () => ({
    attributes: { POSITION: triangle() },
    targets: [0, 1].map(() => ({ POSITION: triangle() })),
  });
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0, 5] }],
    nodes: [
      { name: 'body', children: [1, 3] },
      { name: 'upper arm.L', children: [2] },
      // It has no name, so its tracks go by its uuid.
      { children: [6] },
      { name: 'hip', children: [4] },
      { name: 'knee' },
      { name: 'leg', mesh: 0, skin: 0 },
      { name: 'face', mesh: 1 },
    ],
    meshes: [
      { primitives: [{ attributes: skinned }] },
      { primitives: [morphing(), morphing()], weights: [0, 0] },
    ],
    skins: [{ joints: [3, 4] }],
    animations: INTERPOLATIONS.map(animation),
  };
  return pack({ ...json, accessors, bufferViews, buffers: [{ byteLength }] }, arrays);
}
