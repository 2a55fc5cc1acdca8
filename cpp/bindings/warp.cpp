#include "bindings/bind.hpp"
#include "warp/active_warps.hpp"
#include "warp/vertex_store.hpp"

namespace tw {
namespace {

Handle newVertexStore(Address layout) {
  return publish(VertexStore::create(*at<VertexStore::Layout>(layout)));
}

Address triangleIndices(Handle store) {
  return addressOf(resolve<VertexStore>(store)->normals.indices.data());
}

int reserveForWarps(Handle store, int warps, int array) {
  return resolve<VertexStore>(store)->reserve(warps, array);
}

// Puts the track's warps after the first `count`. `timing` holds the time, the lead and the stretch. Returns
// one more than the new count, or 0 without memory.
int collectWarps(Handle store, int count, Handle track, Address timing) {
  const double* words = at<double>(timing);
  Buffer<ActiveWarp>& warps = resolve<VertexStore>(store)->warps;
  warps.truncate(count);
  return collectActiveWarps(*resolve<Track>(track), *words, {words + 1, words + 2}, warps) ? warps.size() + 1
                                                                                           : 0;
}

Address activeWarpAt(Handle store, int index) {
  return addressOf(&resolve<VertexStore>(store)->warps[index]);
}

int readVertices(Handle store, int copy, int first, Address triples, double share) {
  return resolve<VertexStore>(store)->read(static_cast<VertexStore::Copy>(copy), first, at<float>(triples),
                                           share);
}

int warpVertices(Handle store, int begin, int end, int source, int kept, int first, Address triples) {
  return resolve<VertexStore>(store)->apply(begin, end, static_cast<VertexStore::Copy>(source),
                                            static_cast<VertexStore::Copy>(kept), first, at<float>(triples));
}

void writeNormals(Handle store, int first, Address triples) {
  resolve<VertexStore>(store)->writeNormals(first, at<float>(triples));
}

void boxTriples(Address box, Address triples, int count) {
  widenBox(at<float>(box), at<float>(triples), count);
}

}  // namespace

EMSCRIPTEN_BINDINGS(warp) {
  TW_BIND(newVertexStore);
  TW_BIND(triangleIndices);
  TW_BIND(reserveForWarps);
  TW_BIND(collectWarps);
  TW_BIND(activeWarpAt);
  TW_BIND(readVertices);
  TW_BIND(warpVertices);
  TW_BIND(writeNormals);
  TW_BIND(boxTriples);
}

}  // namespace tw
