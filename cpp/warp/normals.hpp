// Vertex normals as three.js computes them: the sum of the faces around a vertex, weighted by their areas.
#pragma once

#include "base/memory.hpp"
#include "warp/triples.hpp"

namespace tw {

// A triangle, with the edges that leave its first corner. Their fourth lanes mean nothing.
struct Face {
  uint32_t firstCorner;  // its place in the indices
  uint32_t vertices[3];
  F4 toB, toC;
};

class Normals {
 public:
  [[nodiscard]] bool resize(int quads, int indexCount) {
    // The last point is loaded as four floats.
    return points_.resize(12 * quads + 1) && sums_.resize(4 * quads) && indices.resize(indexCount);
  }

  // Keeps the positions of `count` vertices from quad `first` on. It does nothing unless it has been resized.
  void setPoints(int first, int count, const float* triples) {
    if (points_.size()) __builtin_memcpy(&points_[12 * first], triples, 3 * count * sizeof(float));
  }

  // Leaves out the faces that have an index past the end.
  template <class Visit>
  TW_INLINE void eachFace(Visit visit) const {
    const float* triples = points_.data();
    const uint32_t* corners = indices.data();
    const uint32_t vertexCount = sums_.size();
    for (uint32_t at = 0, end = indices.size(); at < end; at += 3) {
      const uint32_t a = corners[at], b = corners[at + 1], c = corners[at + 2];
      if (a >= vertexCount || b >= vertexCount || c >= vertexCount) continue;
      const F4 first = load<F4>(triples + 3 * a);
      visit(Face{at, {a, b, c}, load<F4>(triples + 3 * b) - first, load<F4>(triples + 3 * c) - first});
    }
  }

  // Adds up the faces; `take` must then be called for all vertices.
  void sum();
  // Writes unit normals as triples. A vertex whose faces have no area gets the axis `facing`.
  void take(int first, int quads, int facing, float* out);

  Buffer<uint32_t> indices;

 private:
  Buffer<float> points_;  // triples
  Buffer<F4> sums_;
};

}  // namespace tw
