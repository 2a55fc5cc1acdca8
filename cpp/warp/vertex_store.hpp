// The vertices of one target while it is being warped. A copy holds them batch by batch, in the axes of the
// target's plane; the user's arrays hold triples in the target's own axes.
#pragma once

#include "warp/normals.hpp"
#include "warp/warp_kernel.hpp"

namespace tw {

class VertexStore : public Shared {
 public:
  // web/warps/vertex-store.ts has the same. The held copy is the rest with finished warps applied, and the
  // working copy carries a frame across a user's function.
  enum Copy { kRest, kHeld, kWorking, kNoCopy };

  struct Layout {
    Extent extent;
    double facing;  // the target's axis that stands out of its plane
    double vertexCount;
    double indexCount;  // negative if it has no normals
  };

  // Null if memory runs out.
  static VertexStore* create(const Layout& layout);
  ~VertexStore() override;

  // Takes now what a frame will need: room for warps, and a copy or, from kNoCopy on, a set of pins' gains.
  bool reserve(int warpCount, int array);

  // These two take the batch that starts at quad `first`, and are false if memory runs out.

  // Moves a copy `share` of the way to the triples, but for those that are not finite or are huge.
  bool read(Copy copy, int first, const float* triples, float share);
  // Applies the warps in [begin, end) to `source`, keeps the result in `kept`, and writes it as triples.
  bool apply(int begin, int end, Copy source, Copy kept, int first, float* triples);

  // Once all batches have been warped, and for each in turn.
  void writeNormals(int first, float* triples);

  Buffer<ActiveWarp> warps;
  Normals normals;

 private:
  int quadsFrom(int first) const { return min(quads_ - first, kBatchQuads); }
  // These two give the batch that starts at quad `first`, or null. Their memory is taken on first use. A
  // copy's batch is its x, then its y, then its z.
  F4* copyAt(Copy copy, int first);
  const F4* gainsAt(int pins, int first);

  Extent extent_{};
  int facing_ = 2, vertexCount_ = 0, quads_ = 0;
  // The copies, and then the gains under each set of pinned edges.
  void* arrays_[kNoCopy + 16] = {};
};

}  // namespace tw
