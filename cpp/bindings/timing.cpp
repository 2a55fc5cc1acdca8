#include "bindings/bind.hpp"
#include "timing/crossings.hpp"
#include "timing/stack.hpp"

namespace tw {
namespace {

Handle newProgram(Address words) { return publish(Row::load(at<double>(words))); }

Handle newTrack(Handle row, int tier, int flags) {
  return publish(Track::create(resolve<Row>(row), static_cast<Tier>(tier), flags));
}

void setTrack(Handle track, Address clock, int state, bool skipFinite) {
  resolve<Track>(track)->set(*at<Clock>(clock), static_cast<TrackState>(state), skipFinite);
}

int trackLayerCount(Handle track) { return resolve<Track>(track)->layerCount; }

Address trackCrossings(Handle track, double from, double to) {
  Row& row = *resolve<Track>(track)->row;
  return countCrossings(row, from, to) ? addressOf(row.params()) : 0;
}

// `data` starts with the lanes, in the place of one double.
bool addLayer(Handle stack, Handle track, Address data) {
  return resolve<Stack>(stack)->add(*resolve<Track>(track), *at<Lanes>(data), at<double>(data) + 1);
}

void settleStack(Handle stack) { resolve<Stack>(stack)->settle(); }

void uncoverTrack(Handle stack, Handle track) { resolve<Stack>(stack)->uncover(*resolve<Track>(track)); }

}  // namespace

EMSCRIPTEN_BINDINGS(timing) {
  TW_BIND(newProgram);
  TW_BIND(newTrack);
  TW_BIND(setTrack);
  TW_BIND(trackLayerCount);
  TW_BIND(trackCrossings);
  TW_BIND(addLayer);
  TW_BIND(settleStack);
  TW_BIND(uncoverTrack);
}

}  // namespace tw
