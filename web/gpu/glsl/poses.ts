// The state of a shader that writes matrices.
import { Channel } from '../../pose/generated.js';
import { COLUMNS_GLSL } from '../generated.js';
import { writePoseStep } from './pose-steps.js';
import type { Source, StateWriter } from './source.js';

const STATE = `
struct State { vec3 position; vec4 orientation; vec3 scale, shearA, shearB; };
vec4 encodeKey(vec4 value) { return value; }
out vec4 column0, column1, column2, column3;`;

const TURN_BY = `
vec4 turnBy(vec3 rotation) {
  float angle = length(rotation), halfTurns = angle * 0.159154943;
  return vec4(angle > 0.0 ? rotation * (sinPi(halfTurns) / angle) : rotation, cosPi(halfTurns));
}`;

/** The fields of each channel, by the number of its bit. */
const FIELDS = [
  ['position.x'],
  ['position.y'],
  ['position.z'],
  ['orientation'],
  ['scale.x'],
  ['scale.y'],
  ['scale.z'],
  ['shearA', 'shearB'],
];

/** The products of an orientation's components on which an effect's position depends. */
const PRODUCTS = ['xx', 'yy', 'zz', 'xy', 'xz', 'yz', 'xw', 'yw', 'zw'];

/** Reads an instance's words in turn, from `at` on. */
function readerOf(source: Source, at: number): (count: number) => string {
  return (count) => source.floats((at += count) - count, count);
}

export const poseWriter: StateWriter = {
  varyings: ['column0', 'column1', 'column2', 'column3'],

  begin(source, sheared) {
    source.define(STATE, COLUMNS_GLSL);
    const next = readerOf(source, 0);
    const shear = () => (sheared ? next(3) : 'vec3(0.0)');
    source.add(`State state = State(${next(3)}, ${next(4)}, ${next(3)}, ${shear()}, ${shear()});`);
  },

  step: writePoseStep,

  // See cpp/pose/effect.hpp.
  effect(source, { effectAt, changes, reads }) {
    const next = readerOf(source, effectAt);
    if (changes & Channel.Position) {
      source.add(`state.position = mat3(${next(3)}, ${next(3)}, ${next(3)}) * state.position + ${next(3)};`);
      for (const [a, b] of reads & Channel.Orientation ? PRODUCTS : [])
        source.add(`state.position += ${next(3)} * state.orientation.${a} * state.orientation.${b};`);
    }
    if (changes & Channel.Orientation) {
      const [before, after, replaces] = [next(4), next(4), next(1)];
      const kept = `${replaces} != 0.0 ? vec4(0.0, 0.0, 0.0, 1.0) : state.orientation`;
      source.add(`state.orientation = product(product(${before}, ${kept}), ${after});`);
    }
    if (changes & Channel.Scale) source.add(`state.scale = state.scale * ${next(3)} + ${next(3)};`);
    if (changes & Channel.Shear) source.add(`state.shearA += ${next(3)};`, `state.shearB += ${next(3)};`);
  },

  offsets(source, { changes }, next) {
    source.define(TURN_BY);
    if (changes & Channel.Position) source.add(`state.position += ${next()};`);
    if (changes & Channel.Orientation)
      source.add(`state.orientation = product(turnBy(${next()}), state.orientation);`);
    if (changes & Channel.Scale) source.add(`state.scale += ${next()};`);
  },

  restore(channels, earlier) {
    const fields = FIELDS.filter((_, bit) => channels & (1 << bit)).flat();
    return fields.map((field) => `state.${field} = ${earlier}.${field};`).join(' ');
  },

  blend({ changes }) {
    const blendOf = (field: string) =>
      `state.${field} = ${field === 'orientation' ? 'slerp' : 'mix'}(beneath.${field}, state.${field}, weight);`;
    const fields = ['position', 'scale', 'shearA', 'shearB'];
    return (changes & Channel.Orientation ? [...fields, 'orientation'] : fields).map(blendOf).join(' ');
  },

  end(source, sheared) {
    source.add(
      `mat3 columns = ${sheared ? 'shearedColumns' : 'rotationColumns'}(state);`,
      ...[0, 1, 2].map((axis) => `column${axis} = vec4(columns[${axis}] * state.scale[${axis}], 0.0);`),
      'column3 = vec4(state.position, 1.0);',
    );
  },
};
