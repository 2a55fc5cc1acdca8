#include "bindings/bind.hpp"
#include "sprite/clip_mixer.hpp"
#include "sprite/quads.hpp"

namespace tw {
namespace {

Handle newMixer(int count) { return publish(ClipMixer::create(count)); }

Address mixerOutput(Handle mixer) { return addressOf(resolve<ClipMixer>(mixer)->output()); }

int addToMixer(Handle mixer, Handle track, int size, Address numbers) {
  return resolve<ClipMixer>(mixer)->add(*resolve<Track>(track), size, at<double>(numbers));
}

void removeFromMixer(Handle mixer, Handle track) {
  resolve<ClipMixer>(mixer)->remove(*resolve<Track>(track));
}

int evaluateMixer(Handle mixer, double now, int first, int end) {
  return resolve<ClipMixer>(mixer)->evaluate(now, first, end);
}

double replacedInMixer(Handle mixer, int rank) { return resolve<ClipMixer>(mixer)->replacedAt(rank); }

bool coveredInMixer(Handle mixer, int rank, int ordinal, double now) {
  return resolve<ClipMixer>(mixer)->covers(rank, ordinal, now);
}

void spriteQuads(Address table, Address batch, int count, int layers, bool withMatrices) {
  writeQuads(at<float>(table), at<float>(batch), count, layers, withMatrices);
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
