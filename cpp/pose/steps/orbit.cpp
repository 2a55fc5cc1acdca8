#include "pose/steps/turn.hpp"

namespace tw {
namespace {

// Amounts: those of a turn, and the pivot (3). Settings: that of a turn, and whether the orientation turns
// too.
struct Orbit : Turn {
  static constexpr int kAmounts = 8;

  explicit Orbit(const Param* params) : mainAxis(params[8].value), orients(params[9].isSet()) {}

  // Only the change is added to the position, so that a turn by nothing leaves it exactly as it was.
  template <class L>
  TW_INLINE void apply(Pose<L>& pose, Shear<L>& /*shear*/, Amounts<L> amounts, L /*progress*/) const {
    const HalfAngle<L> half = halfAngleOf(amounts);
    if (mainAxis) {
      L& a = pose.position[mainAxis.from];
      L& b = pose.position[mainAxis.toward];
      L armA = a - amounts[5 + mainAxis.from];
      L armB = b - amounts[5 + mainAxis.toward];
      const L chord = half.sine + half.sine;
      MainAxis::mix(armA, armB, half.cosine * chord, -half.sine * chord);
      a += armA;
      b += armB;
      if (orients) mainAxis.turn(pose.orientation, half);
      return;
    }
    const Quat<L> turn = turnAbout(amounts.vector(2), half);
    pose.position = pose.position + changeByTurn(turn, pose.position - amounts.vector(5));
    if (orients) pose.orientation = turn * pose.orientation;
  }

  MainAxis mainAxis;
  bool orients;
};

const PoseKernel kKernel(kernelId("orbit"), kFormula<Orbit>, PoseKernel::kAdditive);

}  // namespace
}  // namespace tw
