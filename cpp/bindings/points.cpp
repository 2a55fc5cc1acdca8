#include "bindings/bind.hpp"
#include "pose/point_block.hpp"

namespace tw {
namespace {

Handle<PointBlock> newPointBlock() { return publish(new PointBlock); }

int adoptPoints(PointBlock& block, const GivenPoints& given) { return block.adoptPoints(given); }

bool adoptBasePoints(PointBlock& block, GivenPoints& given) { return block.adoptBasePoints(given); }

void evaluatePointBatch(PointBatch& batch, int blockCount) { evaluatePoints(batch, blockCount); }

}  // namespace

EMSCRIPTEN_BINDINGS(points) {
  TW_BIND(newPointBlock);
  TW_BIND(adoptPoints);
  TW_BIND(adoptBasePoints);
  TW_BIND(evaluatePointBatch);
}

}  // namespace tw
