#include "pose/path.hpp"

#include "bindings/bind.hpp"

namespace tw {
namespace {

int pathRoomBytes(int pointCount, bool closed) {
  return pathSampleCount(pointCount, closed) * static_cast<int>(sizeof(PathEntry<double>));
}

// The points follow the request, and the room for the table follows them. Returns the number of entries.
int fillPathTable(PathRequest& request) {
  auto* points = after<Vec3<double>>(request);
  return tabulatePath(request, points,
                      reinterpret_cast<PathEntry<double>*>(points + static_cast<int>(request.pointCount)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(path) {
  TW_BIND(pathRoomBytes);
  TW_BIND(fillPathTable);
}

}  // namespace tw
