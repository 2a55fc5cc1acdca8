// Writes a function for each node of a curve. See cpp/curve/node.hpp for the nodes, and batch.cpp for the methods.
import {
  AffineField,
  BezierField,
  Mode,
  NodeByte,
  NodeWord,
  Op,
  StepsField,
  TableField,
} from '../../curves/generated.js';
import { heap } from '../../runtime/memory.js';
import { FAMILY_GLSL, SpringNumber } from '../generated.js';
import { doubleAt } from '../plan.js';
import type { Source } from './source.js';

/** (1 - e^-x) / x, which would lose its digits near 0. */
export const MEAN_DECAY = `
float meanDecay(float x) {
  return x < 0.1 ? 1.0 - x / 2.0 * (1.0 - x / 3.0 * (1.0 - x / 4.0 * (1.0 - x / 5.0))) : (1.0 - exp(-x)) / x;
}`;

const SAMPLES = `
float sampled(float t, int first, float cells) {
  float cell = min(floor(t * cells), cells - 1.0);
  return mix(tableAt(first + int(cell)), tableAt(first + int(cell) + 1), t * cells - cell);
}`;

const BEZIER = `
vec2 bezierAt(float s, vec4 handles) {
  float r = 1.0 - s;
  return s * (3.0 * r * (r * handles.xz + s * handles.yw) + s * s);
}
float bezier(float t, vec4 handles) {
  float low = 0.0, width = 1.0;
  for (int halving = 0; halving < 11; halving++) {
    width *= 0.5;
    if (bezierAt(low + width, handles).x <= t) low += width;
  }
  vec2 from = bezierAt(low, handles), to = bezierAt(low + width, handles);
  return mix(from.y, to.y, clamp((t - from.x) / max(to.x - from.x, 1e-30), 0.0, 1.0));
}`;

const POINTS = `
float throughPoints(float t, int first, int count) {
  int line = first + 2 * entryBefore(t + EDGE, first, 2, count);
  float from = tableAt(line), to = tableAt(line + 2);
  return from == to ? tableAt(line + 3) : mix(tableAt(line + 1), tableAt(line + 3), (t - from) / (to - from));
}`;

/** The GPU's rounding may miss the ends of a formula, and goals must be reached. */
const exactAtEnds = (value: string) => `t <= 0.0 || t >= 1.0 ? t : ${value}`;

function family(source: Source, id: number, mode: Mode, parameter: number): string {
  source.define(`float family${id}(float t, float parameter) ${FAMILY_GLSL[id]}`);
  const own = source.constant(parameter);
  const easeIn = (t: string) => `family${id}(${t}, ${own})`;
  if (mode === Mode.In) return exactAtEnds(easeIn('t'));
  if (mode === Mode.Out) return exactAtEnds(`1.0 - ${easeIn('1.0 - t')}`);
  return exactAtEnds(`step(0.5, t) + (0.5 - step(0.5, t)) * ${easeIn('2.0 * min(t, 1.0 - t)')}`);
}

function spring(source: Source, number: (index: number) => number): string {
  const seconds = number(SpringNumber.Seconds);
  const decay = seconds * number(SpringNumber.Decay);
  const rate = seconds * number(SpringNumber.Rate);
  const weight = number(SpringNumber.Weights + 1);
  let gap: string;
  if (number(SpringNumber.Creeps)) {
    // The weighted sum of its two decays would be the difference of two large terms.
    source.define(MEAN_DECAY);
    gap = `1.0 - ${source.constant(weight * (rate - decay))} * t * meanDecay(${source.constant(rate - decay)} * t)`;
  } else {
    const halfTurns = `${source.constant(rate / Math.PI)} * t`;
    gap = `cosPi(${halfTurns}) + ${source.constant(weight)} * sinPi(${halfTurns})`;
  }
  const rest = source.constant(number(SpringNumber.Rest));
  return exactAtEnds(`1.0 - exp(${source.constant(-decay)} * t) * (${gap}) + t * ${rest}`);
}

/** A node's value at `t`. */
function valueOf(source: Source, node: number): string {
  const { u8, i32 } = heap();
  const word = (field: NodeWord) => i32[(node >> 2) + field];
  const number = (index: number) => doubleAt(node + NodeByte.Sizeof, index);
  const constant = (index: number) => source.constant(number(index));
  const first = (t: string) => `${curveAt(source, node + 8 * word(NodeWord.ToFirst))}(${t})`;
  const second = (t: string) => `${curveAt(source, node + 8 * word(NodeWord.ToSecond))}(${t})`;
  const count = word(NodeWord.Count);
  switch (u8[node + NodeByte.Op] as Op) {
    case Op.Family:
      return family(source, u8[node + NodeByte.Family], u8[node + NodeByte.Mode], number(0));
    case Op.Linear:
      return 't';
    case Op.Table: {
      source.define(SAMPLES);
      const samples = source.tabulate(count - TableField.Sizeof, (index) =>
        number(TableField.Sizeof + index),
      );
      const between = `sampled(t, ${samples}, ${source.constant(count - TableField.Sizeof - 1)})`;
      return `t <= 0.0 ? ${constant(TableField.Start)} : t >= 1.0 ? ${constant(TableField.End)} : ${between}`;
    }
    case Op.Bezier: {
      source.define(BEZIER);
      const handles = [BezierField.X, BezierField.X + 1, BezierField.Y, BezierField.Y + 1].map(constant);
      return exactAtEnds(`bezier(t, vec4(${handles.join(', ')}))`);
    }
    case Op.Steps: {
      const taken = `floor((t + EDGE) * ${constant(StepsField.Steps)}) + ${constant(StepsField.JumpsAtStart)}`;
      return `shareOf(${taken}, ${constant(StepsField.Jumps)})`;
    }
    case Op.Points:
      source.define(POINTS);
      return `throughPoints(t, ${source.tabulate(count, number)}, ${source.integer(count / 2)})`;
    case Op.Spring:
      return spring(source, number);
    case Op.Affine: {
      const inner = first(number(AffineField.Reversed) ? '1.0 - t' : 't');
      return `${constant(AffineField.Offset)} + ${inner} / ${constant(AffineField.Divisor)}`;
    }
    case Op.Compose:
      return first(`clamp(${second('t')}, 0.0, 1.0)`);
    case Op.Multiply:
      return `${first('t')} * ${second('t')}`;
    case Op.Mix:
      return `mix(${first('t')}, ${second('t')}, ${constant(0)})`;
    case Op.Crossfade:
      return `mix(${first('t')}, ${second('t')}, t)`;
    case Op.Join: {
      const joint = constant(0);
      const late = `mix(${joint}, 1.0, ${second(`shareOf(t - ${joint}, 1.0 - ${joint})`)})`;
      return `t < ${joint} ? ${joint} * ${first(`shareOf(t, ${joint})`)} : ${late}`;
    }
  }
}

/** The name of the function for the node at this address. It takes a time from 0 to 1. */
export function curveAt(source: Source, node: number): string {
  let name = source.curves.get(node);
  if (name) return name;
  const value = valueOf(source, node);
  source.curves.set(node, (name = `curve${source.curves.size}`));
  source.define(`float ${name}(float t) { return ${value}; }`);
  return name;
}
