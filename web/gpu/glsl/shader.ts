// Writes the vertex shader for a plan: each instance loads its rest state, and applies the layers in turn.
import { MATH_GLSL } from '../generated.js';
import { type BlockPlan, type PlanLayer, VECTOR_WORDS } from '../plan.js';
import { MEAN_DECAY } from './curves.js';
import { Source, type StateWriter } from './source.js';
import { writeChildTime, writeProgress } from './timing.js';

/** The width of the texture that holds the table. */
export const TABLE_WIDTH = 2048;

const COMMON = `
uniform highp usampler2D instances;
uniform highp sampler2D table;
// The first instance of the draw, the instances in a row of their texture, and the texels of each.
uniform ivec3 placing;
ivec2 firstTexel;

// A jump counts as reached this early in a progress, lest rounding leave it just out of reach.
const float EDGE = 5e-7;

uvec4 texelAt(int index) { return texelFetch(instances, firstTexel + ivec2(index, 0), 0); }
float tableAt(int index) { return texelFetch(table, ivec2(index % ${TABLE_WIDTH}, index / ${TABLE_WIDTH}), 0).x; }

// From 0 to exactly 1, which a GPU's division may miss.
float shareOf(float part, float whole) { return part >= whole ? 1.0 : max(part, 0.0) / max(whole, 1e-30); }

// Of entries that each begin with a rising number, the last that is not past x, short of the very last.
int entryBefore(float x, int first, int size, int count) {
  int entry = 0;
  for (int left = count - 1; left > 1; left -= left / 2) {
    if (tableAt(first + (entry + left / 2) * size) <= x) entry += left / 2;
  }
  return entry;
}`;

/** See cpp/timing/chase/spring.hpp. `ending` is the time of the end, and the response that is left there. */
const SPRING = `
vec2 responseAt(float time, float decay, float beat, bool overdamped, vec3 ending) {
  if (time < 0.0 || time >= ending.x) return vec2(0.0);
  float fade = exp(-decay * time), halfTurns = time * beat * 0.318309886;
  float velocity = fade * (overdamped ? time * meanDecay(time * beat) : sinPi(halfTurns) / beat);
  float offset = fade * (overdamped ? 1.0 : cosPi(halfTurns)) + decay * velocity;
  return vec2(offset, velocity) - smoothstep(0.8 * ending.x, ending.x, time) * ending.yz;
}`;

class ShaderWriter {
  readonly source = new Source();

  constructor(
    private readonly plan: BlockPlan,
    private readonly state: StateWriter,
  ) {
    state.begin(this.source, plan.sheared);
    plan.layers.forEach(this.writeLayer, this);
    state.end(this.source, plan.sheared);
  }

  private writeLayer(layer: PlanLayer, index: number): void {
    const { source, state } = this;
    source.add(
      `weight = uintBitsToFloat(frame[${index}].x);`,
      'if (weight != 0.0) {',
      'State beneath = state;',
    );
    if (layer.effectAt >= 0) state.effect(source, layer);
    this.writeNodes(layer, layer.firstNode, layer.endNode, '');
    if (layer.offsetsAt >= 0) this.writeOffsets(layer, `uintBitsToFloat(frame[${index}].y)`);
    source.add(state.restore(layer.ceded, 'beneath'), `if (weight != 1.0) { ${state.blend(layer)} }`, '}');
  }

  private writeNodes(layer: PlanLayer, first: number, end: number, outer: string): void {
    const { source, state, plan } = this;
    for (let index = first; index < end; index = plan.nodes[index].end) {
      const node = plan.nodes[index];
      const from = { entry: `frame[${plan.layers.length + index}]`, outer };
      source.add('{');
      if (node.group) {
        writeChildTime(source, layer, node, from, `time${index}`);
        this.writeNodes(layer, index + 1, node.end, `time${index}`);
      } else {
        writeProgress(source, layer, node, from);
        source.add('State before = state;');
        state.step(source, layer, node);
        if (node.absolute) source.add(state.restore(layer.muted, 'before'));
        if (node.deferred) source.add(`if (time < 0.0) { ${state.restore(node.deferred, 'before')} }`);
      }
      source.add('}');
    }
  }

  private writeOffsets(layer: PlanLayer, time: string): void {
    const { source, state } = this;
    source.define(MEAN_DECAY, SPRING);
    const own = layer.rateAt < 0 ? time : `${time} * ${source.floats(layer.rateAt)}`;
    const spring = `${source.list(layer.decay, layer.beat)}, ${layer.overdamped}`;
    source.add(`vec2 response = responseAt(${own}, ${spring}, ${source.floats(layer.offsetsAt, 3)});`);
    source.add('State goals = state;');
    let at = layer.offsetsAt;
    const next = () => source.floats((at += 3), 3);
    state.offsets(source, layer, () => `mat2x3(${next()}, ${next()}) * response`);
    source.add(state.restore(layer.muted, 'goals'));
  }
}

export interface Shader {
  readonly text: string;
  readonly varyings: readonly string[];
  readonly constants: Float32Array;
  /** Whole rows of TABLE_WIDTH. */
  readonly table: Float32Array;
  /** The entries of the frame. */
  readonly entryCount: number;
}

/** At least one `unit` long, and a multiple of it. */
function padded(numbers: readonly number[], unit: number): Float32Array {
  const floats = new Float32Array(unit * Math.max(Math.ceil(numbers.length / unit), 1));
  floats.set(numbers);
  return floats;
}

/** None if a step has no GLSL. */
export function writeShader(plan: BlockPlan, state: StateWriter): Shader | undefined {
  const { source } = new ShaderWriter(plan, state);
  if (source.incomplete) return undefined;
  const constants = padded(source.constants, VECTOR_WORDS);
  const entryCount = plan.layers.length + plan.nodes.length;
  const text = [
    '#version 300 es',
    'precision highp float;',
    'precision highp int;',
    `uniform vec4 constants[${constants.length / VECTOR_WORDS}];`,
    `uniform uvec4 frame[${entryCount}];`,
    COMMON,
    MATH_GLSL,
    ...source.definitions,
    'void main() {',
    'int instance = placing.x + gl_VertexID;',
    'firstTexel = ivec2(instance % placing.y * placing.z, instance / placing.y);',
    ...[...source.texels].map((texel) => `uvec4 own${texel} = texelAt(${texel});`),
    'float weight, time, progress;',
    ...source.lines,
    '}',
  ].join('\n');
  return { text, varyings: state.varyings, constants, table: padded(source.table, TABLE_WIDTH), entryCount };
}
