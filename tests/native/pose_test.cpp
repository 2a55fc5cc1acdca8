#include <gtest/gtest.h>

#include <cmath>
#include <memory>
#include <random>
#include <vector>

#include "one_step.hpp"
#include "pose/matrix.hpp"
#include "pose/matrix_block.hpp"
#include "pose/object_stack.hpp"
#include "pose/steps/list.hpp"

namespace tw {
namespace {

// Squares x, which no closed form can say.
struct Square {
  struct Params {};
  TW_KERNEL(square);
  static constexpr KernelTraits kTraits{};

  explicit Square(const Params& /*params*/) {}

  template <class L>
  void apply(Pose<L>& pose, Shear<L>& /*shear*/, Amounts<L> /*amounts*/, L progress) const {
    pose.position.x = lerp(pose.position.x, pose.position.x * pose.position.x, progress);
  }
};
constexpr KernelId kSquareId = 1000;

}  // namespace

const PoseKernel& PoseKernel::of(const ProgramNode& node) {
  if (node.kernelId == kSquareId) return KernelList<Square>::entry<PoseKernel>(1);
  return PoseKernels::entry<PoseKernel>(node.kernelId);
}

namespace {

struct Step {
  uint32_t kernel;
  Channels changes, reads;
  std::vector<double> params;
};

const Step kHalfOrbit{
    PoseKernels::idOf<Orbit>(), kPosition | kOrientation, kPosition, {0, 0.5, 0, 1, 0, 120, 0, 0, 1, 1}};
const Step kTumble{PoseKernels::idOf<Rotate>(), kOrientation, 0, {0, 0.3, 0.6, 0, 0.8, -1, 1}};
const Step kWalk{PoseKernels::idOf<Translate>(), kPosition, kOrientation, {0, 0, 0, 1, 2, 3, 1}};
const Step kStretch{PoseKernels::idOf<Scale>(), kScale | kPosition, 0, {1, 1, 1, 1.1, 0.9, -1, 1, 2, 3, 1}};

const Step kShift{PoseKernels::idOf<Translate>(), kPosition, 0, {0, 0, 0, 0.01, 0, 0, 0}};
const Step kSquare{kSquareId, kPosition, 0, {}};

// One linear step of 1000 ms that starts at `since`.
Track* trackOf(const Step& step, double since, int flags = 0, double accumulatedRuns = 0) {
  NodeWords node = stepWords(1000, accumulatedRuns);
  node.kernel = step.kernel;
  node.changes = step.changes;
  node.reads = step.reads;
  if (accumulatedRuns > 0) node.flags = NodeFlag::kAccumulate;
  Row* row = loadStep(node, step.params);
  Track* track = Track::create(row, Tier::kBase, flags);
  track->set({since, 0, 1, kInfinity, kInfinity, kInfinity, 1, kInfinity, 0, 0}, TrackState::kLive, false);
  row->release();
  return track;
}

void apply(const Step& step, State& state) {
  TimeNode node{};
  node.kernelId = step.kernel;
  PoseKernel::of(node).one(viewOf(state), reinterpret_cast<const Param*>(step.params.data()),
                           step.params.data(), 1);
}

void expectSameMatrix(const State& actual, const State& expected, double tolerance) {
  double got[16];
  double wanted[16];
  composeMatrix(actual, got);
  composeMatrix(expected, wanted);
  for (int entry = 0; entry < 16; ++entry) EXPECT_NEAR(got[entry], wanted[entry], tolerance);
}

State randomState(std::mt19937& random) {
  State state;
  for (int index = 0; index < 16; ++index)
    state.numbers()[index] = std::uniform_real_distribution(-1.0, 1.0)(random);
  state.pose.orientation = normalizedOrIdentity(state.pose.orientation);
  return state;
}

TEST(Timing, FloatPhasesAreThoseInDoublesAfterAMonth) {
  alignas(16) double leads[kBlockLanes];
  for (int lane = 0; lane < kBlockLanes; ++lane) leads[lane] = -37.5 * lane;
  for (const double gap : {0.0, 50.0}) {
    TimeNode node{};
    node.duration = 700;
    node.period = 700 + gap;
    node.total = node.repeat = kInfinity;
    node.yoyo = true;
    node.endlessYoyo = gap == 0;
    for (const double time : {1000.0, 2.6e9 + 0.25}) {
      F4 progress[kBlockQuads];
      progressAt(node, {leads, time, leads[kBlockLanes - 1], 0}, kBlockLanes, progress);
      for (int lane = 0; lane < kBlockLanes; ++lane) {
        const double since = std::max(time + leads[lane], 0.0);
        const double phase = std::min(std::fmod(since, node.period) / 700, 1.0);
        const bool returning = std::fmod(std::floor(since / node.period), 2) == 1;
        EXPECT_NEAR(progress[lane / 4][lane % 4], returning ? 1 - phase : phase, 1e-7);
      }
    }
  }
}

TEST(Pose, AnyMatrixSurvivesDecomposing) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    State state = randomState(random);
    if (trial % 4 == 0) state.pose.scale[trial % 3] = 0;
    double matrix[16];
    composeMatrix(state, matrix);
    expectSameMatrix(decomposeMatrix(matrix, 1e-12), state, 1e-9);
  }
}

TEST(Pose, AnEffectRepeatsAndUndoesTheChainThatItWasMeasuredFrom) {
  const auto chain = [](State& state) {
    for (const Step* step : {&kWalk, &kTumble, &kHalfOrbit, &kStretch, &kWalk}) apply(*step, state);
  };
  std::mt19937 random(2);
  const Effect<double> effect = measureEffect(randomState(random), kOrientation, chain);
  const State start = randomState(random);
  State expected = start;
  chain(expected);
  expectSameMatrix(undoEffect(effect, expected, State{}), start, 1e-9);
  for (int run = 1; run < 13; ++run) chain(expected);
  State actual = start;
  applyEffect(repeatedEffect(effect, 13, kOrientation), actual);
  expectSameMatrix(actual, expected, 1e-8);
}

TEST(Pose, StaggeredLanesOrbitAndOnlyTheyAreWritten) {
  constexpr Lanes kChosen = Lanes{1} << 5 | Lanes{1} << 6 | Lanes{1} << 60;
  double stagger[kBlockLanes] = {};
  stagger[6] = 1000 / 1.5;
  const auto handle = publish(MatrixBlock::create(61, nullptr));
  Track* track = trackOf(kHalfOrbit, 0, Track::kStaggered);
  ASSERT_TRUE(resolve(handle)->add(*track, kChosen, stagger));
  const std::unique_ptr<MatrixBatch> batch(new MatrixBatch{1000, 1, {}, {}, {}, {}, {}});
  for (auto& block : batch->blocks) block = handle;
  evaluateMatrices(*batch, 1);
  EXPECT_EQ(batch->written[0], kChosen);
  EXPECT_NEAR(batch->matrices[0][4 * 60 + 3][0], 240, 1e-4);
  EXPECT_NEAR(batch->matrices[0][4 * 6 + 3][0], 60, 1e-4);
  EXPECT_NEAR(batch->matrices[0][4 * 6 + 3][2], 103.923048, 1e-4);
  track->release();
  releaseHandle(handle);
  EXPECT_EQ(lookUp(handle), nullptr);
}

TEST(Pose, FinishedPlaysMergeAboveOneThatGoesOn) {
  const auto handle = publish(ObjectStack::create(State{}));
  auto* stack = resolve(handle);
  Track* beneath = trackOf(kTumble, 1e9);
  ASSERT_TRUE(stack->add(*beneath, 1, nullptr));
  ObjectSlot slot{handle, 0, State{}, {}};
  State expected;
  apply(kTumble, expected);
  size_t early = 0;
  for (int play = 0; play < 600; ++play) {
    const Step& step = play % 2 ? kWalk : kHalfOrbit;
    Track* track = trackOf(step, -1000);
    track->state = TrackState::kFrozen;
    ASSERT_TRUE(stack->add(*track, 1, nullptr));
    track->release();
    ObjectStack::evaluateBatch(&slot, 1, 0);
    stack->settle();
    apply(step, expected);
    if (play < 20) early = std::max(early, usedBytes());
    EXPECT_LE(usedBytes(), early);
  }
  ObjectStack::evaluateBatch(&slot, 1, 2e9);
  expectSameMatrix(slot.state, expected, 1e-7);
  beneath->release();
  releaseHandle(handle);
}

// An object that starts at x = 1, under a step without a closed form.
class NoClosedForm : public testing::Test {
 protected:
  NoClosedForm() {
    slot_.state.pose.position.x = 1;
    slot_.stack = publish(ObjectStack::create(slot_.state));
  }
  ~NoClosedForm() override { releaseHandle(slot_.stack); }

  void add(Track* track, TrackState state) {
    track->state = state;
    EXPECT_TRUE(resolve(slot_.stack)->add(*track, 1, nullptr));
    track->release();
  }
  double xAt(double now) {
    slot_.flags = 0;
    ObjectStack::evaluateBatch(&slot_, 1, now);
    resolve(slot_.stack)->settle();
    return slot_.state.pose.position.x;
  }

  ObjectSlot slot_{};
};

TEST_F(NoClosedForm, ItsFinishedLayersAreNotMerged) {
  add(trackOf(kShift, 1e9), TrackState::kLive);
  for (int play = 0; play < 8; ++play) add(trackOf(kSquare, -1000), TrackState::kFrozen);
  EXPECT_EQ(xAt(0), 1);
  EXPECT_NEAR(xAt(2e9), std::pow(1.01, 256), 1e-9);
}

TEST_F(NoClosedForm, ItAccumulatesRunByRun) {
  add(trackOf(kShift, -1000), TrackState::kLive);
  add(trackOf(kSquare, 0, 0, 7), TrackState::kLive);
  EXPECT_NEAR(xAt(5000), std::pow(1.01, 32), 1e-9);
}

TEST_F(NoClosedForm, AChangeFromOutsideShiftsWhatLiesBeneathIt) {
  Track* overlay = trackOf(kSquare, 0);
  overlay->tier = Tier::kPersistOverlay;
  add(overlay, TrackState::kLive);
  EXPECT_EQ(xAt(500), 1);
  slot_.state.pose.position.x = 3;
  EXPECT_NEAR(xAt(1000), 9, 1e-9);
}

TEST_F(NoClosedForm, ABlockEndsByRunningIt) {
  const auto handle = publish(MatrixBlock::create(kBlockLanes, nullptr));
  for (Track* track : {trackOf(kWalk, 0), trackOf(kWalk, 0), trackOf(kSquare, 0)}) {
    EXPECT_TRUE(resolve(handle)->add(*track, ~Lanes{0}, nullptr));
    track->release();
  }
  const std::unique_ptr<MatrixBatch> batch(new MatrixBatch{1000, 1, {}, {}, {}, {}, {}});
  for (auto& block : batch->blocks) block = handle;
  evaluateMatrices(*batch, 1);
  EXPECT_EQ(batch->matrices[0][3][0], 4);
  releaseHandle(handle);
}

}  // namespace
}  // namespace tw
