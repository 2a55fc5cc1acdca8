// The vertices of one target while it is being warped. The store holds them batch by batch, in the axes of
// the target's plane; the user's arrays hold x, y, z triples in the target's own axes. All the memory that a
// frame needs is reserved when a play starts.
#pragma once

#include "base/shared.hpp"
#include "warp/normals.hpp"
#include "warp/tangents.hpp"
#include "warp/warp_kernel.hpp"

namespace tw {

class VertexStore : public Shared {
 public:
  static constexpr HandleKind<VertexStore> kKind{"VertexStore"};

  // The copies of the positions that it can hold.
  enum Copy {
    kRest,
    kHeld,     // the rest, with finished warps applied
    kWorking,  // carries a frame across a user's function
    kNone,
  };

  // The target's axis that stands out of its plane.
  enum Facing { kX, kY, kZ };

  struct Layout {
    Extent extent;
    double facing;
    double vertexCount, indexCount;
    Switch hasNormals;
    Switch hasTangents;  // only with normals
  };

  // Null if memory runs out.
  static VertexStore* create(const Layout& layout);

  // These three are false if memory runs out.
  bool reserveWarps(int count);
  bool reserveCopy(Copy copy);
  // For warps that pin this set of edges. The rest must have been read.
  bool reservePins(int pins);

  // Once the rest, the indices and the rest tangents are in place.
  void prepareTangents() { tangents.prepare(normals); }

  // The others take the batch that starts at quad `first`, and are called for each batch in turn.

  // Moves a copy `share` of the way to the triples, but for those that are not finite or are huge.
  void read(Copy copy, int first, const float* triples, float share);
  // Applies the warps in [begin, end) to `source`, keeps the result in `kept`, and writes it as triples.
  void apply(int begin, int end, Copy source, Copy kept, int first, float* triples);
  // Widens `bounds` to hold the triples that `apply` has just written.
  void measure(int first, const float* triples);
  // Once all batches have been warped.
  void writeNormals(int first, float* triples);
  // From the normals that have just been written.
  void writeTangents(int first, const float* normalTriples, float* out);

  Buffer<ActiveWarp> warps;
  Normals normals;
  Tangents tangents;
  VertexBounds bounds{};

 private:
  int quadsFrom(int first) const { return min(quads_ - first, kBatchQuads); }
  int verticesFrom(int first) const { return min(vertexCount_ - 4 * first, 4 * kBatchQuads); }
  // A batch is its x, then its y, then its z.
  F4* batchOf(Copy copy, int first) const { return &copies_[copy][3 * first]; }

  Extent extent_{};
  Facing facing_ = kZ;
  int vertexCount_ = 0, quads_ = 0;
  Buffer<F4> copies_[kNone];
  // For each set of pinned edges, how free each vertex is. With no pins, one batch of ones serves them all.
  Buffer<F4> gains_[kPinSets];
};

}  // namespace tw
