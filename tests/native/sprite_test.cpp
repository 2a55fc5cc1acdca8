#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "sprite/clip_mixer.hpp"
#include "sprite/quads.hpp"

namespace tw {
namespace {

constexpr int kFrames = 5;
constexpr double kFrameLength = 40;

// A staggered, live track of one clip of even frames.
Track* clipTrack(int clip, bool restores, double repeat) {
  const double length = kFrames * kFrameLength;
  const double total = length * (repeat + 1);
  const std::vector<double> words{1,
                                  4,
                                  0,
                                  0,
                                  0,  // header
                                  0,
                                  length,
                                  0,
                                  total,
                                  repeat,
                                  length,
                                  0,
                                  0,
                                  4,
                                  1,
                                  -1,
                                  0,
                                  0,
                                  0,  // node
                                  static_cast<double>(clip << kIndexBits),
                                  restores ? 1.0 : 0.0,
                                  kFrames,
                                  1};
  Row* row = Row::load(words.data());
  Track* track = Track::create(row, Tier::kBase, Track::kStaggered);
  row->release();
  track->set({0, 0, 1, kInfinity, kInfinity, 1, kInfinity, 0}, TrackState::kLive, false);
  return track;
}

TEST(ClipMixer, LoopsEveryInstanceOfAnOddSizedCrowd) {
  const size_t idle = usedBytes();
  const int count = 2051;
  std::vector<double> stagger(count);
  for (int index = 0; index < count; ++index) stagger[index] = index % 311;
  ClipMixer* mixer = ClipMixer::create(count);
  Track* track = clipTrack(0, false, kInfinity);
  ASSERT_TRUE(mixer->add(*track, count, stagger.data()));
  for (const double now : {100.0, 400.0, 1000.0, 2.6e9 + 0.5}) {
    mixer->evaluate(now, 0, count);
    // The indexes follow the frame ids and their padding.
    for (int index = 0; index < count; ++index) {
      const double frames = std::floor(std::fmax(now - stagger[index], 0) / kFrameLength);
      ASSERT_EQ(mixer->output()[count + 1 + index], std::fmod(frames, kFrames)) << index << " at " << now;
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
  ASSERT_TRUE(mixer->add(*track, 3, instancesAndStagger.data()));
  EXPECT_EQ(mixer->evaluate(210, 0, 1030), ClipMixer::kIndexes | ClipMixer::kClips);
  EXPECT_EQ(mixer->output()[3], 0);
  EXPECT_EQ(mixer->output()[1025], (1 << kIndexBits) + 4);
  EXPECT_EQ(mixer->output()[1029], 0);
  EXPECT_EQ(mixer->evaluate(211, 1025, 1030), 0);
  track->release();
  mixer->release();
}

TEST(Quads, PlacesCornersInOrder) {
  const std::vector<float> table{0, 1, -1, 0, 10, 0, -1, -2, 3, 4, 0, 0, 0, 0, 0, 0, 0, 0};
  std::vector<float> batch(1 + 16 + 8 + 12 + 1);
  writeQuads(table.data(), batch.data(), 1, 1, false);
  EXPECT_EQ(std::vector<float>(batch.end() - 13, batch.end() - 1),
            (std::vector<float>{12, -1, 0, 12, 3, 0, 6, -1, 0, 6, 3, 0}));
}

}  // namespace
}  // namespace tw
