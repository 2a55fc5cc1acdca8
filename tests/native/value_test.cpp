#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "math/oklab.hpp"
#include "one_step.hpp"
#include "pose/path.hpp"
#include "value/value_stack.hpp"

namespace tw {
namespace {

// Plays one linear step of 1000 ms toward `goal`.
void play(ValueStack& stack, Lanes lanes, const std::vector<double>& goal) {
  NodeWords node = stepWords(1000);
  node.changes = 1;
  node.flags = NodeFlag::kGoal;
  Row* row = loadStep(node, goal);
  Track* track = Track::create(row, Tier::kBase, 0);
  track->set({0, 0, 1, 1000, kInfinity, 1000, 1, kInfinity, 0, 0}, TrackState::kLive, false);
  EXPECT_TRUE(stack.add(*track, lanes, nullptr));
  track->release();
  row->release();
}

TEST(Oklab, GivesThePublishedLightnessOfRedAndComesBack) {
  const double red[] = {1, 0, 0};
  double rows[] = {coneRoot(0, red), 0, coneRoot(1, red), 0, coneRoot(2, red), 0};
  EXPECT_NEAR(0.2104542553 * rows[0] + 0.793617785 * rows[2] - 0.0040720468 * rows[4], 0.627955, 1e-6);
  rootsToLinear(rows, 2);
  for (size_t part = 0; part < 3; ++part) EXPECT_NEAR(rows[2 * part], red[part], 1e-14);
}

TEST(ValueStack, AChangeFromOutsideShiftsANumberUnderWay) {
  ValueStack* stack = ValueStack::create(ValueKind::kNumber);
  play(*stack, 1, {8});
  ValueSlot slot{{}, 250, 0, {}};
  ASSERT_TRUE(stack->update(slot));
  EXPECT_EQ(slot.values[0], 2);
  const double outside = 12;
  EXPECT_EQ(stack->adopt(&outside), ValueStack::kAdopted);
  EXPECT_FALSE(stack->update(slot));
  slot.now = 1000;
  ASSERT_TRUE(stack->update(slot));
  EXPECT_EQ(slot.values[0], 18);
  stack->release();
}

TEST(ValueStack, ABlockMixesOnlyItsOwnLanes) {
  ValueStack* stack = ValueStack::create(ValueKind::kColorBlock);
  play(*stack, Lanes{1} << 63, {1, 1, 1});
  ValueSlot slot{{}, 500, 0, {}};
  ASSERT_TRUE(stack->update(slot));
  EXPECT_EQ(slot.written, Lanes{1} << 63);
  const auto* colors = reinterpret_cast<const float*>(slot.values);
  // Halfway in lightness from black to white is an eighth of the light.
  for (int at = 0; at < 3 * kBlockLanes; ++at) EXPECT_NEAR(colors[at], at >= 3 * 63 ? 0.125 : 0, 1e-7);
  stack->release();
}

TEST(Path, AStraightLineThroughUnevenPointsNeedsOnlyItsEnds) {
  const Vec3<double> points[] = {{1, 0, 0}, {1.5, 0, 0}, {9, 0, 0}};
  std::vector<PathEntry<double>> table(pathSampleCount(3, false));
  ASSERT_EQ(tabulatePath({3, 0, 1, 0, {0, 1, 0}}, points, table.data()), 2);
  EXPECT_NEAR(offsetBetween(table[0], table[1], 0.25).x, 2, 1e-9);
  EXPECT_EQ(table[1].offset.x, 8);
  EXPECT_NEAR(table[1].turn.w, 1, 1e-12);
}

}  // namespace
}  // namespace tw
