#include "pose/aim.hpp"

#include "bindings/bind.hpp"

namespace tw {
namespace {

// The stack is one of poses, since the track has lookAt steps.
bool aimTrack(Stack& stack, Track& track, AimRequest& request) {
  return aimLayer(static_cast<PoseStack&>(stack), track, request, after<Sight>(request));
}

}  // namespace

EMSCRIPTEN_BINDINGS(aim) { TW_BIND(aimTrack); }

}  // namespace tw
