#include "bindings/describe/kernels.hpp"
#include "sprite/clip_mixer.hpp"
#include "sprite/quads.hpp"

namespace tw::describe {

TW_DESCRIBE(sprites) {
  enumeration("FrameId",
              {{"IndexBits", kIndexBits}, {"IndexMask", kIndexMask}, {"LastClip", INT32_MAX >> kIndexBits}});
  enumeration("Slack", {{"Milliseconds", kTimeSlack + kStartSlack}});
  enumeration("Change", TW_ENUMERATORS(ClipMixer, kIndexes, kClips, kReplaced));
  offsets<float>("PictureField", TW_FIELDS(Picture, left, bottom, right, top, uvs));
  offsets<int32_t>("BatchField", TW_FIELDS(QuadBatch, placement, count, layerCount, pictures, firstPictures,
                                           matrices, uvs, positions));
  kernels(SpriteKernels{});
}

}  // namespace tw::describe
