#pragma once

#include "math/lanes.hpp"

namespace tw {

// Stores four vertices as x, y, z triples, and overwrites the float after them.
TW_INLINE void storeTriples(float* out, F4 x, F4 y, F4 z) {
  F4 spare = z;
  transpose(x, y, z, spare);
  store(out, x);
  store(out + 3, y);
  store(out + 6, z);
  store(out + 9, spare);
}

}  // namespace tw
