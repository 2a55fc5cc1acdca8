// OKLab is a linear map of the cube roots of three cone responses, so mixing those roots is mixing in OKLab.
// The matrix is the one that Björn Ottosson published with the colour space.
#pragma once

#include "math/exponential.hpp"

namespace tw {

struct ColorMatrix {
  double rows[3][3];

  constexpr ColorMatrix inverse() const {
    const auto cofactor = [this](int row, int column) {
      const auto at = [&](int down, int across) { return rows[(row + down) % 3][(column + across) % 3]; };
      return at(1, 1) * at(2, 2) - at(1, 2) * at(2, 1);
    };
    double determinant = 0;
    for (int column = 0; column < 3; ++column) determinant += rows[0][column] * cofactor(0, column);
    ColorMatrix result{};
    for (int entry = 0; entry < 9; ++entry)
      result.rows[entry % 3][entry / 3] = cofactor(entry / 3, entry % 3) / determinant;
    return result;
  }

  template <class L>
  TW_INLINE L times(int row, L x, L y, L z) const {
    return rows[row][0] * x + rows[row][1] * y + rows[row][2] * z;
  }
};

constexpr ColorMatrix kLinearToCones{{{0.4122214708, 0.5363325363, 0.0514459929},
                                      {0.2119034982, 0.6806995451, 0.1073969566},
                                      {0.0883024619, 0.2817188376, 0.6299787005}}};
constexpr ColorMatrix kConesToLinear = kLinearToCones.inverse();

// One of the three roots of a linear sRGB colour that has no negative part.
inline double coneRoot(int cone, const double* rgb) {
  return power(kLinearToCones.times(cone, rgb[0], rgb[1], rgb[2]), 1.0 / 3);
}

// Turns three lists of `count` roots, an even number, into lists of linear red, green and blue.
inline void rootsToLinear(double* roots, int count) {
  const auto cube = [](D2 root) { return root * root * root; };
  for (double* pair = roots; pair != roots + count; pair += 2) {
    const D2 l = cube(load<D2>(pair));
    const D2 m = cube(load<D2>(pair + count));
    const D2 s = cube(load<D2>(pair + 2 * count));
    store(pair, kConesToLinear.times(0, l, m, s));
    store(pair + count, kConesToLinear.times(1, l, m, s));
    store(pair + 2 * count, kConesToLinear.times(2, l, m, s));
  }
}

}  // namespace tw
