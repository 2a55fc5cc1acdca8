// The state of a shader that writes colours: the cube roots of cone responses, as in cpp/math/oklab.hpp.
import { writeKeys } from './keys.js';
import type { StateWriter } from './source.js';

const STATE = `
struct State { vec3 roots; };
out vec3 color;

// One step of Newton's method mends the GPU's coarse power.
vec3 rootsOf(vec3 linear) {
  vec3 cones = max(LINEAR_TO_CONES * clamp(linear, 0.0, 1e30), 1e-30), roots = pow(cones, vec3(1.0 / 3.0));
  return (2.0 * roots + cones / (roots * roots)) / 3.0;
}
vec4 encodeKey(vec4 value) { return vec4(rootsOf(value.rgb), 0.0); }`;

export const colorWriter: StateWriter = {
  varyings: ['color'],

  begin(source) {
    source.define(STATE);
    source.add(`State state = State(${source.floats(0, 3)});`);
  },

  step(source, layer, node) {
    if (node.keysAt) return source.add(`state.roots = ${writeKeys(source, layer, node).at('share')}.rgb;`);
    const goal = `rootsOf(vec3(${source.amounts(layer, node, 0, 3).join(', ')}))`;
    source.add(`state.roots = mix(state.roots, ${goal}, progress);`);
  },

  effect(source, { effectAt }) {
    source.add(`state.roots = state.roots * ${source.floats(effectAt + 3)} + ${source.floats(effectAt, 3)};`);
  },

  offsets: (source, _layer, next) => source.add(`state.roots += ${next()};`),

  restore: (channels, earlier) => (channels ? `state = ${earlier};` : ''),

  blend: () => 'state.roots = mix(beneath.roots, state.roots, weight);',

  end: (source) =>
    source.add('color = max(CONES_TO_LINEAR * (state.roots * state.roots * state.roots), 0.0);'),
};
