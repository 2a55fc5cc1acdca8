// Evaluates a curve for a block of times, four at once. Each node is one loop over the block, so the cost of
// walking the tree is shared by all of them.
#include "curve/bezier.hpp"
#include "curve/node.hpp"
#include "curve/spring.hpp"

namespace tw {
namespace {

constexpr int kGroups = kCurveBlock / 4;
constexpr F4 kOne{1, 1, 1, 1};

template <class Function>
TW_INLINE void each(F4* values, int count, Function function) {
  for (int i = 0; i < count; ++i) values[i] = function(values[i]);
}

// From where a mode reads the `in` form backwards. `In` never does.
double firstReflected(Mode mode) {
  if (mode == Mode::In) return kInfinity;
  return mode == Mode::InOut ? 0.5 : 0;
}

// Where a mode reflects the `in` form, and by how much it squeezes it.
template <class L>
struct Reflection {
  explicit Reflection(Mode mode)
      : from(splat<L>(firstReflected(mode))), width(splat<L>(mode == Mode::InOut ? 2 : 1)) {}

  L from, width;
};

// For the commonest families, choosing the formula anew for each group would cost as much as the formula.
// Each is written as an odd function of the way from a corner, which reflects it. False for any other.
template <class L>
TW_INLINE bool commonFamily(const Node& node, L* values, int count) {
  const Reflection<L> reflection(node.mode);
  const L width = reflection.width;
  const L square = width * width;
  const auto apply = [&](auto formula) {
    for (const L* end = values + count; values != end; ++values) {
      const L corner = select(*values >= reflection.from, splat<L>(1), L{});
      *values = corner + formula(*values - corner);
    }
    return true;
  };
  if (node.family == Family::Quad) return apply([&](L u) { return u * abs(u) * width; });
  if (node.family == Family::Cubic) return apply([&](L u) { return u * u * u * square; });
  if (node.family != Family::Sine) return false;
  return apply([&](L u) {
    if constexpr (std::is_same_v<L, D2>) {
      const L size = sineIn(abs(u) * width) / width;
      return select(u < L{}, -size, size);
    } else {
      // A minimax fit of 1 - cos, whose factors add up to exactly 1.
      return u * abs(u) * width *
             polynomial(u * u * square, 1.23369873, -0.253651947, 0.0208114311, -0.000858199492);
    }
  });
}

void family(const Node& node, F4* values, int count) {
  if (commonFamily(node, values, count)) return;
  const auto [reflectFrom, width] = Reflection<F4>(node.mode);
  const double parameter = node.numbers()[0];
  const F4 height = kOne / width;
  for (const F4* end = values + count; values != end; ++values) {
    const I4 early = *values < reflectFrom;
    const F4 value =
        familyIn(node.family, select(early, *values, kOne - *values) * width, parameter) * height;
    *values = select(early, value, kOne - value);
  }
}

void table(const Node& node, F4* values, int count) {
  const double* samples = node.samples();
  const F4 start = splat<F4>(node.numbersAs<TableEnds>().start);
  const F4 end = splat<F4>(node.numbersAs<TableEnds>().end);
  const F4 cells = splat<F4>(node.cells());
  for (int i = 0; i < count; ++i) {
    const F4 t = asTime(values[i]);
    const F4 cell = min(floor(t * cells), cells - kOne);
    const I4 index = __builtin_convertvector(cell, I4);
    const F4 low = narrow(load<D2>(samples + index[0]), load<D2>(samples + index[1]));
    const F4 high = narrow(load<D2>(samples + index[2]), load<D2>(samples + index[3]));
    const F4 from = __builtin_shufflevector(low, high, 0, 2, 4, 6);
    const F4 to = __builtin_shufflevector(low, high, 1, 3, 5, 7);
    values[i] = select(t == F4{}, start, select(t == kOne, end, from + (to - from) * (t * cells - cell)));
  }
}

// Halves the parameter's range until the curve is straight across it, and then follows the chord. Newton's
// method would keep the whole block waiting for its slowest lane.
void bezier(const BezierHandles& handles, F4* values, int count) {
  const BezierAxis<F4> x(handles.x);
  const BezierAxis<F4> y(handles.y);
  F4 lows[kGroups] = {};
  F4 width = kOne;
  for (int halvings = 0; halvings < 11; ++halvings) {
    width *= 0.5F;
    for (int i = 0; i < count; ++i) {
      const F4 middle = lows[i] + width;
      lows[i] = select(x.at(middle) <= values[i], middle, lows[i]);
    }
  }
  for (int i = 0; i < count; ++i) {
    const F4 low = lows[i];
    const F4 share = asTime((values[i] - x.at(low)) / (x.at(low + width) - x.at(low)));
    values[i] = endingAtOne(values[i], y.at(low) + (y.at(low + width) - y.at(low)) * share);
  }
}

void swing(const Spring& spring, F4* values, int count) {
  const F4 decay = splat<F4>(spring.decay * spring.seconds / -kLogOfTwo);
  const F4 rate = splat<F4>(spring.rate * spring.seconds / kPi);
  const F4 weight = splat<F4>(spring.weights[1]);
  const F4 rest = splat<F4>(spring.rest);
  for (int i = 0; i < count; ++i) {
    const F4 t = values[i];
    const F4 gap = powerOfTwo(decay * t) * (cosPi(rate * t) + weight * sinPi(rate * t));
    values[i] = select(t == F4{}, t, endingAtOne(t, kOne - gap + t * rest));
  }
}

// Multiply, Mix, Crossfade and Join.
void pair(const Node& node, F4* values, int count) {
  const bool joins = node.op == Op::Join;
  const F4 number = node.count ? splat<F4>(node.numbers()[0]) : F4{};
  F4 a[kGroups];
  F4 b[kGroups];
  for (int i = 0; i < count; ++i) {
    a[i] = joins ? asTime(values[i] / number) : values[i];
    b[i] = joins ? endingAtOne(values[i], asTime((values[i] - number) / (kOne - number))) : values[i];
  }
  applyLanes(node.first(), a, count);
  applyLanes(node.second(), b, count);
  for (int i = 0; i < count; ++i) {
    if (joins) {
      values[i] = select(values[i] < number, a[i] * number, lerp(number, kOne, b[i]));
    } else if (node.op == Op::Multiply) {
      values[i] = a[i] * b[i];
    } else {
      values[i] = lerp(a[i], b[i], node.op == Op::Mix ? number : values[i]);
    }
  }
}

}  // namespace

void applyPairs(const Node& node, D2* values, int count) {
  if (node.op == Op::Family && commonFamily(node, values, count)) return;
  auto* lanes = reinterpret_cast<double*>(values);
  for (int i = 0; i < count * 2; ++i) lanes[i] = nodeValue(node, lanes[i]);
}

void applyLanes(const Node& node, F4* values, int count) {
  auto* lanes = reinterpret_cast<float*>(values);
  switch (node.op) {
    case Op::Family:
      return family(node, values, count);
    case Op::Linear:
      return;
    case Op::Table:
      return table(node, values, count);
    case Op::Bezier:
      return bezier(node.numbersAs<BezierHandles>(), values, count);
    case Op::Spring:
      // Floats can be too coarse for a creeping spring, which is the difference of two large terms.
      if (const auto& spring = node.numbersAs<Spring>(); spring.creeps == 0) {
        return swing(spring, values, count);
      }
      [[fallthrough]];
    // These two choose a piece for each lane, which SIMD would not speed up.
    case Op::Steps:
    case Op::Points:
      for (int i = 0; i < count * 4; ++i) lanes[i] = static_cast<float>(nodeValue(node, lanes[i]));
      return;
    case Op::Affine: {
      const auto& affine = node.numbersAs<Affine>();
      const F4 offset = splat<F4>(affine.offset);
      const F4 divisor = splat<F4>(affine.divisor);
      if (affine.reversed != 0) each(values, count, [](F4 t) { return kOne - t; });
      applyLanes(node.first(), values, count);
      return each(values, count, [&](F4 value) { return offset + value / divisor; });
    }
    case Op::Compose:
      applyLanes(node.second(), values, count);
      each(values, count, [](F4 value) { return asTime(value); });
      return applyLanes(node.first(), values, count);
    default:
      return pair(node, values, count);
  }
}

}  // namespace tw
