#include "bindings/bind.hpp"
#include "timing/chase/launch.hpp"

namespace tw {
namespace {

double launch(Stack& stack, Track& track, const LaunchRequest& request) {
  return launchChase(stack, track, request);
}

// The row's new params lie straight after the request.
double relaunch(Stack& stack, Track& track, LaunchRequest& request) {
  return relaunchChase(stack, track, request, after<double>(request));
}

bool leads(Stack& stack, Track& track) { return chaseLeads(stack, track); }

void settleLoneSpring(LoneSpring& spring) { spring.settle(); }

void moveLoneSpring(LoneSpring& spring) { spring.move(); }

}  // namespace

EMSCRIPTEN_BINDINGS(chase) {
  TW_BIND(launch);
  TW_BIND(relaunch);
  TW_BIND(leads);
  TW_BIND(settleLoneSpring);
  TW_BIND(moveLoneSpring);
}

}  // namespace tw
