// The loops over x, y, z triples, as the user's arrays hold them.
#pragma once

#include "math/triples.hpp"

namespace tw {

// As storeTriples, for `quads` fours, with z multiplied by `zSign`.
void writeTriples(float* out, const F4* x, const F4* y, const F4* z, int quads, float zSign);

// The least and the greatest x, y and z. The fourth lanes mean nothing.
struct VertexBounds {
  F4 least, most;

  // Makes it hold `count` more triples. It reads the float after them.
  void widen(const float* triples, int count);
};

}  // namespace tw
