// Turns the pictures that instances show into corners and texture coordinates.
#pragma once

#include <cstdint>

namespace tw {

// One layer's picture in one frame, about the group's origin.
struct Picture {
  float left, bottom, right, top;
  float uvs[8];
};

// Some instances of a group. Each has a quad for each layer, whose corners go bottom-left, bottom-right,
// top-left, top-right.
struct QuadBatch {
  // The map from the group's space to its parent's: where x goes, where y goes, and the origin.
  float placement[6];
  int32_t count, layerCount;
  const Picture* pictures;
  const int32_t* firstPictures;  // for each instance, the number of the first of its `layerCount` pictures
  const float* matrices;         // for each instance, one that acts before the placement; or null
  float* uvs;                    // room for 8 for each quad
  float* positions;              // room for 12 for each quad, and for one more float
};

void writeQuads(const QuadBatch& batch);

}  // namespace tw
