// Starts a chase from the state, and the velocity, that the layers beneath it have at an instant.
#pragma once

#include "timing/stack.hpp"

namespace tw {

struct LaunchRequest {
  ChaseSpring spring;
  // The stack has just been evaluated at `now`. The chase starts at `instant`.
  double now, instant;
  // If it is thrown, its first three numbers start at this velocity, in units a millisecond.
  Switch thrown;
  double velocity[3];
};

// What these give instead of a duration if they have changed nothing.
constexpr double kNotLaunched = -1;

// Gives offsets to the track's layer, and returns how long they last. It fails if memory runs out.
double launchChase(Stack& stack, const Track& track, const LaunchRequest& request);
// Launches a chase again from where it is, toward the goals that `params` give its row, which no other track
// may share. It fails unless the layer has its channels to itself, in a stack that can restart.
double relaunchChase(Stack& stack, const Track& track, const LaunchRequest& request, const double* params);
// Whether nothing has been played over the track's layer, or has taken any of it.
bool chaseLeads(const Stack& stack, const Track& track);

}  // namespace tw
