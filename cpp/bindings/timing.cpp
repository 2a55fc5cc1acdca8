#include "bindings/bind.hpp"
#include "timing/crossings.hpp"
#include "timing/stack.hpp"

namespace tw {
namespace {

Handle<Row> newProgram(const double* words) { return publish(Row::load(words)); }

Handle<Track> newTrack(Row& row, Tier tier, int flags) { return publish(Track::create(&row, tier, flags)); }

void setTrack(Track& track, const Clock& clock, TrackState state, bool skipFinite) {
  track.set(clock, state, skipFinite);
}

int trackLayerCount(Track& track) { return track.layerCount; }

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

}  // namespace

EMSCRIPTEN_BINDINGS(timing) {
  TW_BIND(newProgram);
  TW_BIND(newTrack);
  TW_BIND(setTrack);
  TW_BIND(trackLayerCount);
  TW_BIND(prepareTrackCrossings);
  TW_BIND(findTrackCrossings);
  TW_BIND(trackCrossings);
  TW_BIND(addLayer);
  TW_BIND(settleStack);
  TW_BIND(uncoverTrack);
}

}  // namespace tw
