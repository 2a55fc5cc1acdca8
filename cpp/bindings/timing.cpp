#include "bindings/bind.hpp"
#include "timing/crossings.hpp"
#include "timing/stack.hpp"

namespace tw {
namespace {

Handle<Row> newProgram(double* words) { return publish(Row::load(words)); }

Handle<Track> newTrack(Row& row, Tier tier, int flags, double id) {
  return publish(Track::create(&row, tier, flags, id));
}

void setTrack(Track& track, const Clock& clock, TrackState state, bool skipFinite) {
  track.set(clock, state, skipFinite);
}

double takeCoveredTrack() { return Track::takeCovered(); }

bool prepareTrackCrossings(Track& track) { return prepareCrossings(*track.row); }

int findTrackCrossings(Track& track, double from, double to) {
  findCrossings(*track.row, from, to);
  return static_cast<int>(crossingsOf(*track.row).size());
}

const CrossedMarker* trackCrossings(Track& track) { return crossingsOf(*track.row).data(); }

// The layer's numbers lie straight after its lanes.
bool addLayer(Stack& stack, Track& track, Lanes& lanes) {
  return stack.add(track, lanes, after<double>(lanes));
}

void settleStack(Stack& stack) { stack.settle(); }

void uncoverTrack(Stack& stack, Track& track) { stack.uncover(track); }

int takeOverStack(Stack& stack, Track& track, int channels, double firstSpared, double now) {
  return stack.takeOver(track, channels, firstSpared, now);
}

double overlayHiding(Stack& stack, Track& track) { return stack.overlayHiding(track); }

}  // namespace

EMSCRIPTEN_BINDINGS(timing) {
  TW_BIND(newProgram);
  TW_BIND(newTrack);
  TW_BIND(setTrack);
  TW_BIND(takeCoveredTrack);
  TW_BIND(prepareTrackCrossings);
  TW_BIND(findTrackCrossings);
  TW_BIND(trackCrossings);
  TW_BIND(addLayer);
  TW_BIND(settleStack);
  TW_BIND(uncoverTrack);
  TW_BIND(takeOverStack);
  TW_BIND(overlayHiding);
}

}  // namespace tw
