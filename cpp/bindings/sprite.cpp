#include "bindings/bind.hpp"
#include "sprite/clip_mixer.hpp"
#include "sprite/quads.hpp"

namespace tw {
namespace {

Handle<ClipMixer> newMixer(int count) { return publish(ClipMixer::create(count)); }

const void* mixerOutput(ClipMixer& mixer) { return mixer.output(); }

int addToMixer(ClipMixer& mixer, Track& track, int size, double* numbers) {
  return mixer.add(track, size, numbers);
}

void removeFromMixer(ClipMixer& mixer, Track& track) { mixer.remove(track); }

int evaluateMixer(ClipMixer& mixer, double now, int first, int end) {
  return mixer.evaluate(now, first, end);
}

double replacedInMixer(ClipMixer& mixer, int rank) { return mixer.replacedAt(rank); }

bool coveredInMixer(ClipMixer& mixer, int rank, int ordinal, double now) {
  return mixer.covers(rank, ordinal, now);
}

void spriteQuads(float* table, float* batch, int count, int layers, bool withMatrices) {
  writeQuads(table, batch, count, layers, withMatrices);
}

}  // namespace

EMSCRIPTEN_BINDINGS(sprite) {
  TW_BIND(newMixer);
  TW_BIND(mixerOutput);
  TW_BIND(addToMixer);
  TW_BIND(removeFromMixer);
  TW_BIND(evaluateMixer);
  TW_BIND(replacedInMixer);
  TW_BIND(coveredInMixer);
  TW_BIND(spriteQuads);
}

}  // namespace tw
