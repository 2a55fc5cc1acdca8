#include "tween/tween.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <vector>

#include "tween/easing.hpp"
#include "tween/lists.hpp"

namespace tw {
namespace {

double tag(TweenSection section, int count) { return kTagPerNumber * count + static_cast<int>(section); }

TweenHeader repeating(double repeats, double gap, bool yoyo) {
  TweenHeader header{};
  header.duration = 100;
  header.gap = gap;
  header.repeats = repeats;
  header.yoyo = yoyo;
  header.easing = kLinearEasing;
  header.lastRun.until = -kInfinity;
  return header;
}

// Records followed by exactly the room that their results need, so that the sanitizer sees any overrun.
class Batch {
 public:
  Batch& add(TweenHeader header, const std::vector<double>& body, size_t values) {
    header.bodyLength = body.size();
    records_.resize(records_.size() + kTweenHeaderLength);
    std::memcpy(&records_[records_.size() - kTweenHeaderLength], &header, sizeof header);
    records_.insert(records_.end(), body.begin(), body.end());
    resultsLength_ += 2 + values;
    return *this;
  }

  std::vector<double> at(double time) {
    std::vector<double> memory(records_.size() + resultsLength_);
    std::copy(records_.begin(), records_.end(), memory.begin());
    double* results = memory.data() + records_.size();
    evaluateTweens(memory.data(), results, time);
    records_.assign(memory.data(), results);
    return {results, results + resultsLength_};
  }

 private:
  std::vector<double> records_;
  size_t resultsLength_ = 0;
};

using Numbers = std::vector<double>;

TEST(Tween, ABoundaryBelongsToTheRunThatEndsUnlessThereIsAGap) {
  const Numbers body{tag(TweenSection::Numbers, 2), 0, 8};
  Batch batch;
  batch.add(repeating(2, 0, false), body, 1).add(repeating(2, 100, false), body, 1);
  EXPECT_EQ(batch.at(-1)[0], kNotStarted);
  EXPECT_EQ(batch.at(150), (Numbers{2, 0.5, 4, 1, 1, 8}));
  EXPECT_EQ(batch.at(200), (Numbers{3, 1, 8, 2, 0, 0}));
  EXPECT_EQ(batch.at(kInfinity), (Numbers{5, 1, 8, 5, 1, 8}));
}

TEST(Tween, TheNoteOfTheLastRunChangesNoResult) {
  const auto make = [] {
    TweenHeader header = repeating(7, 30, true);
    header.easing = 4 * static_cast<int>(Family::Cubic) + static_cast<int>(Mode::InOut);
    return Batch().add(header, {tag(TweenSection::Numbers, 4), 0.7, 0.1, -3, 5}, 2);
  };
  Batch used = make();
  for (int step = 0; step < 2000; ++step) {
    const double time = 550 + 600 * std::sin(step * 0.01);
    EXPECT_EQ(used.at(time), make().at(time)) << time;
  }
}

TEST(Tween, TracksFollowOneAnother) {
  const Numbers body{tag(TweenSection::Relative, 2),
                     1,
                     10,
                     tag(TweenSection::List, 3),
                     0,
                     8,
                     4,
                     tag(TweenSection::Turn, 8),
                     0,
                     0,
                     0,
                     1,
                     0,
                     0,
                     1,
                     0};
  const Numbers result = Batch().add(repeating(3, 0, false), body, 6).at(225);
  const Numbers expected{4, 0.25, 23.5, 4, 0, std::sin(kPi / 8), 0, std::cos(kPi / 8)};
  for (size_t i = 0; i < expected.size(); ++i) EXPECT_NEAR(result[i], expected[i], 1e-14) << i;
}

TEST(Tween, ListsAreReadWithinBoundsAtAnyShare) {
  for (const Numbers& list : {Numbers{3}, Numbers{3, 3}, Numbers{3, 5}, Numbers{3, 9, 1, 3}}) {
    for (const auto way : {Interpolation::Linear, Interpolation::Bezier, Interpolation::CatmullRom}) {
      const ValueList values{list.data(), static_cast<int32_t>(list.size()), false};
      EXPECT_EQ(interpolate(way, values, 0), list.front());
      EXPECT_EQ(interpolate(way, values, 1), list.back());
      for (const double share : {-1e30, -0.5, 1.5, 1e30, kInfinity, std::nan("")})
        interpolate(way, values, share);
    }
  }
}

}  // namespace
}  // namespace tw
