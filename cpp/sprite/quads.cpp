#include "sprite/quads.hpp"

#include "math/lanes.hpp"

namespace tw {

void writeQuads(const QuadBatch& batch) {
  const F4 groupX{batch.placement[0], batch.placement[1]};
  const F4 groupY{batch.placement[2], batch.placement[3]};
  const F4 groupOrigin{batch.placement[4], batch.placement[5]};
  const auto placed = [&](const float* column) {
    return groupX * column[0] + groupY * column[1] + F4{0, 0, column[2]};
  };
  const int count = batch.count, layers = batch.layerCount;
  const float* matrix = batch.matrices;
  float* uv = batch.uvs;
  float* position = batch.positions;
  for (int instance = 0; instance < count; ++instance) {
    F4 across = groupX;
    F4 up = groupY;
    F4 origin = groupOrigin;
    if (matrix) {
      across = placed(matrix);
      up = placed(matrix + 4);
      origin += placed(matrix + 12);
      matrix += 16;
    }
    const Picture* picture = batch.pictures + batch.firstPictures[instance];
    for (const Picture* end = picture + layers; picture != end; ++picture, position += 12, uv += 8) {
      const F4 left = origin + across * picture->left;
      const F4 right = origin + across * picture->right;
      store(position, left + up * picture->bottom);
      store(position + 3, right + up * picture->bottom);
      store(position + 6, left + up * picture->top);
      store(position + 9, right + up * picture->top);
      store(uv, load<F4>(picture->uvs));
      store(uv + 4, load<F4>(picture->uvs + 4));
    }
  }
}

}  // namespace tw
