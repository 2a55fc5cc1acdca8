#include "warp/vertex_store.hpp"

#include "warp/lattice.hpp"

namespace tw {
namespace {

// A pin's hold wears off over this share of the way to the opposite edge.
constexpr double kPinReach = 0.25;

// Beyond this, the warps that follow could overflow a float.
constexpr float kFarthest = 1e15F;

// For each facing, the plane's axis that lies along the target's x, y and z.
constexpr uint8_t kPlaneAxes[3][3] = {{2, 1, 0}, {0, 2, 1}, {0, 1, 2}};

// Unless a target faces along z, its z runs against its plane's axis, as after three.js's rotateY(90°) or
// rotateX(-90°).
float signOfZ(VertexStore::Facing facing) { return facing == VertexStore::kZ ? 1 : -1; }

// 0 at a pinned end of the range that starts at `from`, rising to 1 away from it.
F4 freedom(F4 at, double from, double length, bool lowPinned, bool highPinned) {
  F4 distance = splat<F4>(length);
  if (lowPinned) distance = at - splat<F4>(from);
  if (highPinned) distance = min(distance, splat<F4>(from + length) - at);
  return smoothStep(distance / splat<F4>(length * kPinReach));
}

}  // namespace

VertexStore* VertexStore::create(const Layout& layout) {
  auto* store = new VertexStore;
  if (!store) return nullptr;
  store->extent_ = layout.extent;
  store->facing_ = static_cast<Facing>(static_cast<int>(layout.facing));
  store->vertexCount_ = static_cast<int>(layout.vertexCount);
  store->quads_ = (store->vertexCount_ + 3) / 4;
  const auto indexCount = static_cast<int>(layout.indexCount);
  bool fits = store->reserveCopy(kRest);
  if (layout.hasNormals) fits = fits && store->normals.resize(store->quads_, indexCount);
  if (layout.hasTangents) fits = fits && store->tangents.resize(store->quads_, indexCount);
  if (fits) return store;
  store->release();
  return nullptr;
}

bool VertexStore::reserveWarps(int count) {
  // Growing by half keeps a long run of new plays from copying the list each time.
  return static_cast<size_t>(count) <= warps.size() || warps.resize(count + count / 2);
}

bool VertexStore::reserveCopy(Copy copy) { return copies_[copy].resize(3 * quads_); }

bool VertexStore::reservePins(int pins) {
  Buffer<F4>& gains = gains_[pins];
  if (gains.size()) return true;
  const int quads = pins ? quads_ : quadsFrom(0);
  if (!gains.resize(quads)) return false;
  for (int first = 0; first < quads; first += kBatchQuads) {
    const F4* x = batchOf(kRest, first);
    const F4* y = x + quadsFrom(first);
    for (int quad = 0; quad < quadsFrom(first); ++quad) {
      gains[first + quad] =
          freedom(x[quad], extent_.left, extent_.width, pins & kPinLeft, pins & kPinRight) *
          freedom(y[quad], extent_.bottom, extent_.height, pins & kPinBottom, pins & kPinTop);
    }
  }
  return true;
}

void VertexStore::read(Copy copy, int first, const float* triples, float share) {
  const int quads = quadsFrom(first);
  const int count = verticesFrom(first);
  for (int axis = 0; axis < 3; ++axis) {
    auto* values = reinterpret_cast<float*>(batchOf(copy, first) + kPlaneAxes[facing_][axis] * quads);
    const float sign = axis == kZ ? signOfZ(facing_) : 1;
    // The padding of the last quad repeats the last vertex.
    for (int vertex = 0; vertex < 4 * quads; ++vertex) {
      const float value = triples[3 * min(vertex, count - 1) + axis] * sign;
      if (__builtin_fabsf(value) <= kFarthest) values[vertex] = value * share + values[vertex] * (1 - share);
    }
  }
  if (copy == kRest) normals.setPoints(first, count, triples);
}

void VertexStore::apply(int begin, int end, Copy source, Copy kept, int first, float* triples) {
  const int quads = quadsFrom(first);
  F4 passing[3 * kBatchQuads];
  F4* planes = kept == kNone ? passing : batchOf(kept, first);
  const bool laid = source == kRest && isLattice(extent_, vertexCount_);
  if (laid) {
    layLattice(extent_, batchOf(kRest, 0), first, quads, planes);
  } else {
    __builtin_memmove(planes, batchOf(source, first), 3 * quads * sizeof(F4));
  }
  const F4* rest = batchOf(kRest, first);
  VertexBatch batch{
      .x = planes,
      .y = planes + quads,
      .z = planes + 2 * quads,
      .restX = rest,
      .restY = rest + quads,
      .restZ = rest + 2 * quads,
      .gain = nullptr,
      .first = first,
      .quads = quads,
      .extent = extent_,
      .isLattice = laid,
  };
  for (int index = begin; index < end; ++index) {
    const ActiveWarp& warp = warps[index];
    batch.gain = &gains_[warp.pins][warp.pins ? first : 0];
    applyWarp(warp, batch);
    batch.isLattice = false;
  }
  const uint8_t* axes = kPlaneAxes[facing_];
  writeTriples(triples, planes + axes[kX] * quads, planes + axes[kY] * quads, planes + axes[kZ] * quads,
               quads, signOfZ(facing_));
  normals.setPoints(first, verticesFrom(first), triples);
}

void VertexStore::measure(int first, const float* triples) {
  if (first == 0) bounds = {.least = splat<F4>(kInfinity), .most = splat<F4>(-kInfinity)};
  bounds.widen(triples, verticesFrom(first));
}

void VertexStore::writeNormals(int first, float* triples) {
  if (first == 0) normals.sum();
  normals.take(first, quadsFrom(first), facing_, triples);
}

void VertexStore::writeTangents(int first, const float* normalTriples, float* out) {
  if (first == 0) tangents.sum(normals);
  tangents.take(4 * first, verticesFrom(first), normalTriples, out);
}

}  // namespace tw
