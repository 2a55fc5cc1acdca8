// Applies a pose step. The build writes most kernels' GLSL from their C++; see cpp/bindings/describe/gpu.cpp. The two
// here search a table or scramble bits, which a lane type cannot express.
import { PathEntrySize, followKernel, shakeKernel } from '../../pose/generated.js';
import { FollowParam, KERNEL_GLSL, PathField, ShakeParam } from '../generated.js';
import { type PlanLayer, type PlanNode, doubleAt } from '../plan.js';
import { writeKeys } from './keys.js';
import type { Source } from './source.js';

/** See cpp/pose/steps/follow.hpp. */
const FOLLOW = `
vec3 vectorAt(int at) { return vec3(tableAt(at), tableAt(at + 1), tableAt(at + 2)); }
vec4 turnAt(int entry) { return vec4(vectorAt(entry + ${PathField.Turn}), tableAt(entry + ${PathField.Turn + 3})); }

void follow(float progress, int first, int size, int count, out vec3 offset, out vec4 turn) {
  int from = first + size * entryBefore(progress, first, size, count), to = from + size;
  float width = tableAt(to) - tableAt(from), share = shareOf(progress - tableAt(from), width);
  vec3 leaving = vectorAt(from + ${PathField.Velocity}), arriving = vectorAt(to + ${PathField.Velocity});
  offset = hermite(vectorAt(from + ${PathField.Offset}), leaving * width, vectorAt(to + ${PathField.Offset}), arriving * width, share);
  offset += leaving * min(progress, 0.0) + arriving * max(progress - 1.0, 0.0);
  turn = size == ${PathEntrySize.Oriented} ? normalize(mix(turnAt(from), turnAt(to), share)) : vec4(0.0, 0.0, 0.0, 1.0);
}`;

function writeFollow(source: Source, layer: PlanLayer, node: PlanNode): void {
  source.define(FOLLOW);
  const param = (index: number) => doubleAt(node.params, index);
  const size = param(FollowParam.Orients) ? PathEntrySize.Oriented : PathEntrySize.Plain;
  const count = param(FollowParam.EntryCount);
  const table = source.tabulate(size * count, (index) => param(FollowParam.Table + index));
  const progress = param(FollowParam.Closed) ? 'fract(progress)' : 'progress';
  source.add(
    'vec3 offset; vec4 turn;',
    `follow(${progress}, ${table}, ${size}, ${source.integer(count)}, offset, turn);`,
  );
  const startOf = (channel: string, first: number, width: number) =>
    param(FollowParam.Absolute)
      ? `vec${width}(${source.amounts(layer, node, first, width).join(', ')})`
      : `state.${channel}`;
  if (param(FollowParam.Moves))
    source.add(`state.position = ${startOf('position', FollowParam.Origin, 3)} + offset;`);
  if (param(FollowParam.Turns))
    source.add(`state.orientation = product(turn, ${startOf('orientation', FollowParam.Front, 4)});`);
}

/** See cpp/pose/steps/shake.hpp. */
const SHAKE = `
uint scramble(uint bits) {
  bits = (bits ^ (bits >> 16)) * 0x85ebca6bu;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u;
  return bits ^ (bits >> 16);
}

vec3 pointInBall(uint stream, float index) {
  uint bits = scramble(stream + uint(index) * 0x9e3779b9u);
  vec3 point = vec3(uvec3(bits, bits >> 10, bits >> 20) & 1023u) * (2.0 / 1023.0) - 1.0;
  return point / max(length(point), 1.0);
}

vec3 shake(float progress, float instance, float pointCount, uvec2 seed) {
  float along = progress * pointCount, point = floor(along);
  uint stream = scramble(uint(instance) + scramble(seed.x << 16 | seed.y));
  vec3 from = pointInBall(stream, point) * min(point, 1.0), to = pointInBall(stream, point + 1.0);
  return mix(from, to, smoothstep(0.0, 1.0, along - point)) * smoothstep(0.0, 1.0, 1.0 - progress);
}`;

function writeShake(source: Source, layer: PlanLayer, node: PlanNode): void {
  source.define(SHAKE);
  const reach = source.amounts(layer, node, ShakeParam.Reach, 3).join(', ');
  const [instance] = source.amounts(layer, node, ShakeParam.Instance, 1);
  const pointCount = source.constant(doubleAt(node.params, ShakeParam.PointCount));
  const seed = doubleAt(node.params, ShakeParam.Seed);
  // A float holds only half of the seed's bits exactly.
  const halves = `uvec2(${source.list(seed >>> 16, seed & 0xffff)})`;
  source.add(
    `state.position += vec3(${reach}) * shake(clamp(progress, 0.0, 1.0), ${instance}, ${pointCount}, ${halves});`,
  );
}

/** See cpp/pose/anchors.cpp. An instance without an anchor has zeros. */
function writeAnchor(source: Source, layer: PlanLayer, node: PlanNode): void {
  const { anchorAt } = node;
  source.add(
    `vec4 anchor = ${source.floats(anchorAt, 4)};`,
    'bool anchored = time >= 0.0 && anchor != vec4(0.0);',
    'if (anchored) state.orientation = anchor;',
  );
  if (!layer.bends) return;
  const goal = `vec4(${source.amounts(layer, node, 0, 4).join(', ')})`;
  source.add(
    `vec4 knee = ${source.floats(anchorAt + 4, 4)};`,
    `float atKnee = ${source.floats(anchorAt + 8)};`,
    'if (anchored && atKnee != 0.0) {',
    'state.orientation = progress / atKnee < 1.0 ? slerp(anchor, knee, progress / atKnee)',
    `  : slerp(knee, ${goal}, (progress - atKnee) / (1.0 - atKnee));`,
    'progress = 0.0;',
    '}',
  );
}

export function writePoseStep(source: Source, layer: PlanLayer, node: PlanNode): void {
  if (node.kernel === followKernel.id) return writeFollow(source, layer, node);
  if (node.kernel === shakeKernel.id) return writeShake(source, layer, node);
  const kernel = KERNEL_GLSL[node.kernel];
  if (!kernel) {
    source.incomplete = true;
    return;
  }
  const setting = kernel.switches.reduce((bits, at, bit) => bits | (doubleAt(node.params, at) << bit), 0);
  const name = `kernel${node.kernel}_${setting}`;
  const amounts = source.amounts(layer, node, 0, kernel.amounts);
  const parameters = amounts.map((_, index) => `float a${index}`).join(', ');
  source.define(
    `void ${name}(inout State pose, ${parameters}, float progress) { ${kernel.bodies[setting]} }`,
  );
  const apply = (progress: string) => source.add(`${name}(state, ${amounts.join(', ')}, ${progress});`);
  if (node.anchorAt >= 0) writeAnchor(source, layer, node);
  if (!node.keysAt) return apply('progress');

  // See cpp/pose/keyed_poses.cpp.
  const { first, width, at } = writeKeys(source, layer, node);
  if (width === 4) return source.add(`state.orientation = ${at('share')};`);
  for (let part = 0; part < width; part++) amounts[first + part] = `keyed[${part}]`;
  source.add(`vec4 keyed = ${at(node.reads ? '0.0' : 'share')};`);
  apply('1.0');
  if (!node.reads) return;
  source.add(`keyed = ${at('1.0')};`);
  apply('share');
}
