#include "bindings/bind.hpp"
#include "warp/active_warps.hpp"
#include "warp/vertex_store.hpp"

namespace tw {
namespace {

VertexStore& storeOf(Handle store) { return *resolve<VertexStore>(store); }

VertexStore::Copy copyOf(int copy) { return static_cast<VertexStore::Copy>(copy); }

Handle newVertexStore(Address layout) {
  return publish(VertexStore::create(*at<VertexStore::Layout>(layout)));
}

Address triangleIndices(Handle store) { return addressOf(storeOf(store).normals.indices.data()); }

Address restTangents(Handle store) { return addressOf(storeOf(store).tangents.rest.data()); }

void prepareTangents(Handle store) { storeOf(store).prepareTangents(); }

bool reserveWarps(Handle store, int count) { return storeOf(store).reserveWarps(count); }

bool reserveCopy(Handle store, int copy) { return storeOf(store).reserveCopy(copyOf(copy)); }

bool reservePins(Handle store, int pins) { return storeOf(store).reservePins(pins); }

// Puts the track's active warps after the first `count`, and returns the new count.
int collectWarps(Handle store, int count, Handle track, Address timing) {
  ActiveWarp* warps = storeOf(store).warps.data();
  return count + collectActiveWarps(*resolve<Track>(track), *at<WarpTiming>(timing), warps + count);
}

// It holds until more warps are reserved.
Address activeWarpAt(Handle store, int index) { return addressOf(&storeOf(store).warps[index]); }

void readVertices(Handle store, int copy, int first, Address triples, double share) {
  storeOf(store).read(copyOf(copy), first, at<float>(triples), share);
}

void warpVertices(Handle store, int begin, int end, int source, int kept, int first, Address triples) {
  storeOf(store).apply(begin, end, copyOf(source), copyOf(kept), first, at<float>(triples));
}

void measureVertices(Handle store, int first, Address triples) {
  storeOf(store).measure(first, at<float>(triples));
}

Address vertexBounds(Handle store) { return addressOf(&storeOf(store).bounds); }

void writeNormals(Handle store, int first, Address triples) {
  storeOf(store).writeNormals(first, at<float>(triples));
}

void writeTangents(Handle store, int first, Address normals, Address tangents) {
  storeOf(store).writeTangents(first, at<float>(normals), at<float>(tangents));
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
