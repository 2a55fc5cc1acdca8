// The kernels of the pose steps. Each one's id is its place here.
#pragma once

#include "pose/steps/count_turns.hpp"
#include "pose/steps/follow.hpp"
#include "pose/steps/goals.hpp"
#include "pose/steps/look_at.hpp"
#include "pose/steps/move_around.hpp"
#include "pose/steps/orbit.hpp"
#include "pose/steps/rotate.hpp"
#include "pose/steps/scale.hpp"
#include "pose/steps/shake.hpp"
#include "pose/steps/shear.hpp"
#include "pose/steps/translate.hpp"

namespace tw {

using PoseKernels = KernelList<Translate, Rotate, Orbit, Scale, AddShear, Follow, VectorTo, RotateTo,
                               CountTurns, MoveAround, LookAt, Shake>;

}  // namespace tw
