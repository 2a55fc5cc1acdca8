#include "curve/curve.hpp"

#include "bindings/bind.hpp"
#include "curve/range_map.hpp"
#include "curve/spring.hpp"

namespace tw {
namespace {

alignas(double) char nodeCache[kNodeCacheBytes];

void* curveCacheAddress() { return nodeCache; }
Handle<Curve> createCurve(const double* nodes, int size) { return publish(Curve::create(nodes, size)); }
double curveValue(const Node& curve, double t) { return nodeValue(curve, t); }
double curveSlope(const Node& curve, double t) { return nodeSlope(curve, t); }

// The values lie straight after `map`.
void mapRange(const Node& curve, RangeMap& map, int count, bool inLanes) {
  map.apply(curve, after<double>(map), count, inLanes);
}

void settleSpring(Spring& spring, double stiffness, double damping, double mass, double velocity) {
  spring.settle(stiffness, damping, mass, velocity);
}

}  // namespace

EMSCRIPTEN_BINDINGS(curve) {
  TW_BIND(curveCacheAddress);
  TW_BIND(createCurve);
  TW_BIND(curveValue);
  TW_BIND(curveSlope);
  TW_BIND(mapRange);
  TW_BIND(settleSpring);
}

}  // namespace tw
