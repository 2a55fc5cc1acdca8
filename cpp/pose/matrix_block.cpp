#include "pose/matrix_block.hpp"

#include "pose/matrix.hpp"

namespace tw {
namespace {

// The rounding that a matrix of floats, made from a quaternion of floats, may hold.
constexpr double kFloatNoise = 2e-6;

// Whether a matrix is affine, and its first three columns are those `shown` but for rounding.
bool sameBasis(const F4* matrix, const F4* shown) {
  I4 same = abs(matrix[3] - F4{0, 0, 0, 1}) <= F4{3e38, 3e38, 3e38, 0};
  for (int column = 0; column < 3; ++column) {
    const F4 size = abs(shown[column]);
    const float noise = (size[0] + size[1] + size[2]) * static_cast<float>(kFloatNoise);
    same &= abs(matrix[column] - shown[column]) <= F4{noise, noise, noise, 0};
  }
  return laneBits(same) == 15;
}

// The fields of a pose that follow its position: the orientation and the scale.
const F4* basisOf(const Pose<F4>& pose) { return fieldsOf<F4>(pose) + 3; }

// Blocks without shear share these. Steps only ever add zeros to them.
Shear<F4> noShear[kBlockQuads];
// The rest poses of whichever block is between `unpack` and `pack`.
PoseBlock unpacked;

}  // namespace

MatrixBlock::MatrixBlock(int instanceCount) : PoseStack(kBlockLanes, laneRange(0, instanceCount)) {
  rest_ = {unpacked.poses, noShear, kBlockLanes};
}

MatrixBlock* MatrixBlock::create(int instanceCount, PoseBlock* remembered) {
  auto* block = new MatrixBlock(instanceCount);
  if (!block) return nullptr;
  I4 sheared{};
  for (int quad = 0; remembered && quad < kBlockQuads; ++quad) {
    for (const F4& entry : remembered->shears[quad].entries) sheared |= entry != F4{};
  }
  if (!block->unpack() || (laneBits(sheared) && !block->allowShear())) {
    block->release();
    return nullptr;
  }
  if (remembered) {
    remembered->view().copyTo(block->rest_);
  } else {
    block->rest_.fill(State{});
  }
  block->pack();
  return block;
}

bool MatrixBlock::allowShear() {
  if (!shears_.resize(kBlockQuads)) return false;
  rest_.shear = shears_.data();
  sheared_ = true;
  return true;
}

int MatrixBlock::adoptMatrices(Lanes lanes, const F4* matrices) {
  lanes = withoutStale(lanes);
  if (!lanes) return 0;
  if (!unpack()) return -1;
  const int outcome = adoptLanes(lanes, matrices);
  pack();
  return outcome;
}

bool MatrixBlock::adoptBaseMatrices(const F4* matrices) {
  for (Lanes lanes = lanesOnBase(); lanes;) {
    const int outcome = adoptMatrices(lanes, matrices);
    if (outcome <= 0) return outcome == 0;
    markStale(Lanes{1} << (outcome - 1));
    lanes &= ~laneRange(0, outcome);
  }
  return true;
}

int MatrixBlock::adoptLanes(Lanes lanes, const F4* matrices) {
  PoseBlock shown;
  F4 shownMatrices[4 * kBlockLanes];
  evaluateAll(shown.view());
  storeMatrices(shown, sheared_, BasisReuse::kNone, lanes, shownMatrices);
  for (; lanes; lanes &= lanes - 1) {
    const int lane = __builtin_ctzll(lanes);
    const F4* given = matrices + 4 * lane;
    const bool onlyMoved = sameBasis(given, shownMatrices + 4 * lane);
    if (onlyMoved && !laneBits(given[3] != shownMatrices[4 * lane + 3])) continue;
    double matrix[16];
    for (int entry = onlyMoved ? 12 : 0; entry < 16; ++entry) matrix[entry] = given[entry / 4][entry % 4];
    if (!onlyMoved && !isAffine(matrix)) return lane + 1;
    if (onlyMoved && !layers_.size()) {
      scatterLane(&unpacked.poses[lane / 4].position, 3, lane % 4, matrix + 12);
      continue;
    }
    const State before = shown.view().get(lane);
    State wanted = onlyMoved ? before : decomposeMatrix(matrix, kFloatNoise);
    wanted.pose.position = {matrix[12], matrix[13], matrix[14]};
    // Rounding hides which of the basis's channels have changed, so it counts as a whole.
    const Channels changed = before.differencesByAxis(wanted) | (onlyMoved ? 0 : ~kPosition);
    if (!adoptByRules(lane, before, wanted, changed)) return -1;
  }
  return 0;
}

// Without the memory to unpack, the layers stay as they are, and show the same.
void MatrixBlock::settle() {
  if (!unpack()) return;
  PoseStack::settle();
  pack();
}

bool MatrixBlock::unpack() {
  loadRest(unpacked);
  return bases_.resize(kBlockQuads * kBasisFields);
}

void MatrixBlock::pack() {
  I4 differs{};
  F4* basis = bases_.data();
  for (int quad = 0; quad < kBlockQuads; ++quad) {
    positions_[quad] = unpacked.poses[quad].position;
    for (int field = 0; field < kBasisFields; ++field, ++basis) {
      *basis = basisOf(unpacked.poses[quad])[field];
      firstBasis_[field] = bases_[field];
      differs |= *basis != firstBasis_[field];
    }
  }
  if (!laneBits(differs)) bases_.clear();
}

State MatrixBlock::restOf(int lane) const {
  PoseBlock whole{};
  loadRest(whole);
  return whole.view().get(lane);
}

void MatrixBlock::loadRest(PoseBlock& copy) const {
  if (sheared_) __builtin_memcpy(copy.shears, rest_.shear, sizeof copy.shears);
  const int stride = bases_.size() ? kBasisFields : 0;
  const F4* own = stride ? bases_.data() : firstBasis_;
  const Vec3<F4>* position = positions_;
  // Field by field, since a copy of a whole struct would become a call.
  for (Pose<F4>& pose : copy.poses) {
    pose = {
        {position->x, position->y, position->z}, {own[0], own[1], own[2], own[3]}, {own[4], own[5], own[6]}};
    ++position;
    own += stride;
  }
}

bool MatrixBlock::loadPositions(PoseBlock& copy) const {
  I4 differs{};
  for (int field = 0; field < kBasisFields; ++field)
    differs |= basisOf(copy.poses[0])[field] != firstBasis_[field];
  if (laneBits(differs)) return false;
  const Vec3<F4>* position = positions_;
  for (Pose<F4>& pose : copy.poses) {
    pose.position = {position->x, position->y, position->z};
    ++position;
  }
  return true;
}

Lanes MatrixBlock::update(MatrixBatch& batch, int slot, const Lookahead& ahead) {
  Lanes lanes = latch(batch.now);
  if (!lanes) return 0;
  // Static, so that it stays in the cache from block to block.
  static PoseBlock work;
  // Where only positions move, neighbouring blocks mostly have one and the same basis. It then stays in
  // `work` and in the batch's matrices, and only positions are loaded and stored. Each such basis gets an id;
  // 0 is none.
  static uint32_t lastBasisId, workBasisId;
  bool oneBasis = !bases_.size() && !sheared_;
  for (const Layer* layer : layers_) oneBasis &= (layer->changes() & ~kPosition) == 0;
  if (!oneBasis || !workBasisId || !loadPositions(work)) {
    loadRest(work);
    workBasisId = oneBasis ? ++lastBasisId : 0;
  }
  const Frame frame{*this, batch.now};
  evaluate(work.view(), 0, 0, layers_.size(), &frame);
  const BasisReuse reuse = !workBasisId                          ? BasisReuse::kNone
                           : batch.basisIds[slot] == workBasisId ? BasisReuse::kInPlace
                                                                 : BasisReuse::kFirstQuad;
  batch.basisIds[slot] = lanes == ~Lanes{0} ? workBasisId : 0;
  lanes = storeMatrices(work, sheared_, reuse, lanes, batch.matrices[slot], ahead);
  if (batch.radius >= 0) growBounds(work, sheared_, lanes, batch.radius, batch.bounds);
  return lanes;
}

void evaluateMatrices(MatrixBatch& batch, int blockCount) {
  auto* block = resolve(batch.blocks[0]);
  auto* next = resolve(batch.blocks[1]);
  for (int index = 0; index < MatrixBatch::kBlocks; ++index) {
    // Blocks are allocated in order, each with its first layer, so the memory between the next two blocks is
    // what to prefetch.
    auto* afterNext = resolve(batch.blocks[index + 2]);
    batch.written[index] =
        index < blockCount ? block->update(batch, index, {next, afterNext, kBlockQuads}) : 0;
    block = next;
    next = afterNext;
  }
}

}  // namespace tw
