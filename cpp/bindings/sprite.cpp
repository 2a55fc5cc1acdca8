#include "bindings/bind.hpp"
#include "sprite/clip_mixer.hpp"
#include "sprite/quads.hpp"

namespace tw {
namespace {

Handle<ClipMixer> newMixer(int count) { return publish(ClipMixer::create(count)); }

FrameId* mixerIds(ClipMixer& mixer) { return mixer.ids(); }

const int32_t* mixerIndexes(ClipMixer& mixer) { return mixer.indexes(); }

Handle<ClipAction> addToMixer(ClipMixer& mixer, Track& track, int size, const double* numbers) {
  ClipAction* action = mixer.add(track, size, numbers);
  const Handle<ClipAction> handle = publish(action);
  // Without a handle, nothing could take it out again. The mixer's reference keeps it alive until then.
  if (!handle && action && size > 0) mixer.remove(*action);
  return handle;
}

uint32_t actionSerial(ClipAction& action) { return action.serial; }

void removeFromMixer(ClipMixer& mixer, ClipAction& action) { mixer.remove(action); }

int evaluateMixer(ClipMixer& mixer, double now, int first, int end) {
  return mixer.evaluate(now, first, end);
}

uint32_t takeReplaced(ClipMixer& mixer) { return mixer.takeReplaced(); }

double mixerTakenAt(ClipMixer& mixer) { return mixer.takenAt(); }

bool coveredInMixer(ClipMixer& mixer, ClipAction& action, int ordinal, double now) {
  return mixer.covers(action, ordinal, now);
}

void spriteQuads(const QuadBatch& batch) { writeQuads(batch); }

}  // namespace

EMSCRIPTEN_BINDINGS(sprite) {
  TW_BIND(newMixer);
  TW_BIND(mixerIds);
  TW_BIND(mixerIndexes);
  TW_BIND(addToMixer);
  TW_BIND(actionSerial);
  TW_BIND(removeFromMixer);
  TW_BIND(evaluateMixer);
  TW_BIND(takeReplaced);
  TW_BIND(mixerTakenAt);
  TW_BIND(coveredInMixer);
  TW_BIND(spriteQuads);
}

}  // namespace tw
