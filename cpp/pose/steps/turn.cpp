#include "pose/steps/turn.hpp"

namespace tw {

// A whole turn negates the quaternion, which a matrix does not show, so here whole turns are just dropped.
void Turn::prepare(QuadRun& run, F4 (*halfAngles)[2]) {
  auto [from, fromStride] = run.amounts(kFrom, kFrom + 1);
  auto [to, toStride] = run.amounts(kAngle, kAngle + 1);
  const F4* progress = run.progress;
  const auto* const end = halfAngles + run.quads;
  for (auto* own = halfAngles; own != end; from += fromStride, to += toStride) {
    const F4 turns = between(from[kFrom], to[kAngle], *progress++);
    (*own++)[0] = turns - nearest(turns);
  }
  for (; halfAngles != end; ++halfAngles) {
    const F4 turns = (*halfAngles)[0];
    (*halfAngles)[0] = sinPiNearZero(turns);
    (*halfAngles)[1] = cosPiNearZero(turns);
  }
}

void Turn::prepare(const ExactRun& run, double (*halfAngles)[2]) {
  for (int lane = 0; lane < run.count; lane += 2) {
    const double* amounts = run.items[lane].amounts;
    const double* next = run.items[lane + 1].amounts;
    const D2 progress{run.progress[lane], run.progress[lane + 1]};
    const D2 turns = lerp(D2{amounts[kFrom], next[kFrom]}, D2{amounts[kAngle], next[kAngle]}, progress);
    const D2 whole = nearest(turns);
    const D2 sines = sinPiNearZero(turns - whole) * paritySign(whole);
    const D2 cosines = cosPiNearZero(turns - whole) * paritySign(whole);
    store(halfAngles[lane], __builtin_shufflevector(sines, cosines, 0, 2));
    store(halfAngles[lane + 1], __builtin_shufflevector(sines, cosines, 1, 3));
  }
}

}  // namespace tw
