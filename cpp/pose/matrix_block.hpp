// Up to 64 matrices of a user's array, computed four at a time.
#pragma once

#include "pose/matrix_output.hpp"
#include "pose/pose_stack.hpp"

namespace tw {

class MatrixBlock;

// What one call exchanges with web/pose/matrix-writer.ts. It is small enough to be copied out while it is
// still in the first-level cache.
struct MatrixBatch {
  static constexpr int kBlocks = 4;
  static constexpr int kHandles = kBlocks + 2;

  double now;
  // See growBounds; negative if no bounds are wanted.
  double radius;
  // The blocks to evaluate, and the two after them to prefetch; at the end of the list, its last again.
  Handle<MatrixBlock> blocks[kHandles];
  // Out: the lanes of each block that have a new matrix.
  Lanes written[kBlocks];
  // Grows to hold what is written.
  Bounds bounds;
  // For each block of `matrices`, the id of the basis that they all share, or 0. Each frame starts with 0.
  uint32_t basisIds[kBlocks];
  alignas(kCacheLine) F4 matrices[kBlocks][kBlockLanes * 4];
};

void evaluateMatrices(MatrixBatch& batch, int blockCount);

// One block's matrices as the user's array has them, and the lanes to take in.
struct GivenMatrices {
  Lanes lanes;
  F4 matrices[kBlockLanes * 4];
};

class MatrixBlock final : public PoseStack {
 public:
  static constexpr HandleKind<MatrixBlock> kKind{"Stack.MatrixBlock"};

  // `remembered` is what `loadRest` gave for this block before, or null.
  static MatrixBlock* create(int instanceCount, PoseBlock* remembered);

  // Adopts those of these lanes' matrices that are not the ones shown. Returns 0; -1 if memory ran out; or
  // one more than the first lane whose matrix is not affine.
  int adoptMatrices(Lanes lanes, const F4* matrices);
  // The same for `lanesOnBase`, of which any that is not affine is left to be overwritten. False if memory
  // runs out.
  bool adoptBaseMatrices(const F4* matrices);
  // Writes its matrices to one slot of the batch, and returns the lanes that have a new one.
  Lanes update(MatrixBatch& batch, int slot, const Lookahead& ahead);
  // Leaves the shears alone if it has none.
  void loadRest(PoseBlock& copy) const override;
  void settle() override;

 private:
  explicit MatrixBlock(int instanceCount);
  bool allowShear() override;
  State restOf(int lane) const override;
  int adoptLanes(Lanes lanes, const F4* matrices);

  // `rest_` is room that all blocks share, and holds this one's only from `unpack` to `pack`. False if memory
  // runs out.
  bool unpack();
  void pack();

  // Loads only the rest positions, if `copy` already holds this block's one basis. False if it does not.
  bool loadPositions(PoseBlock& copy) const;

  // A basis is an orientation and a scale: what makes the first three columns of a matrix.
  static constexpr int kBasisFields = 7;
  // A frame costs what it loads, and the instances of a block mostly have the same basis at rest.
  // `bases_` is then empty, and `firstBasis_` stands for every quad's.
  Buffer<F4> bases_;
  // Few blocks ever have shear.
  Buffer<Shear<F4>> shears_;
  F4 firstBasis_[kBasisFields];
  Vec3<F4> positions_[kBlockQuads];
};

}  // namespace tw
