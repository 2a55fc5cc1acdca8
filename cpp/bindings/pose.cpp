#include "bindings/bind.hpp"
#include "pose/matrix.hpp"
#include "pose/matrix_block.hpp"
#include "pose/troupe.hpp"

namespace tw {
namespace {

Handle newMatrixBlock(int instanceCount, Address remembered) {
  return publish(MatrixBlock::create(instanceCount, at<PoseBlock>(remembered)));
}

// `data` holds the lanes, and from its 16th byte the matrices.
int adoptMatrices(Handle block, Address data) {
  return resolve<MatrixBlock>(block)->adoptMatrices(*at<Lanes>(data), at<F4>(data + 16));
}

void copyRestPoses(Handle block, Address copy) {
  *at<PoseBlock>(copy) = {};
  resolve<MatrixBlock>(block)->loadRest(*at<PoseBlock>(copy));
}

void evaluateMatrixBatch(Address batch, int blockCount) {
  evaluateMatrices(*at<MatrixBatch>(batch), blockCount);
}

Handle newObjectStack(Address state) { return publish(new ObjectStack(*at<State>(state))); }

// `data` holds the time, the troupe if the objects are its members from `first` on, and the slots.
void drawObjectBatch(Address data, int first, int count) {
  auto* slots = at<ObjectSlot>(data + 16);
  if (auto* troupe = resolve<Troupe>(*at<Handle>(data + 8))) {
    troupe->draw(first, count, slots, *at<double>(data));
  } else {
    drawObjects(slots, count, *at<double>(data));
  }
  addAngles(slots, count);
}

double troupeShape(Handle stack) { return Troupe::shapeOf(*resolve<ObjectStack>(stack)); }

Handle newTroupe(int capacity) { return publish(Troupe::create(capacity)); }

bool admitToTroupe(Handle troupe, int member, Handle stack, double now) {
  return resolve<Troupe>(troupe)->admit(member, *resolve<ObjectStack>(stack), now);
}

void dismissFromTroupe(Handle troupe, int member, Handle stack) {
  resolve<Troupe>(troupe)->dismiss(member, *resolve<ObjectStack>(stack));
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
  TW_BIND(drawObjectBatch);
  TW_BIND(troupeShape);
  TW_BIND(newTroupe);
  TW_BIND(admitToTroupe);
  TW_BIND(dismissFromTroupe);
  TW_BIND(stateToMatrix);
  TW_BIND(matrixToState);
}

}  // namespace tw
