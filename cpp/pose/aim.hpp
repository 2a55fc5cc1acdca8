// Gives the lookAt steps of one play their goals. It runs after the rest of a frame has been written, since a
// goal depends on where the subject, the parent and the looker itself have ended up.
#pragma once

#include "pose/pose_stack.hpp"

namespace tw {

// What web/pose/lookers.ts has read for some of a track's lookAt steps. A Sight for each follows it.
struct AimRequest {
  static constexpr int kMostSights = 64;

  double now;
  // The steps, counted among the program's lookAts.
  double first, count;
  // From the looker's own axes to those in which it faces along +z, with +y up.
  Quat<double> front;
  // The world matrix of the looker's parent.
  double parent[16];
};

// In world space.
struct Sight {
  Vec3<double> subject, up;
};

// Returns whether a goal has changed, so that the stack must be evaluated again.
bool aimLayer(PoseStack& stack, const Track& track, const AimRequest& request, const Sight* sights);

}  // namespace tw
