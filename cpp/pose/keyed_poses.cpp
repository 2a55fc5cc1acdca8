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

constexpr int kMostPoses = ExactRun::kMostPoses;

// For each pose, a straight way and the share of it that has been gone. After an odd count, the last pose
// fills up its pair.
struct Ways {
  const double* from[kMostPoses];
  const double* to[kMostPoses];
  double shares[kMostPoses];
  // For the ends that cannot be read from a table in place.
  Interval<double> room[kMostPoses];
};

TW_INLINE const Param* paramsOf(const PlainLayer& own, const TimeNode& node) {
  return own.row->paramsOf(node.index);
}

// A place on a curve becomes a way that has no length.
[[gnu::noinline]] void copyWay(const Keys& keys, int key, int lane, double& share, Interval<double>& way) {
  keys.read(&key, lane, way);
  if (!keys.isCurved()) return;
  double place[kMostKeyNumbers];
  keys.mix(way, keys.width, share, place);
  for (int part = 0; part < keys.width; ++part) way.from[part] = way.to[part] = place[part];
  share = 1;
}

void findWays(const TimeNode& node, const PlainLayer* layers, const double* progress, int count, int lane,
              Ways& ways) {
  // Each object may have a table of its own, so these loops let the cache misses overlap.
  for (int at = 0; at < count; ++at) prefetched = paramsOf(layers[at], node)[node.keysAt].isSet();
  for (int at = 0; at < count; ++at) Keys(*layers[at].layer, node, paramsOf(layers[at], node)).prefetch();
  for (int at = 0; at < count + count % 2; ++at) {
    const int own = min(at, count - 1);
    const Keys keys(*layers[own].layer, node, paramsOf(layers[own], node));
    const int key = keys.locate(progress[own], ways.shares[at]);
    const bool inPlace = !keys.isCurved() && !keys.table.hasColumns;
    if (!inPlace) copyWay(keys, key, lane, ways.shares[at], ways.room[at]);
    ways.from[at] = inPlace ? keys.valueOf(key) : ways.room[at].from;
    ways.to[at] = inPlace ? keys.valueOf(key + 1) : ways.room[at].to;
  }
}

// An orientation needs no kernel, which would only lose the sign of the keys. This and sampleQuads are
// flattened, since a call of slerp would move that to the part of the core that all steps share.
[[gnu::flatten]] void turnAlong(const Ways& ways, const PlainLayer* layers, int count) {
  const auto pairOf = [](const double* const* two) {
    const double *a = two[0], *b = two[1];
    return Quat<D2>{D2{a[0], b[0]}, D2{a[1], b[1]}, D2{a[2], b[2]}, D2{a[3], b[3]}};
  };
  for (int at = 0; at < count; at += 2) {
    const Quat<D2> turn = slerp(pairOf(ways.from + at), pairOf(ways.to + at), load<D2>(ways.shares + at));
    layers[at].pose->orientation = {turn.x[0], turn.y[0], turn.z[0], turn.w[0]};
    if (at + 1 < count) layers[at + 1].pose->orientation = {turn.x[1], turn.y[1], turn.z[1], turn.w[1]};
  }
  for (int at = 0; at < count; ++at) {
    if (ways.shares[at] == 1) layers[at].pose->orientation = load<Quat<double>>(ways.to[at]);
  }
}

void applyExactly(const TimeNode& node, const PlainLayer* layers, const double* progress, int count,
                  int lane) {
  Ways ways;
  findWays(node, layers, progress, count, lane, ways);
  const auto& table = paramsAs<KeyTable>(paramsOf(*layers, node) + node.keysAt);
  const int first = static_cast<int>(table.firstAmount);
  const int width = static_cast<int>(table.width);
  if (width == 4) return turnAlong(ways, layers, count);

  const PoseKernel& kernel = PoseKernel::of(node);
  const bool ownWay = goesOwnWay(node);
  ExactRun::Item items[kMostPoses];
  double amounts[kMostPoses][kMostAmounts];
  double full[kMostPoses];
  for (int at = 0; at < count + count % 2; ++at) {
    const PlainLayer& own = layers[min(at, count - 1)];
    const Param* params = paramsOf(own, node);
    items[at] = {own.pose, own.shear, params, amounts[at]};
    full[at] = 1;
    for (int index = 0; kernel.amounts > width && index < kernel.amounts; ++index)
      amounts[at][index] = own.layer->amount(params[index], lane);
    for (int part = 0; part < width; ++part)
      amounts[at][first + part] = lerp(ways.from[at][part], ways.to[at][part], ownWay ? 0 : ways.shares[at]);
  }
  kernel.exact({items, full, count});
  if (!ownWay) return;
  for (int at = 0; at < count; ++at) {
    for (int part = 0; part < width; ++part) amounts[at][first + part] = ways.to[at][part];
  }
  kernel.exact({items, ways.shares, count});
}

// Writes the keyed amount for each quad, `stride` apart.
[[gnu::flatten]] void sampleQuads(const Keys& keys, const KeyPlaces& places, const F4* shares, int quads,
                                  F4* numbers, int stride) {
  Interval<F4> interval;
  for (int lane = 0; lane < 4 * quads; lane += 4, numbers += stride) {
    const int* own = places.keys + lane;
    if (lane == 0 || keys.table.hasColumns || laneBits(load<I4>(own) != load<I4>(own - 4)))
      keys.read(own, lane, interval);
    if (keys.width == 4 && !keys.isCurved()) {
      store(numbers, slerp(load<Quat<F4>>(interval.from), load<Quat<F4>>(interval.to), *shares++));
    } else {
      keys.mix(interval, keys.width, *shares++, numbers);
    }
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

constexpr KeyedPoses kFunctions{applyExactly, applyMany};

}  // namespace

const KeyedPoses* const volatile kKeyedPoses = &kFunctions;

}  // namespace tw
