// Up to 64 points of a user's array, computed four at a time. A point is a pose of which only the position is
// kept, so no step that reads another channel may play on it.
#pragma once

#include "pose/pose_stack.hpp"
#include "timing/prefetch.hpp"

namespace tw {

class PointBlock;

constexpr int kPointBlockFloats = 3 * kBlockLanes;

// What one call exchanges with web/pose/point-writer.ts. It is small enough to be copied out while it is
// still in the first-level cache.
struct PointBatch {
  static constexpr int kBlocks = 16;
  static constexpr int kHandles = kBlocks + 2;

  double now;
  // As in MatrixBatch.
  Handle<PointBlock> blocks[kHandles];
  // Out: the lanes of each block that have a new position.
  Lanes written[kBlocks];
  // The x, y and z of a box that grows to hold what is written. The fourth lanes mean nothing.
  F4 least, most;
  // Out: triples, and a spare float.
  float positions[kBlocks * kPointBlockFloats + 1];
};

void evaluatePoints(PointBatch& batch, int blockCount);

// One block's triples as the user's array has them, and the lanes to take in.
struct GivenPoints {
  Lanes lanes;
  float positions[kPointBlockFloats];
};

class PointBlock final : public PoseStack {
 public:
  static constexpr HandleKind<PointBlock> kKind{"Stack.PointBlock"};

  PointBlock();

  // Adopts those of the given points that are not the ones shown. Returns 0; -1 if memory ran out; or one
  // more than the first lane whose point is not finite.
  int adoptPoints(const GivenPoints& given);
  // The same for `lanesOnBase`, of which any that is not finite is left to be overwritten. False if memory
  // runs out.
  bool adoptBasePoints(GivenPoints& given);
  // Writes its positions to one slot of the batch, and returns the lanes that have a new one.
  Lanes update(PointBatch& batch, int slot, const Lookahead& ahead);
  void settle() override;

 private:
  bool allowShear() override { return true; }
  State restOf(int lane) const override;
  // Gives each point the identity's orientation and scale.
  void loadRest(PoseBlock& copy) const override;
  void loadPositions(PoseBlock& copy) const;
  // `rest_` is room that all blocks share. This takes back what has been loaded and changed there.
  void keepRest();

  Vec3<F4> positions_[kBlockQuads] = {};
};

}  // namespace tw
