#include "bindings/bind.hpp"
#include "pose/matrix.hpp"
#include "pose/matrix_block.hpp"
#include "pose/object_stack.hpp"

namespace tw {
namespace {

Handle<MatrixBlock> newMatrixBlock(int instanceCount, PoseBlock* remembered) {
  return publish(MatrixBlock::create(instanceCount, remembered));
}

int adoptMatrices(MatrixBlock& block, const GivenMatrices& given) {
  return block.adoptMatrices(given.lanes, given.matrices);
}

bool adoptBaseMatrices(MatrixBlock& block, const GivenMatrices& given) {
  return block.adoptBaseMatrices(given.matrices);
}

void copyRestPoses(MatrixBlock& block, PoseBlock& copy) {
  copy = {};
  block.loadRest(copy);
}

void evaluateMatrixBatch(MatrixBatch& batch, int blockCount) { evaluateMatrices(batch, blockCount); }

Handle<ObjectStack> newObjectStack(const State& state) { return publish(ObjectStack::create(state)); }

void evaluateObjectBatch(ObjectBatch& batch, int count) {
  ObjectStack::evaluateBatch(batch.slots, count, batch.now);
  addAngles(batch.slots, count);
}

// The angles that the object had lie straight after the new ones.
void chooseAngles(Vec3<double>& angles, int middle) {
  chooseNearestAngles(angles, *after<Vec3<double>>(angles), middle);
}

// Both work in place, on 16 doubles.
void stateToMatrix(State& state) { composeMatrix(State(state), state.numbers()); }

bool matrixToState(State& state) {
  const bool affine = isAffine(state.numbers());
  if (affine) state = decomposeMatrix(state.numbers(), 1e-12);
  return affine;
}

}  // namespace

EMSCRIPTEN_BINDINGS(pose) {
  TW_BIND(newMatrixBlock);
  TW_BIND(adoptMatrices);
  TW_BIND(adoptBaseMatrices);
  TW_BIND(copyRestPoses);
  TW_BIND(evaluateMatrixBatch);
  TW_BIND(newObjectStack);
  TW_BIND(evaluateObjectBatch);
  TW_BIND(chooseAngles);
  TW_BIND(stateToMatrix);
  TW_BIND(matrixToState);
}

}  // namespace tw
