#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "one_step.hpp"
#include "sprite/clip_mixer.hpp"
#include "sprite/quads.hpp"

namespace tw {
namespace {

constexpr int kFrames = 5;
constexpr double kFrameLength = 40;

// A staggered, live track of one clip of even frames.
Track* clipTrack(int clip, bool restores, double repeat) {
  NodeWords node = stepWords(kFrames * kFrameLength, repeat);
  node.natural = node.duration;
  Row* row = loadStep(node, {static_cast<double>(clip << kIndexBits), kFrames, kFrames - 1, kFrames - 1,
                             restores ? 1.0 : 0.0, 1});
  Track* track = Track::create(row, Tier::kBase, Track::kStaggered);
  row->release();
  track->set({0, 0, 1, kInfinity, kInfinity, kInfinity, 1, kInfinity, 0, 0}, TrackState::kLive, false);
  return track;
}

TEST(ClipMixer, LoopsEveryInstanceOfAnOddSizedCrowd) {
  const size_t idle = usedBytes();
  const int count = 2051;
  std::vector<double> stagger(count);
  for (int index = 0; index < count; ++index) stagger[index] = index % 311;
  ClipMixer* mixer = ClipMixer::create(count);
  Track* track = clipTrack(0, false, kInfinity);
  ClipAction* action = mixer->add(*track, count, stagger.data());
  ASSERT_TRUE(action);
  action->release();
  for (const double now : {100.0, 400.0, 1000.0, 2.6e9 + 0.5}) {
    mixer->evaluate(now, 0, count);
    for (int index = 0; index < count; ++index) {
      const double frames = std::floor(std::fmax(now - stagger[index], 0) / kFrameLength);
      ASSERT_EQ(mixer->indexes()[index], std::fmod(frames, kFrames)) << index << " at " << now;
    }
  }
  track->release();
  mixer->release();
  EXPECT_EQ(usedBytes(), idle);
}

TEST(ClipMixer, RestoresTheChosenInstances) {
  ClipMixer* mixer = ClipMixer::create(1030);
  Track* track = clipTrack(1, true, 0);
  const std::vector<double> instancesAndStagger{3, 1025, 1029, 0, 50, 300};
  ClipAction* action = mixer->add(*track, 3, instancesAndStagger.data());
  ASSERT_TRUE(action);
  EXPECT_EQ(mixer->evaluate(210, 0, 1030), ClipMixer::kIndexes | ClipMixer::kClips);
  EXPECT_EQ(mixer->ids()[3], 0);
  EXPECT_EQ(mixer->ids()[1025], (1 << kIndexBits) + 4);
  EXPECT_EQ(mixer->ids()[1029], 0);
  EXPECT_EQ(mixer->evaluate(211, 1025, 1030), 0);
  mixer->remove(*action);
  action->release();
  EXPECT_EQ(mixer->evaluate(211, 0, 1030), ClipMixer::kIndexes | ClipMixer::kClips);
  EXPECT_EQ(mixer->ids()[1025], 0);
  track->release();
  mixer->release();
}

TEST(Quads, PlacesCornersInOrder) {
  const Picture picture{.left = -1, .bottom = -2, .right = 3, .top = 4, .uvs = {}};
  const int32_t firstPicture = 0;
  std::vector<float> uvs(8), positions(12 + 1);
  writeQuads({{0, 1, -1, 0, 10, 0}, 1, 1, &picture, &firstPicture, nullptr, uvs.data(), positions.data()});
  positions.pop_back();
  EXPECT_EQ(positions, (std::vector<float>{12, -1, 0, 12, 3, 0, 6, -1, 0, 6, 3, 0}));
}

}  // namespace
}  // namespace tw
