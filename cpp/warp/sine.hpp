// Sines of four floats, and turns made of them. Angles are in half turns.
#pragma once

#include "math/trig.hpp"
#include "warp/warp_kernel.hpp"

namespace tw {

// Adding 1.5 * 2^23 rounds a float to a whole number, and leaves that in the low bits of the sum.
constexpr float kRoundsToLowBits = 12582912.0F;

// `sinPi`, with a quicker way to the sign: the nearest whole number's lowest bit.
TW_INLINE F4 quickSinPi(F4 angle) {
  const F4 whole = nearest(angle);
  const U4 sign = __builtin_bit_cast(U4, whole + kRoundsToLowBits) << 31;
  return sinPiNearZero(__builtin_bit_cast(F4, __builtin_bit_cast(U4, angle - whole) ^ sign));
}

// 1 minus the cosine. It is exactly 0 at 0.
TW_INLINE F4 versinePi(F4 angle) {
  const F4 ofHalf = quickSinPi(angle / 2);
  return 2 * ofHalf * ofHalf;
}

// For an angle that is the same throughout a batch.
inline double sineOf(double angle) { return quickSinPi(splat<F4>(angle))[0]; }

// Turns the points (u, v) about (aboutU, aboutV), from u toward v.
inline void turnPoints(F4* u, F4* v, int quads, double angle, float aboutU, float aboutV) {
  const F4 sine = splat<F4>(sineOf(angle));
  // A half turn is exact, so that any number of flips cannot drift.
  const F4 cosine = splat<F4>(angle == 1 ? -1 : sineOf(angle + 0.5));
  for (int quad = 0; quad < quads; ++quad) {
    const F4 fromU = u[quad] - aboutU;
    const F4 fromV = v[quad] - aboutV;
    u[quad] = fromU * cosine - fromV * sine + aboutU;
    v[quad] = fromV * cosine + fromU * sine + aboutV;
  }
}

}  // namespace tw
