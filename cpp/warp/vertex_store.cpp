#include "warp/vertex_store.hpp"

#include "warp/lattice.hpp"

namespace tw {
namespace {

enum Edge { kLeft = 1, kRight = 2, kBottom = 4, kTop = 8 };

// A pin's hold wears off over this share of the way to the opposite edge.
constexpr double kPinReach = 0.25;

// Beyond this, the warps that follow could overflow a float.
constexpr float kFarthest = 1e15F;

// For each facing, the plane's axis that lies along the target's x, y and z. Unless it faces along z, the
// plane's axis along z points the other way, as after three.js's rotateY(90°) or rotateX(-90°).
constexpr uint8_t kPlaneAxes[3][3] = {{2, 1, 0}, {0, 2, 1}, {0, 1, 2}};

[[gnu::noinline]] F4 freedom(F4 at, double from, double length, bool lowPinned, bool highPinned) {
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
  store->facing_ = static_cast<int>(layout.facing);
  store->vertexCount_ = static_cast<int>(layout.vertexCount);
  store->quads_ = (store->vertexCount_ + 3) / 4;
  if (layout.indexCount < 0 || store->normals.resize(store->quads_, static_cast<int>(layout.indexCount))) {
    return store;
  }
  store->release();
  return nullptr;
}

[[gnu::noinline]] VertexStore::~VertexStore() {
  for (void* array : arrays_) deallocate(array);
}

[[gnu::noinline]] F4* VertexStore::copyAt(Copy copy, int first) {
  void*& array = arrays_[copy];
  if (!array) array = allocate(3 * quads_, sizeof(F4));
  return array ? static_cast<F4*>(array) + 3 * first : nullptr;
}

const F4* VertexStore::gainsAt(int pins, int first) {
  void*& array = arrays_[kNoCopy + pins];
  if (!array) {
    // Without pins, one batch of ones serves all.
    const int quads = pins ? quads_ : quadsFrom(0);
    array = allocate(quads, sizeof(F4));
    if (!array) return nullptr;
    for (int quad = 0; quad < quads; ++quad) {
      const int start = quad - quad % kBatchQuads;
      const F4* x = copyAt(kRest, start) + (quad - start);
      static_cast<F4*>(array)[quad] =
          freedom(*x, extent_.left, extent_.width, pins & kLeft, pins & kRight) *
          freedom(x[quadsFrom(start)], extent_.bottom, extent_.height, pins & kBottom, pins & kTop);
    }
  }
  return static_cast<F4*>(array) + (pins ? first : 0);
}

bool VertexStore::reserve(int warpCount, int array) {
  return warps.resize(warpCount) &&
         (array < kNoCopy ? copyAt(static_cast<Copy>(array), 0) : gainsAt(array - kNoCopy, 0));
}

bool VertexStore::read(Copy copy, int first, const float* triples, float share) {
  F4* planes = copyAt(copy, first);
  if (!planes) return false;
  const int last = vertexCount_ - 4 * first - 1;
  for (int axis = 0; axis < 3; ++axis) {
    auto* values = reinterpret_cast<float*>(planes + kPlaneAxes[facing_][axis] * quadsFrom(first));
    const float sign = axis == 2 && facing_ != 2 ? -1 : 1;
    for (int vertex = 0, count = 4 * quadsFrom(first); vertex < count; ++vertex) {
      const float value = triples[3 * min(vertex, last) + axis] * sign;
      if (__builtin_fabsf(value) <= kFarthest) values[vertex] = value * share + values[vertex] * (1 - share);
    }
  }
  return true;
}

bool VertexStore::apply(int begin, int end, Copy source, Copy kept, int first, float* triples) {
  const int quads = quadsFrom(first);
  F4 passing[3 * kBatchQuads];
  F4* planes = kept == kNoCopy ? passing : copyAt(kept, first);
  if (!planes) return false;
  const bool laid = source == kRest && isLattice(extent_, vertexCount_);
  if (laid) {
    layLattice(extent_, copyAt(kRest, 0), first, quads, planes);
  } else {
    __builtin_memmove(planes, copyAt(source, first), 3 * quads * sizeof(F4));
  }
  const F4* rest = copyAt(kRest, first);
  VertexBatch batch{planes,
                    planes + quads,
                    planes + 2 * quads,
                    rest,
                    rest + quads,
                    rest + 2 * quads,
                    nullptr,
                    first,
                    quads,
                    extent_,
                    laid};
  for (int index = begin; index < end; ++index) {
    const ActiveWarp& warp = warps[index];
    batch.gain = gainsAt(warp.pins, first);
    if (!batch.gain) return false;
    warp.kernel->apply(warp, batch);
    batch.isLattice = false;
  }
  const uint8_t* axes = kPlaneAxes[facing_];
  writeTriples(triples, planes + axes[0] * quads, planes + axes[1] * quads, planes + axes[2] * quads, quads,
               facing_ == 2 ? 1 : -1);
  if (normals.points.size()) __builtin_memcpy(&normals.points[12 * first], triples, 3 * quads * sizeof(F4));
  return true;
}

void VertexStore::writeNormals(int first, float* triples) {
  if (first == 0) normals.sum();
  normals.take(first, quadsFrom(first), facing_, triples);
}

}  // namespace tw
