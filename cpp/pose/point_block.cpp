#include "pose/point_block.hpp"

#include "math/triples.hpp"

namespace tw {
namespace {

// The rest poses of whichever block is adopting or settling.
PoseBlock unpacked;

// Only a finite number times 0 is 0.
bool isFinitePoint(const float* point) { return point[0] * 0 + point[1] * 0 + point[2] * 0 == 0; }

// Widens the batch's box by those of the lanes whose triples are finite, and returns them.
Lanes boundEach(const float* triples, Lanes lanes, PointBatch& batch) {
  for (Lanes left = lanes; left; left &= left - 1) {
    const int lane = __builtin_ctzll(left);
    const float* point = triples + 3 * lane;
    if (isFinitePoint(point)) {
      batch.least = min(batch.least, load<F4>(point));
      batch.most = max(batch.most, load<F4>(point));
    } else {
      lanes &= ~(Lanes{1} << lane);
    }
  }
  return lanes;
}

// Writes the block's triples, widens the batch's box by `lanes`, and returns those of them that are finite.
Lanes storePoints(const PoseBlock& block, Lanes lanes, float* triples, PointBatch& batch, Lookahead ahead) {
  Vec3<F4> least = block.poses[0].position;
  Vec3<F4> most = least;
  F4 total{};
  float* out = triples;
  for (const Pose<F4>& pose : block.poses) {
    ahead.step();
    const auto [x, y, z] = pose.position;
    storeTriples(out, x, y, z);
    out += 12;
    least = {min(least.x, x), min(least.y, y), min(least.z, z)};
    most = {max(most.x, x), max(most.y, y), max(most.z, z)};
    total += (x + y) + z;
  }
  ahead.finish();
  if (lanes != ~Lanes{0} || laneBits(total * 0 != F4{})) return boundEach(triples, lanes, batch);
  F4 lastLeast{};
  F4 lastMost{};
  transpose(least.x, least.y, least.z, lastLeast);
  transpose(most.x, most.y, most.z, lastMost);
  batch.least = min(batch.least, min(min(least.x, least.y), min(least.z, lastLeast)));
  batch.most = max(batch.most, max(max(most.x, most.y), max(most.z, lastMost)));
  return lanes;
}

}  // namespace

PointBlock::PointBlock() : PoseStack(kBlockLanes, ~Lanes{0}) { rest_ = unpacked.view(); }

int PointBlock::adoptPoints(const GivenPoints& given) {
  const Lanes lanes = withoutStale(given.lanes);
  for (int lane = 0; lane < kBlockLanes; ++lane) {
    if (has(lanes, lane) && !isFinitePoint(given.positions + 3 * lane)) return lane + 1;
  }
  if (!layers_.size()) {
    for (int lane = 0; lane < kBlockLanes; ++lane) {
      if (!has(lanes, lane)) continue;
      for (int axis = 0; axis < 3; ++axis)
        positions_[lane / 4][axis][lane % 4] = given.positions[3 * lane + axis];
    }
    return 0;
  }
  loadRest(unpacked);
  PoseBlock shown;
  evaluateAll(shown.view());
  bool adopted = true;
  for (int lane = 0; lane < kBlockLanes && adopted; ++lane) {
    const float* point = given.positions + 3 * lane;
    const auto& [x, y, z] = shown.poses[lane / 4].position;
    const bool same = point[0] == x[lane % 4] && point[1] == y[lane % 4] && point[2] == z[lane % 4];
    if (same || !has(lanes, lane)) continue;
    const State before = shown.view().get(lane);
    State wanted = before;
    wanted.pose.position = {point[0], point[1], point[2]};
    adopted = adoptByRules(lane, before, wanted, before.differencesByAxis(wanted));
  }
  keepRest();
  return adopted ? 0 : -1;
}

bool PointBlock::adoptBasePoints(GivenPoints& given) {
  given.lanes = lanesOnBase();
  for (int lane = 0; lane < kBlockLanes; ++lane) {
    if (!has(given.lanes, lane) || isFinitePoint(given.positions + 3 * lane)) continue;
    given.lanes &= ~(Lanes{1} << lane);
    markStale(Lanes{1} << lane);
  }
  return !given.lanes || adoptPoints(given) == 0;
}

void PointBlock::settle() {
  loadRest(unpacked);
  PoseStack::settle();
  keepRest();
}

void PointBlock::keepRest() {
  for (int quad = 0; quad < kBlockQuads; ++quad) positions_[quad] = unpacked.poses[quad].position;
}

State PointBlock::restOf(int lane) const {
  State state;
  gatherLane(positions_, 3, lane, state.numbers());
  return state;
}

void PointBlock::loadRest(PoseBlock& copy) const {
  copy.view().fill(State{});
  loadPositions(copy);
}

void PointBlock::loadPositions(PoseBlock& copy) const {
  const Vec3<F4>* position = positions_;
  // Field by field, since a copy of a whole struct would become a call.
  for (Pose<F4>& pose : copy.poses) {
    pose.position = {position->x, position->y, position->z};
    ++position;
  }
}

Lanes PointBlock::update(PointBatch& batch, int slot, const Lookahead& ahead) {
  const Lanes lanes = latch(batch.now);
  if (!lanes) return 0;
  // Static, so that it stays in the cache from block to block.
  static PoseBlock work;
  loadPositions(work);
  // An orbit turns the pose too, and a scale about a pivot scales it. Nothing reads those, but left to build
  // up from block to block they would become subnormal, and slow.
  Channels changes = 0;
  for (const Layer* layer : layers_) changes |= layer->changes();
  if (changes & ~kPosition) {
    for (Pose<F4>& pose : work.poses) {
      pose.orientation = {F4{}, F4{}, F4{}, splat<F4>(1)};
      pose.scale = {splat<F4>(1), splat<F4>(1), splat<F4>(1)};
    }
  }
  const Frame frame{*this, batch.now};
  evaluate(work.view(), 0, 0, layers_.size(), &frame);
  return storePoints(work, lanes, batch.positions + slot * kPointBlockFloats, batch, ahead);
}

void evaluatePoints(PointBatch& batch, int blockCount) {
  auto* block = resolve(batch.blocks[0]);
  auto* next = resolve(batch.blocks[1]);
  for (int slot = 0; slot < blockCount; ++slot) {
    auto* afterNext = resolve(batch.blocks[slot + 2]);
    batch.written[slot] = block->update(batch, slot, {next, afterNext, kBlockQuads});
    block = next;
    next = afterNext;
  }
}

}  // namespace tw
