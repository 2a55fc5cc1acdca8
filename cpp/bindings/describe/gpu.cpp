// The layout of a block's plan, and the core's formulas as GLSL.
#include "bindings/describe/describe.hpp"
#include "bindings/describe/glsl.hpp"
#include "bindings/scratch.hpp"
#include "curve/spring.hpp"
#include "gpu/plan.hpp"
#include "math/oklab.hpp"
#include "pose/matrix.hpp"
#include "pose/steps/list.hpp"

namespace tw::describe {
namespace {

static_assert(sizeof(BlockPlan) <= kScratchBytes && sizeof(FrameEntry) == 16);

// Prints a GLSL function that returns what `formula` does.
template <class Formula>
void function(const char* signature, Formula formula) {
  variableCount = 0;
  std::printf("%s{", signature);
  const std::string result = textOf(formula());
  std::printf("return %s;}\n", result.c_str());
}

void printColorMatrix(const char* name, const ColorMatrix& matrix) {
  std::printf("const mat3 %s=mat3(", name);
  for (int entry = 0; entry < 9; ++entry)
    std::printf("%s%s", Glsl(matrix.rows[entry % 3][entry / 3]).text().c_str(), entry < 8 ? "," : ");\n");
}

void printMath() {
  const Glsl x("x"), y("y"), share("share");
  const Quat<Glsl> a = quaternionNamed("a"), b = quaternionNamed("b");
  std::printf("\nexport const MATH_GLSL = `");
  function("float sinPi(float x)", [&] { return tw::sinPi<Glsl>(x); });
  function("float cosPi(float x)", [&] { return tw::cosPi<Glsl>(x); });
  function("float arcTangent(float y,float x)", [&] { return tw::arcTangent<Glsl>(y, x); });
  function("vec4 slerp(vec4 a,vec4 b,float share)", [&] { return tw::slerp<Glsl>(a, b, share); });
  function("vec4 product(vec4 a,vec4 b)", [&] { return a * b; });
  function("vec3 hermite(vec3 a,vec3 aSlope,vec3 b,vec3 bSlope,float share)", [&] {
    return hermite(vectorNamed("a"), vectorNamed("aSlope"), vectorNamed("b"), vectorNamed("bSlope"), share);
  });
  printColorMatrix("LINEAR_TO_CONES", kLinearToCones);
  printColorMatrix("CONES_TO_LINEAR", kConesToLinear);
  std::puts("`;");
}

// The body of each family's `in` form, a function of `t` and `parameter`.
void printFamilies() {
  const Glsl t("t"), parameter("parameter");
  std::puts("\nexport const FAMILY_GLSL: readonly string[] = [");
  for (int id = 0; id <= static_cast<int>(Family::WholePower); ++id) {
    const auto family = static_cast<Family>(id);
    std::printf("`");
    function("", [&] {
      if (family == Family::Back) return backIn(t, parameter);
      if (family == Family::Elastic) return elasticIn(t, parameter);
      return family >= Family::Power ? power(t, parameter) : familyIn(family, t, 0);
    });
    std::puts("`,");
  }
  std::puts("];");
}

// The shader's own `pose`; see web/gpu/glsl/poses.ts.
struct TracedPose {
  Pose<Glsl> pose{vectorNamed("pose.position"), quaternionNamed("pose.orientation"),
                  vectorNamed("pose.scale")};
  Shear<Glsl> shear{{Glsl("pose.shearA.x"), Glsl("pose.shearA.y"), Glsl("pose.shearA.z"),
                     Glsl("pose.shearB.x"), Glsl("pose.shearB.y"), Glsl("pose.shearB.z")}};
};

void printColumns() {
  std::printf("\nexport const COLUMNS_GLSL = `");
  for (const bool sheared : {false, true}) {
    const TracedPose traced;
    Vec3<Glsl> columns[3];
    variableCount = 0;
    std::printf("mat3 %s(State pose){", sheared ? "shearedColumns" : "rotationColumns");
    rotationColumns(traced.pose.orientation, columns);
    if (sheared) shearColumns(traced.shear, columns);
    std::printf("return mat3(%s,%s,%s);}\n", textOf(columns[0]).c_str(), textOf(columns[1]).c_str(),
                textOf(columns[2]).c_str());
  }
  std::puts("`;");
}

// The statements that apply a kernel with these settings to `pose`, given `progress` and its amounts `a0`,
// `a1`, ....
template <class Formula>
void printBody(const Param* params) {
  variableCount = 0;
  std::printf("`");
  Glsl amounts[kMostAmounts];
  for (int index = 0; index < kMostAmounts; ++index) amounts[index] = Glsl("a" + std::to_string(index));
  const Glsl progress("progress");
  Glsl halfAngle[2];
  if constexpr (std::is_base_of_v<Turn, Formula>) {
    const Glsl turns = between(amounts[Turn::kFrom], amounts[Turn::kAngle], progress);
    const Glsl part = turns - nearest(turns);
    halfAngle[0] = sinPi(part);
    halfAngle[1] = cosPi(part);
  }
  const TracedPose before;
  TracedPose after;
  const Formula formula(paramsAs<typename Formula::Params>(params));
  formula.apply(after.pose, after.shear, Amounts<Glsl>{amounts, halfAngle}, progress);
  for (size_t field = 0; field < sizeof(TracedPose) / sizeof(Glsl); ++field) {
    const std::string &name = fieldsOf<Glsl>(before)[field].text(),
                      &value = fieldsOf<Glsl>(after)[field].text();
    if (value != name) std::printf("%s=%s;", name.c_str(), value.c_str());
  }
  std::puts("`,");
}

template <class Params, class Field>
constexpr bool isSwitch(NamedParam<Params, Field> /*param*/) {
  return std::is_same_v<Field, Switch>;
}

// A kernel can be traced if its only settings are switches. A turn's main axis is just a short cut, and is
// left unused.
template <class Formula>
constexpr bool kTraceable = [] {
  bool plain = true;
  Formula::visitParams([&](auto... params) { plain = (... && (amountWidth(params) || isSwitch(params))); });
  return (plain || std::is_base_of_v<Turn, Formula>) && !Formula::kTraits.hasLiveInputs;
}();

// It has a body for each setting of its switches, of which the first is the lowest bit.
template <class Formula>
void printKernel(KernelId id) {
  if constexpr (kTraceable<Formula>) {
    int switches[8];
    int count = 0;
    Formula::visitParams([&](auto... params) {
      ((isSwitch(params) ? switches[count++] = paramIndex(params.field) : 0), ...);
    });
    std::printf("%u: { amounts: %d, switches: [", id, kAmountCount<Formula>);
    for (int index = 0; index < count; ++index) std::printf("%d, ", switches[index]);
    std::puts("], bodies: [");
    for (int setting = 0; setting < 1 << count; ++setting) {
      Param params[sizeof(typename Formula::Params) / sizeof(Param)];
      for (Param& param : params) param = {-1};
      for (int index = 0; index < count; ++index)
        params[switches[index]] = {setting >> index & 1 ? 1.0 : 0.0};
      printBody<Formula>(params);
    }
    std::puts("] },");
  }
}

template <class... Kernels>
void printKernels(KernelList<Kernels...> list) {
  std::puts("\nexport const KERNEL_GLSL: Partial<");
  std::puts("  Record<number, { amounts: number; switches: number[]; bodies: string[] }>\n> = {");
  (printKernel<Kernels>(list.template idOf<Kernels>()), ...);
  std::puts("};");
}

}  // namespace

TW_DESCRIBE(gpu) {
  enumeration("BlockKind", TW_ENUMERATORS(BlockKind, kPoses, kColors));
  enumeration("Obstacle", TW_ENUMERATORS(Obstacle, kNone, kNoLayers, kSomeLanes, kTooLarge, kAccumulates,
                                         kLiveInputs, kOutsideIsBase, kShiftedGoals, kTooFine));
  enumeration("NodeTiming", TW_ENUMERATORS(NodeTiming, kShared, kSpread, kCycles, kNested));
  enumeration("PlanSize", {{"Layers", BlockPlan::kMostLayers}, {"Nodes", BlockPlan::kMostNodes}});
  offsets<char>("PlanByte", TW_FIELDS(BlockPlan, signature, obstacle, sheared, anchored, laneCount,
                                      layerCount, nodeCount, wordCount, frame, layers, nodes));
  offsets<char>("LayerByte",
                TW_FIELDS(PlanLayer, trackId, decay, beat, overdamped, bends, changes, reads, muted, ceded,
                          firstNode, endNode, leadAt, rateAt, columnsAt, offsetsAt, effectAt));
  offsets<char>("PlanNodeByte",
                TW_FIELDS(PlanNode, timing, group, yoyo, absolute, inverted, pinned, changes, reads, deferred,
                          keysAt, kernel, end, paramCount, cycleAt, anchorAt, params, ease, span));
  offsets<double>("SpanField", TW_FIELDS(Span<double>, start, duration, period, total, repeat, natural));
  offsets<double>("SpringNumber", TW_FIELDS(Spring, seconds, creeps, decay, rate, weights, rest));
  offsets<double>("FollowParam", TW_FIELDS(Follow::Params, front, origin, entryCount, closed, orients, moves,
                                           turns, absolute, table));
  offsets<double>("PathField", TW_FIELDS(PathEntry<double>, progress, offset, velocity, turn));
  offsets<double>("ShakeParam", TW_FIELDS(Shake::Params, reach, instance, pointCount, seed));
  printMath();
  printFamilies();
  printColumns();
  printKernels(PoseKernels{});
}

}  // namespace tw::describe
