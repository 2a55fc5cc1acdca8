#include "warp/triples.hpp"

namespace tw {

void writeTriples(float* out, const F4* x, const F4* y, const F4* z, int quads, float zSign) {
  for (int quad = 0; quad < quads; ++quad) storeTriples(out + 12 * quad, x[quad], y[quad], z[quad] * zSign);
}

void VertexBounds::widen(const float* triples, int count) {
  VertexBounds wider = *this;
  for (int vertex = 0; vertex < count; ++vertex) {
    const F4 point = load<F4>(triples + 3 * vertex);
    wider.least = min(wider.least, point);
    wider.most = max(wider.most, point);
  }
  *this = wider;
}

}  // namespace tw
