#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

#include "warp/kernels/list.hpp"
#include "warp/tiles.hpp"
#include "warp/vertex_store.hpp"

namespace tw {
namespace {

TEST(Warp, PlacesArePermutations) {
  for (const int count : {1, 2, 3, 4, 5, 16, 17, 1000}) {
    std::set<int> places;
    const Extent extent{0, 0, 0, 1, 1, static_cast<double>(count), 1};
    for (int tile = 0; tile < count; ++tile) places.insert(placeOf(tile, extent, 0xffffffff));
    EXPECT_EQ(places.size(), count);
    EXPECT_EQ(*places.rbegin(), count - 1);
  }
}

// Warps a row of `count` vertices on the x axis, one batch at a time, and returns their triples.
std::vector<float> warpRow(int count, KernelId kernel, int pins) {
  const auto width = static_cast<double>(count);
  VertexStore* store = VertexStore::create({.extent = {0, 0, 0, width, 1, std::ceil(width / 4), 1},
                                            .facing = VertexStore::kZ,
                                            .vertexCount = width,
                                            .indexCount = 3,
                                            .hasNormals = {{1}},
                                            .hasTangents = {{1}}});
  std::vector<float> triples(3 * count + 10);
  for (int vertex = 0; vertex < count; ++vertex) triples[3 * vertex] = vertex;
  for (int first = 0; 4 * first < count; first += kBatchQuads) {
    store->read(VertexStore::kRest, first, &triples[12 * first], 1);
  }
  const Param params[] = {{2}, {100}, {1}, {1}, {1}};
  EXPECT_TRUE(store->reserveWarps(1) && store->reserveCopy(VertexStore::kWorking) &&
              store->reservePins(pins));
  store->prepareTangents();
  store->warps[0] = {0, 0.5, 1, 0, 0, 0.25, 1, 10, kernel, params, pins};
  std::vector<float> batch(12 * kBatchQuads + 1);
  for (int first = 0; 4 * first < count; first += kBatchQuads) {
    store->apply(0, 1, VertexStore::kRest, VertexStore::kWorking, first, batch.data());
    store->measure(first, batch.data());
    std::copy_n(batch.begin(), 3 * min(count - 4 * first, 4 * kBatchQuads), &triples[12 * first]);
  }
  // An index past the end is left out.
  store->normals.indices[2] = 0xffffffff;
  store->writeNormals(0, batch.data());
  EXPECT_EQ(batch[2], 1);
  std::vector<float> tangents(16 * kBatchQuads);
  store->writeTangents(0, batch.data(), tangents.data());
  EXPECT_EQ(tangents[0], 0);
  store->release();
  return triples;
}

TEST(Warp, RippleMatchesLibm) {
  // The radius is 1, so only the first vertex lies inside it.
  const std::vector<float> triples = warpRow(3, WarpKernels::idOf<Ripple>(), 0);
  EXPECT_NEAR(triples[2], 2 * std::sin(kPi / 4 + 2 * kPi / 100), 1e-6);
  EXPECT_EQ(triples[5], 0);
}

template <class... Kernels>
std::vector<KernelId> idsOf(KernelList<Kernels...> list) {
  return {list.template idOf<Kernels>()...};
}

TEST(Warp, EveryKernelStaysWithinRaggedBatchesAndFreesAll) {
  const size_t used = usedBytes();
  for (const KernelId kernel : idsOf(WarpKernels{})) {
    for (const int count : {1, 1023, 1024, 1025}) {
      for (const float value : warpRow(count, kernel, count % 16)) ASSERT_TRUE(std::isfinite(value));
    }
  }
  EXPECT_EQ(usedBytes(), used);
}

}  // namespace
}  // namespace tw
