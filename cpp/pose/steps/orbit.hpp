#pragma once

#include "pose/steps/turn.hpp"

namespace tw {

struct Orbit : Turn {
  struct Params {
    Amount<> from, angle;
    Amount<3> axis, pivot;
    double mainAxis;
    // The orientation turns too.
    Switch orients;
  };
  TW_KERNEL(orbit, from, angle, axis, pivot, mainAxis, orients);
  static constexpr KernelTraits kTraits{.closedForm = true};
  static constexpr bool kAdditive = true;

  explicit Orbit(const Params& params) : mainAxis(params.mainAxis), orients(params.orients) {}

  // Only the change is added to the position, so that a turn by nothing leaves it exactly as it was.
  template <class L>
  TW_INLINE void apply(Pose<L>& pose, Shear<L>& /*shear*/, Amounts<L> amounts, L /*progress*/) const {
    const HalfAngle<L> half = halfAngleOf(amounts);
    if (mainAxis) {
      L& a = pose.position[mainAxis.from];
      L& b = pose.position[mainAxis.toward];
      L armA = a - amounts.part(&Params::pivot, mainAxis.from);
      L armB = b - amounts.part(&Params::pivot, mainAxis.toward);
      const L chord = half.sine + half.sine;
      MainAxis::mix(armA, armB, half.cosine * chord, -half.sine * chord);
      a += armA;
      b += armB;
      if (orients) mainAxis.turn(pose.orientation, half);
      return;
    }
    const Quat<L> turn = turnAbout(amounts[&Params::axis], half);
    pose.position += changeByTurn(turn, pose.position - amounts[&Params::pivot]);
    if (orients) pose.orientation = turn * pose.orientation;
  }

  MainAxis mainAxis;
  bool orients;
};

}  // namespace tw
