#include "bindings/bind.hpp"
#include "pose/matrix.hpp"
#include "pose/matrix_block.hpp"
#include "pose/object_stack.hpp"

namespace tw {
namespace {

Handle newMatrixBlock(int instanceCount, Address remembered) {
  return publish(MatrixBlock::create(instanceCount, at<PoseBlock>(remembered)));
}

int adoptMatrices(Handle block, Address data) {
  const GivenMatrices& given = *at<GivenMatrices>(data);
  return resolve<MatrixBlock>(block)->adoptMatrices(given.lanes, given.matrices);
}

void copyRestPoses(Handle block, Address copy) {
  *at<PoseBlock>(copy) = {};
  resolve<MatrixBlock>(block)->loadRest(*at<PoseBlock>(copy));
}

void evaluateMatrixBatch(Address batch, int blockCount) {
  evaluateMatrices(*at<MatrixBatch>(batch), blockCount);
}

Handle newObjectStack(Address state) { return publish(new ObjectStack(*at<State>(state))); }

void evaluateObjectBatch(Address slots, int count, double now) {
  evaluateObjects(at<ObjectSlot>(slots), count, now);
  addAngles(at<ObjectSlot>(slots), count);
}

// Both work in place, on 16 doubles.
void stateToMatrix(Address numbers) { composeMatrix(State(*at<State>(numbers)), at<double>(numbers)); }

bool matrixToState(Address numbers) {
  const bool affine = isAffine(at<double>(numbers));
  if (affine) *at<State>(numbers) = decomposeMatrix(at<double>(numbers), 1e-12);
  return affine;
}

}  // namespace

EMSCRIPTEN_BINDINGS(pose) {
  TW_BIND(newMatrixBlock);
  TW_BIND(adoptMatrices);
  TW_BIND(copyRestPoses);
  TW_BIND(evaluateMatrixBatch);
  TW_BIND(newObjectStack);
  TW_BIND(evaluateObjectBatch);
  TW_BIND(stateToMatrix);
  TW_BIND(matrixToState);
}

}  // namespace tw
