#include "bindings/bind.hpp"
#include "warp/active_warps.hpp"
#include "warp/vertex_store.hpp"

namespace tw {
namespace {

Handle<VertexStore> newVertexStore(const VertexStore::Layout& layout) {
  return publish(VertexStore::create(layout));
}

const void* triangleIndices(VertexStore& store) { return store.normals.indices.data(); }

const void* restTangents(VertexStore& store) { return store.tangents.rest.data(); }

void prepareTangents(VertexStore& store) { store.prepareTangents(); }

bool reserveWarps(VertexStore& store, int count) { return store.reserveWarps(count); }

bool reserveCopy(VertexStore& store, VertexStore::Copy copy) { return store.reserveCopy(copy); }

bool reservePins(VertexStore& store, int pins) { return store.reservePins(pins); }

// Puts the track's active warps after the first `count`, and returns the new count.
int collectWarps(VertexStore& store, int count, Track& track, const WarpTiming& timing) {
  ActiveWarp* warps = store.warps.data();
  return count + collectActiveWarps(track, timing, warps + count);
}

// It holds until more warps are reserved.
ActiveWarp* activeWarpAt(VertexStore& store, int index) { return &store.warps[index]; }

void readVertices(VertexStore& store, VertexStore::Copy copy, int first, float* triples, double share) {
  store.read(copy, first, triples, share);
}

void warpVertices(VertexStore& store, int begin, int end, VertexStore::Copy source, VertexStore::Copy kept,
                  int first, float* triples) {
  store.apply(begin, end, source, kept, first, triples);
}

void measureVertices(VertexStore& store, int first, float* triples) { store.measure(first, triples); }

const void* vertexBounds(VertexStore& store) { return &store.bounds; }

void writeNormals(VertexStore& store, int first, float* triples) { store.writeNormals(first, triples); }

void writeTangents(VertexStore& store, int first, float* normals, float* tangents) {
  store.writeTangents(first, normals, tangents);
}

}  // namespace

EMSCRIPTEN_BINDINGS(warp) {
  TW_BIND(newVertexStore);
  TW_BIND(triangleIndices);
  TW_BIND(restTangents);
  TW_BIND(prepareTangents);
  TW_BIND(reserveWarps);
  TW_BIND(reserveCopy);
  TW_BIND(reservePins);
  TW_BIND(collectWarps);
  TW_BIND(activeWarpAt);
  TW_BIND(readVertices);
  TW_BIND(warpVertices);
  TW_BIND(measureVertices);
  TW_BIND(vertexBounds);
  TW_BIND(writeNormals);
  TW_BIND(writeTangents);
}

}  // namespace tw
