#include "pose/path.hpp"

#include "bindings/bind.hpp"

namespace tw {
namespace {

int pathRoomBytes(int pointCount, bool closed) {
  return pathSampleCount(pointCount, closed) * static_cast<int>(sizeof(PathEntry<double>));
}

// The points follow the request. Returns the number of entries.
int fillPathTable(Address request, Address room) {
  return tabulatePath(*at<PathRequest>(request), at<Vec3<double>>(request + sizeof(PathRequest)),
                      at<PathEntry<double>>(room));
}

}  // namespace

EMSCRIPTEN_BINDINGS(path) {
  TW_BIND(pathRoomBytes);
  TW_BIND(fillPathTable);
}

}  // namespace tw
