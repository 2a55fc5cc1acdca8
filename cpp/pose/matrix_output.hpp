// What a block of poses becomes: matrices, and a box around them.
#pragma once

#include "pose/pose.hpp"
#include "timing/layer.hpp"
#include "timing/prefetch.hpp"

namespace tw {

// A box around instances, kept for each lane until it is read.
struct Bounds {
  F4 least[3], most[3];
};

// How the first three columns of the matrices are come by.
enum class BasisReuse {
  // Each quad works out its own.
  kNone,
  // The quads differ only in position, so the others copy the first one's.
  kFirstQuad,
  // The matrices that are to be overwritten already hold them.
  kInPlace
};

// Writes the matrices of the quads that hold `lanes`, and returns those of the lanes that are finite.
Lanes storeMatrices(const PoseBlock& block, bool sheared, BasisReuse reuse, Lanes lanes, F4* matrices,
                    Lookahead ahead = {});

// `radius` is that of a sphere about the origin that holds the unscaled geometry.
void growBounds(const PoseBlock& block, bool sheared, Lanes lanes, float radius, Bounds& bounds);

}  // namespace tw
