// Lane types: four floats, two doubles, or one plain double. Code written once against these functions
// runs in SIMD for batches and in doubles for single objects. A comparison gives a mask for `select`.
#pragma once

#include <cstdint>
#include <type_traits>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

// For speed: -Os would leave these as calls in the inner loops, with their lanes passed through memory.
#define TW_INLINE [[gnu::always_inline]] inline

namespace tw {

using F4 = float __attribute__((vector_size(16)));
using D2 = double __attribute__((vector_size(16)));
using I4 = int32_t __attribute__((vector_size(16)));
using U4 = uint32_t __attribute__((vector_size(16)));

constexpr double kInfinity = __builtin_inf();
constexpr double kPi = 3.14159265358979323846;

// The type of one lane's number. Constants are written `Scalar<L>(0.5)`.
template <class L>
using Scalar = std::conditional_t<std::is_same_v<L, F4>, float, double>;

template <class L>
TW_INLINE L splat(double value) {
  const auto lane = static_cast<Scalar<L>>(value);
  if constexpr (std::is_same_v<L, F4>) return F4{lane, lane, lane, lane};
  if constexpr (std::is_same_v<L, D2>) return D2{lane, lane};
  if constexpr (std::is_same_v<L, double>) return lane;
}

// Loads and stores need no alignment.
template <class L>
TW_INLINE L load(const void* source) {
  L lanes;
  __builtin_memcpy(&lanes, source, sizeof lanes);
  return lanes;
}

template <class L>
TW_INLINE void store(void* destination, L lanes) {
  __builtin_memcpy(destination, &lanes, sizeof lanes);
}

template <class Mask, class L>
TW_INLINE L select(Mask mask, L ifSet, L ifClear) {
  return mask ? ifSet : ifClear;
}

// These are wasm's single-instruction pmin and pmax: if either side is NaN, they give `a`.
template <class L>
TW_INLINE L min(L a, L b) {
  return b < a ? b : a;
}

template <class L>
TW_INLINE L max(L a, L b) {
  return a < b ? b : a;
}

template <class L>
TW_INLINE L clamp01(L x) {
  return min(max(x, L{}), splat<L>(1));
}

// Exactly `from` at 0 and exactly `to` at 1.
template <class L>
TW_INLINE L lerp(L from, L to, L share) {
  // In SIMD, clearing `from` is quicker than choosing between results.
  from = select(share == splat<L>(1), L{}, from);
  return from + (to - from) * share;
}

#ifdef __wasm_simd128__
#define TW_LANE_FUNCTION(name, scalar, instruction)               \
  TW_INLINE double name(double x) { return scalar(x); }           \
  TW_INLINE F4 name(F4 x) { return wasm_f32x4_##instruction(x); } \
  TW_INLINE D2 name(D2 x) { return wasm_f64x2_##instruction(x); }
#else
#define TW_LANE_FUNCTION(name, scalar, instruction)                                                          \
  TW_INLINE double name(double x) { return scalar(x); }                                                      \
  TW_INLINE F4 name(F4 x) { return F4{scalar##f(x[0]), scalar##f(x[1]), scalar##f(x[2]), scalar##f(x[3])}; } \
  TW_INLINE D2 name(D2 x) { return D2{scalar(x[0]), scalar(x[1])}; }
#endif

TW_LANE_FUNCTION(abs, __builtin_fabs, abs)
TW_LANE_FUNCTION(sqrt, __builtin_sqrt, sqrt)
TW_LANE_FUNCTION(floor, __builtin_floor, floor)
TW_LANE_FUNCTION(nearest, __builtin_rint, nearest)
#undef TW_LANE_FUNCTION

// Four doubles as four floats.
TW_INLINE F4 narrow(D2 low, D2 high) {
#ifdef __wasm_simd128__
  return wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(low), wasm_f32x4_demote_f64x2_zero(high), 0, 2);
#else
  return F4{static_cast<float>(low[0]), static_cast<float>(low[1]), static_cast<float>(high[0]),
            static_cast<float>(high[1])};
#endif
}

// Bit i is set where lane i of a comparison's mask is.
TW_INLINE uint32_t laneBits(I4 mask) {
#ifdef __wasm_simd128__
  return wasm_i32x4_bitmask(mask);
#else
  return (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8);
#endif
}

// Turns four rows of four into columns.
TW_INLINE void transpose(F4& a, F4& b, F4& c, F4& d) {
  const F4 lowAb = __builtin_shufflevector(a, b, 0, 4, 1, 5);
  const F4 highAb = __builtin_shufflevector(a, b, 2, 6, 3, 7);
  const F4 lowCd = __builtin_shufflevector(c, d, 0, 4, 1, 5);
  const F4 highCd = __builtin_shufflevector(c, d, 2, 6, 3, 7);
  a = __builtin_shufflevector(lowAb, lowCd, 0, 1, 4, 5);
  b = __builtin_shufflevector(lowAb, lowCd, 2, 3, 6, 7);
  c = __builtin_shufflevector(highAb, highCd, 0, 1, 4, 5);
  d = __builtin_shufflevector(highAb, highCd, 2, 3, 6, 7);
}

}  // namespace tw
