#include "pose/keyed_poses.hpp"

#include "keyframes/keys.hpp"
#include "pose/pose_kernel.hpp"

namespace tw {
namespace {

// More than any kernel that takes keys has.
constexpr int kMostOwnParams = 2 * kMostAmounts;

// A goal that does not go straight, such as a swing round a point, is taken to one key, and then plays its
// share of the way to the next.
bool goesOwnWay(const ProgramNode& node) { return node.goal && node.reads; }

// This and sampleQuads are flattened, since a call of slerp would move that to the part that all steps share.
[[gnu::flatten]] void applyOne(const Layer& layer, const ProgramNode& node, const Poses& pose, int lane,
                               double progress) {
  const Param* params = layer.track->row->params() + node.firstParam;
  const Keys keys(layer, node, params);
  double share = 0;
  const int key = keys.locate(progress, share);
  Interval<double> interval;
  keys.read(&key, lane, interval);
  // An orientation needs no kernel, which would only lose the sign of the keys.
  if (keys.width == 4)
    return keys.mix(interval, 4, share, &static_cast<Pose<double>*>(pose.pose)->orientation.x);
  const PoseKernel& kernel = PoseKernel::of(node);
  double amounts[kMostAmounts];
  for (int index = 0; index < kernel.amounts; ++index) amounts[index] = layer.amount(params[index], lane);
  double* keyed = amounts + static_cast<int>(keys.table.firstAmount);
  keys.mix(interval, keys.width, goesOwnWay(node) ? 0 : share, keyed);
  kernel.one(pose, params, amounts, 1);
  if (!goesOwnWay(node)) return;
  for (int part = 0; part < keys.width; ++part) keyed[part] = interval.to[part];
  kernel.one(pose, params, amounts, share);
}

// Writes the keyed amount for each quad, `stride` apart.
[[gnu::flatten]] void sampleQuads(const Keys& keys, const KeyPlaces& places, const F4* shares, int quads,
                                  F4* numbers, int stride) {
  Interval<F4> interval;
  for (int lane = 0; lane < 4 * quads; lane += 4, numbers += stride) {
    const int* own = places.keys + lane;
    if (lane == 0 || keys.table.hasColumns || laneBits(load<I4>(own) != load<I4>(own - 4)))
      keys.read(own, lane, interval);
    keys.mix(interval, keys.width, *shares++, numbers);
  }
}

void applyMany(const Layer& layer, const TimeNode& node, const Times& times, const Poses& poses) {
  const Keys keys(layer, node, node.params);
  const PoseKernel& kernel = PoseKernel::of(node);
  const int quads = poses.count / 4;
  const int columnCount = static_cast<int>(layer.track->program().columnCount);
  // Where all instances are alike, one quad of amounts serves them all.
  const bool alike = !times.lanes && !columnCount;
  const int ownQuads = alike ? 1 : quads;
  const int stride = alike ? 0 : kMostAmounts;

  // The kernel is given every amount as a column of this array.
  F4 amounts[kBlockQuads][kMostAmounts];
  Param params[kMostOwnParams];
  for (int index = 0; index < node.keysAt; ++index) {
    const Param own = node.params[index];
    params[index] = index < kernel.amounts ? Param::ofColumn(index) : own;
    for (int quad = 0; index < kernel.amounts && quad < ownQuads; ++quad) {
      amounts[quad][index] =
          own.isColumn() ? layer.floatColumns()[quad * columnCount + own.column()] : splat<F4>(own.value);
    }
  }
  KeyPlaces places;
  keys.locate(node, times, 4 * ownQuads, places);
  F4 shares[kBlockQuads];
  F4 full[kBlockQuads];
  for (int quad = 0; quad < quads; ++quad) {
    const double* four = places.shares + (alike ? 0 : 4 * quad);
    shares[quad] = narrow(load<D2>(four), load<D2>(four + 2));
    full[quad] = splat<F4>(1);
  }

  const auto run = [&](const F4* keyShares, const F4* progress) {
    F4* keyed = *amounts + static_cast<int>(keys.table.firstAmount);
    sampleQuads(keys, places, keyShares, ownQuads, keyed, stride);
    if (keys.width == 4) {
      for (int quad = 0; quad < quads; ++quad, keyed += stride)
        poses.quads()[quad].orientation = {keyed[0], keyed[1], keyed[2], keyed[3]};
      return;
    }
    QuadRun all{poses.quads(), poses.shearQuads(), quads,  progress, params, nullptr,
                ~0U,           *amounts,           stride, nullptr};
    kernel.many(all);
  };
  if (!goesOwnWay(node)) return run(shares, full);
  const F4 none[kBlockQuads] = {};
  run(none, full);
  run(full, shares);
}

constexpr KeyedPoses kFunctions{applyOne, applyMany};

}  // namespace

const KeyedPoses* const volatile kKeyedPoses = &kFunctions;

}  // namespace tw
