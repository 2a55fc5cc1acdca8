// Keeps tangents true as a surface bends. Each face carries its corners' rest tangents along with its edges;
// a vertex adds up those of its faces, and makes the sum a unit vector at right angles to its normal. This
// needs no texture coordinates, and respects whatever tool made the tangents.
#pragma once

#include "warp/normals.hpp"

namespace tw {

class Tangents {
 public:
  [[nodiscard]] bool resize(int quads, int indexCount) {
    return rest.resize(4 * quads) && sums_.resize(4 * quads) && corners_.resize(indexCount);
  }

  // While `surface` holds the points at rest.
  void prepare(const Normals& surface);
  // Adds up the faces; `take` must then be called for all vertices.
  void sum(const Normals& surface);
  // Writes x, y, z and the handedness of `count` vertices from `firstVertex` on.
  void take(int firstVertex, int count, const float* normalTriples, float* out);

  Buffer<F4> rest;  // x, y, z and the handedness, which no warp changes

 private:
  // A rest tangent, as so much of each edge that leaves its face's first corner.
  struct EdgeShares {
    float toB, toC;
  };

  Buffer<EdgeShares> corners_;
  Buffer<F4> sums_;
};

}  // namespace tw
