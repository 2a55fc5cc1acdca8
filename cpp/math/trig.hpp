// Sine, cosine and arc tangent as polynomials (Chebyshev fits), to the precision of the lane type. Angles are
// in half turns, so that reducing one to a quarter turn is exact. Unlike libm, they work on SIMD lanes.
#pragma once

#include "math/polynomial.hpp"

namespace tw {

// sin(pi x) for |x| <= 1/2.
template <class L>
TW_INLINE L sinPiNearZero(L x) {
  if constexpr (std::is_same_v<L, F4>) {
    return x * polynomial(x * x, 3.1415926400772034, -5.1677100766683148, 2.5500773865289119,
                          -0.59829041128342753, 0.077655912276013872);
  } else {
    return x * pairedPolynomial(x * x, 3.1415926535897927, -5.1677127800497855, 2.5501640398618677,
                                -0.59926452882522396, 0.082145878816310428, -0.0073703643265304155,
                                0.00046598701580433777, -2.1133627352052969e-05);
  }
}

// cos(pi x) for |x| <= 1/2.
template <class L>
TW_INLINE L cosPiNearZero(L x) {
  const L z = x * x;
  if constexpr (std::is_same_v<L, F4>) {
    return polynomial(z, 1, -4.9348021969869853, 4.0587114146834375, -1.3352399607008951, 0.23507436832239592,
                      -0.024627111595228457);
  } else {
    return 1.0 + z * pairedPolynomial(z, -4.934802200544679, 4.0587121264167356, -1.3352627688518803,
                                      0.2353306302721577, -0.025806890025875391, 0.001929562652479866,
                                      -0.00010458286368326585, 4.1663994627269487e-06);
  }
}

// -1 where `whole` is odd, else 1.
template <class L>
TW_INLINE L paritySign(L whole) {
  const L half = whole * Scalar<L>(0.5);
  return Scalar<L>(1) - Scalar<L>(4) * (half - floor(half));
}

template <class L>
TW_INLINE L sinPi(L x) {
  const L whole = nearest(x);
  return sinPiNearZero(x - whole) * paritySign(whole);
}

template <class L>
TW_INLINE L cosPi(L x) {
  const L whole = nearest(x);
  return cosPiNearZero(x - whole) * paritySign(whole);
}

// Turns (x, y) into the nearest multiple of pi / 4, in `x`, and the tangent of the angle that is left, in
// `y`.
template <class L>
TW_INLINE void reduceAngle(L& y, L& x) {
  const L zero{};
  const L small = min(abs(x), abs(y));
  const L large = max(abs(x), abs(y));
  // Past tan(pi / 8), measure from the diagonal instead.
  const auto fromDiagonal = small > large * Scalar<L>(0.41421356237309503);
  const L divisor = select(fromDiagonal, small + large, large);
  const L ratio = select(fromDiagonal, small - large, small) / select(divisor == zero, splat<L>(1), divisor);
  const auto steep = abs(y) > abs(x), left = x < zero, below = y < zero;
  L angle = select(fromDiagonal, splat<L>(kPi / 4), select(steep, splat<L>(kPi / 2), zero));
  angle = select(left, Scalar<L>(kPi) - angle, angle);
  x = select(below, -angle, angle);
  y = select(steep ^ left ^ below, -ratio, ratio);
}

// The arc tangent of a ratio of at most tan(pi / 8).
template <class L>
TW_INLINE L arcTangentNearZero(L ratio) {
  const L z = ratio * ratio;
  if constexpr (std::is_same_v<L, F4>) {
    return ratio * polynomial(z, 0.99999998126097323, -0.33332785688281014, 0.1997407951686713,
                              -0.13848458877754163, 0.079761879451761455);
  } else {
    return ratio *
           (1.0 + z * pairedPolynomial(z, -0.33333333333328435, 0.1999999999885472, -0.14285714180944986,
                                       0.11111106179176837, -0.090907730450928051, 0.07689953077731812,
                                       -0.066402302942642044, 0.056883301988754326, -0.043479972450989016,
                                       0.021134699951497873));
  }
}

// The angle of (x, y) in radians, in [-pi, pi]; 0 at the origin.
template <class L>
TW_INLINE L arcTangent(L y, L x) {
  reduceAngle(y, x);
  return x + arcTangentNearZero(y);
}

}  // namespace tw
